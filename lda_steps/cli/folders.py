"""Folders that a command fills with files."""

from pathlib import Path

from lda_steps.errors import InputError


def make_folder(folder: Path) -> None:
    """Make it, and any above it, unless it is there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made: {error.strerror}"
        raise InputError(cause, place=str(folder), mend="Name another one") from None
