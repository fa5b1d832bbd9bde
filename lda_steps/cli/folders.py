"""Folders that a command reads problems from, or fills with files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lda_steps.cli.delivery import write_files
from lda_steps.cli.failures import visible
from lda_steps.cli.sources import Sources
from lda_steps.errors import InputError
from lda_steps.reading.messages import listed

if TYPE_CHECKING:
    from lda_steps.rendering import Rendered


def with_folders_opened(sources: Sources) -> Sources:
    """A folder stands for the TOML files in it."""
    return sources._replace(files=tuple(file for name in sources.files for file in _problem_files(name)))


def _problem_files(name: str) -> list[str]:
    if not Path(name).is_dir():
        return [name]
    if files := sorted(str(path) for path in Path(name).glob("[!.]*.toml")):
        return files
    raise InputError("this folder has no .toml file", place=name, mend="Name the problem files themselves")


def make_folder(folder: Path) -> None:
    """Make it, and any above it, unless it is there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made: {error.strerror}"
        raise InputError(cause, place=str(folder), mend="Name another one") from None


def deliver_all(documents: Mapping[Path, Rendered], inputs: Iterable[Path]) -> None:
    """Write all the documents or none, never over `inputs`; then give each warning once."""
    write_files({path: document.content for path, document in documents.items()}, inputs)
    for warning in dict.fromkeys(warning for document in documents.values() for warning in document.warnings):
        click.echo(f"Warning: {visible(warning)}", err=True)


def refuse_to_replace(files: Mapping[Path, str | bytes], mend: str) -> None:
    """A file that is already as it would be written is no loss: so a roster can grow."""
    if differing := [path for path, text in files.items() if path.is_file() and not _holds(path, text)]:
        cause = f"other contents would be lost from {listed(path.name for path in differing)}"
        raise InputError(cause, place=str(differing[0].parent), mend=mend)


def _holds(path: Path, text: str | bytes) -> bool:
    try:
        return path.read_text("utf-8", errors="replace") == text
    except OSError:
        return False
