"""Puts the built assets and the site's pages into the wheel, so that using it needs no Node."""

import importlib
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SITE_FILES = ("docs", "mkdocs.yml", "site_src/overrides")


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        included = build_data["force_include"]
        included.update({name: f"minimax_site/site/{name}" for name in _SITE_FILES})
        sys.path.insert(0, str(Path(self.root, "site_src")))
        assets = importlib.import_module("minimax_site.assets")
        try:
            included[str(assets.build_assets())] = "minimax_site/static"
        except assets.AssetError as error:  # the core must install without Node
            self.app.display_warning(f"This install has the core, but no site. {error}")
