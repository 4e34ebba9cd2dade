"""The service worker that keeps one whole release of a built site for use offline."""

import base64
import hashlib
import json
from pathlib import Path
from urllib.parse import quote

from minimax_site import assets

FILE = "sw.js"
# Source maps, and search's word lists for other languages.
_NOT_KEPT = ("*.map", "*.gz", "lunr/*", "lunr/*/*", FILE)


def write_service_worker(site: Path, keeps_site: bool) -> None:
    """Without `keeps_site`, the worker removes itself and whatever an earlier one kept."""
    files = {
        quote(path.relative_to(site).as_posix()): _integrity(path.read_bytes())
        for path in (sorted(site.rglob("*")) if keeps_site else ())
        if path.is_file() and not any(map(path.match, _NOT_KEPT))
    }
    digest = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]
    code = (assets.STATIC / "service-worker.js").read_text("utf-8")
    header = f"const SITE={json.dumps({'digest': digest, 'files': files})};\n"
    (site / FILE).write_text(header + code, "utf-8")


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
