"""Where the templates and the examples are."""

from pathlib import Path
from typing import Literal


def bundled_folder(name: Literal["templates", "examples"]) -> Path:
    """The copy inside an installed wheel, or else the top-level folder of a checkout."""
    package = Path(__file__).parent
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name
