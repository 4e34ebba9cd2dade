"""Sets up a checkout: `.venv` with the locked packages, and the built assets.

Usage: python scripts/prepare.py [EXTRA...]. It does nothing where all is up to date.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str) -> None:
    if subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit("Set-up failed; the cause is above.")


def install(extras: list[str]) -> None:
    locked = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(locked + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{'-'.join(extras)}"
    if stamp.is_file() and stamp.read_text() == digest:
        return
    print("Installing the Python packages into .venv", flush=True)
    if (
        not PYTHON.exists()
        or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    ):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run("-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".[{','.join(extras)}]")
    stamp.write_text(digest)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Minimax Lab needs Python 3.11 or newer. Try: make PYTHON=python3.11")
    install(["site", "dev", *sys.argv[1:]])
    run("-m", "minimax_site", "assets")
