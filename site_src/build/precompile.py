"""Writes the zip files that the worker imports from. Runs inside Pyodide, at build time.

Compiling source is most of Pyodide's start-up, so whatever the core imports ships as bytecode.

An archive comes in layers, so that no byte is sent twice. A layer holds the length of its entries,
those entries, and the directory of all entries so far. So the entries of the layers before it,
followed by its own and its directory, are a zip file.
"""

import importlib.util
import io
import marshal
import sys
from pathlib import Path

SOURCE = Path("/source")
# The command line, and the packages of the checker that start processes for it.
_NOT_FOR_THE_BROWSER = {"cli", "__main__.py", "shell", "any_language"}
# All that `json.detect_encoding` can name, besides plain UTF-8.
_CODECS = ("utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
# Python itself imports these late, to report an error or to decode a file.
_IMPORTED_ON_DEMAND = ("traceback", "tokenize", "ast", *[f"encodings.{name}" for name in _CODECS])
_FIRST_TREES = ("[[1, 2], 3]", "MAX\n  a -> 1")
_UNCHECKED_HASH = (1).to_bytes(4, "little")

Layer = dict[str, bytes]


def _bytecode(source: bytes, name: str, keeps_docstrings: bool = True) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def _write(layers: list[Layer]) -> None:
    import zipfile  # only now, so that it does not count as needed

    entries: Layer = {}
    start = 0
    for number, layer in enumerate(layers):
        entries |= layer
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            # A bare ZipInfo has a fixed date, so equal sources give equal files. It also stores the
            # data as it is: a layer is gzipped, as a browser inflates far faster than Pyodide does.
            for name, data in entries.items():
                archive.writestr(zipfile.ZipInfo(name), data)
            end = content.tell()
        length = (end - start).to_bytes(4, "little")
        Path(f"/tmp/{number}.layer").write_bytes(length + content.getvalue()[start:])
        start = end
    Path("/tmp/whole.zip").write_bytes(content.getvalue())


def _core_files() -> list[Path]:
    return sorted(p for p in SOURCE.rglob("*.py") if _NOT_FOR_THE_BROWSER.isdisjoint(p.parts))


def _imported() -> set[str | None]:
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def _imports_of(file: Path) -> list[str]:
    """The modules that a file imports, also those inside its functions."""
    import ast  # only now, so that it does not count as needed first

    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return names


def _needed_first() -> set[str | None]:
    """The files that it takes to start, and to answer an edit of a lesson's tree."""
    sys.path.insert(0, str(SOURCE))
    sys.modules["sitecustomize"].defer_api()
    importlib.import_module("minimax_core.jobs.dispatch")
    for text in _FIRST_TREES:
        importlib.import_module("minimax_core.jobs.tree").view(text, {}, {})
    return _imported()


def write_stdlib() -> None:
    """Write the standard library in three layers.

    They hold what a start needs, what the rest of the core needs, and all the others.
    """
    first = _needed_first()
    for file in _core_files():
        parts = file.relative_to(SOURCE).with_suffix("").parts
        for name in [".".join(parts).removesuffix(".__init__"), *_imports_of(file)]:
            importlib.import_module(name)
    for name in _IMPORTED_ON_DEMAND:
        importlib.import_module(name)
    stock, used = next(path for path in sys.path if path.endswith(".zip")), _imported()
    import zipfile

    custom = Path(str(sys.modules["sitecustomize"].__file__))
    layers = [{"sitecustomize.pyc": _bytecode(custom.read_bytes(), custom.name)}, {}, {}]
    with zipfile.ZipFile(stock) as source:
        for name in source.namelist():
            path, text = f"{stock}/{name}", source.read(name)
            if path in used:  # Pyodide reads its own docstrings
                layer = layers[0] if path in first else layers[1]
                layer[name + "c"] = _bytecode(text, path, keeps_docstrings="pyodide" in name)
            else:
                layers[2][name] = text
    _write(layers)


def write_core() -> None:
    """Write the core as bytecode in two layers, with the source of the algorithms shown."""
    first = _needed_first()
    layers: list[Layer] = [{}, {}]
    for path in _core_files():
        name = path.relative_to(SOURCE).as_posix()
        layer = layers[0] if str(path) in first else layers[1]
        layer[name + "c"] = _bytecode(path.read_bytes(), name)
        if path.parent.name == "algorithms":
            layer[name] = path.read_bytes()
    _write(layers)
