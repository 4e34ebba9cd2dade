"""The notices for other people's code that a built site serves."""

import json
from pathlib import Path

_PREFACE = """Third-party notices

Minimax Lab is under the MIT licence. This site also serves the software below.

Pyodide is served with its loader bundled and part of its standard library compiled.
  Licence: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
  Source: https://github.com/pyodide/pyodide
Pyodide contains CPython, Copyright (c) 2001 Python Software Foundation; All Rights Reserved,
and the libraries that CPython incorporates.
  Licences: https://docs.python.org/3/license.html
Pyodide contains Emscripten's runtime, Copyright (c) the Emscripten authors.
  Licence: MIT, https://github.com/emscripten-core/emscripten/blob/main/LICENSE
The theme is Material for MkDocs, Copyright (c) Martin Donath, with the libraries and icons
that it bundles.
  Licence: MIT, https://github.com/squidfunk/mkdocs-material/blob/master/LICENSE
"""


def notices(lock: Path, modules: Path) -> str:
    """The preface, then the licence of each npm package that may end up in a bundle."""
    parts = [_PREFACE]
    for place, package in json.loads(lock.read_bytes())["packages"].items():
        if not place or package.get("dev") or "@types/" in place:
            continue
        name = place.removeprefix("node_modules/")
        parts.append(f"{'=' * 78}\n{name} {package['version']} ({package.get('license', '')})\n")
        parts.extend(path.read_text("utf-8") for path in sorted((modules / name).glob("LICENSE*")))
    return "\n".join(parts)
