"""Runs the benchmarks named on the command line, or all of them. Nothing here is a test."""

import importlib
import os
import platform
import sys

SUITES = [
    "trees",
    "first_visit",
    "reading",
    "boards",
    "connect_four",
    "end_games",
    "any_game",
    "monte_carlo",
    "slips",
    "programs",
]

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or SUITES:
    importlib.import_module(f"tests.benchmarks.{name}").main()
