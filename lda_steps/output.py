"""The choices about a document that do not change its mathematics. Nothing here may import SymPy."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Each format, with the suffix that selects it.
FORMATS: Mapping[str, str | None] = {
    "text": ".txt",
    "markdown": ".md",
    "gfm": None,
    "latex": ".tex",
    "pdf": ".pdf",
    "html": ".html",
    "json": ".json",
}
DETAILS = ("steps", "answers", "full")
NUMBERS = ("auto", "exact", "decimal")
MOST_DIGITS = 30


class Style(NamedTuple):
    """How much working is shown, and how its numbers are written."""

    detail: str = "steps"
    numbers: str = "auto"
    digits: int = 4


class Output(NamedTuple):
    """How a document is to be made."""

    format: str = "text"
    style: Style = Style()
    templates: Path | None = None
    fragment: bool = False
    width: int = 100  # Columns of text.
    ascii_only: bool = False  # For a console that cannot print brackets.
    file_stem: str | None = None  # Names the figure files beside a Markdown file.
