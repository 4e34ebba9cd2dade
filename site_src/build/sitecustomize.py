"""Runs in Pyodide before its own package does, to spare it the set-up that the core never uses.

Its event loop and its package installer would import asyncio, ssl, zipfile and 60 other modules.
The stand-ins hold what Pyodide asks of those two while it starts. `defer_api` spares the core too.
"""

import gc
import sys
from collections import UserString
from importlib.util import find_spec, module_from_spec
from typing import Any

gc.disable()  # imports make no garbage; the worker turns it on again

Module: Any = type(sys)


def _stand_in(name: str, **members: object) -> None:
    sys.modules[name] = Module(name)
    vars(sys.modules[name]).update(members)


def defer_api() -> None:
    """Let the core's `__init__`, which imports the whole public API, wait until a name is used."""
    spec: Any = find_spec("minimax_core")
    package = sys.modules[spec.name] = module_from_spec(spec)

    def load(name: str) -> object:
        spec.loader.exec_module(package)
        del package.__getattr__
        return getattr(package, name)

    vars(package)["__getattr__"] = load


_stand_in("pyodide.webloop", _initialize_event_loop=lambda: None)
_stand_in(
    "pyodide._package_loader",
    SITE_PACKAGES=UserString(f"/lib/python3.{sys.version_info.minor}/site-packages"),
    DSO_DIR=UserString("/usr/lib"),  # JavaScript would get a plain str as a string of its own
    init_loaded_packages=lambda: None,
)
_stand_in("asyncio")  # Pyodide's C code keeps this one, and the worker then takes it away
