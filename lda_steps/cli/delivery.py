"""A finished document goes to its file, whole or not at all, or to standard output."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lda_steps.cli.failures import visible
from lda_steps.errors import InputError

if TYPE_CHECKING:
    from lda_steps.cli.destination import Destination
    from lda_steps.rendering import Rendered


def deliver(document: Rendered, destination: Destination, inputs: Iterable[Path]) -> None:
    """Write a document and the files that go beside it, never over `inputs` or a template; then warn."""
    output, path = destination
    if path is None:
        _print(document.content, in_console_encoding=output.format == "text")
    else:
        beside = {path.with_name(name): content for name, content in document.files.items()}
        templates = output.templates.rglob("*.jinja") if output.templates else ()
        write_files({**beside, path: document.content}, [*inputs, *templates])
    for warning in document.warnings:
        click.echo(f"Warning: {visible(warning)}", err=True)


def write_files(contents: Mapping[Path, str | bytes], inputs: Iterable[Path]) -> None:
    """Write every file beside its place, and only then move each in: a failure leaves the old ones."""
    spared = set(map(_identity, inputs)) - {None}
    drafts: dict[Path, Path] = {}
    try:
        for path in contents:
            if _identity(path) in spared:
                raise InputError("this file is an input", place=str(path), mend="Write to another one")
            if path.is_dir():
                raise InputError("this is a folder", place=str(path), mend="Name a file")
        for number, (path, content) in enumerate(contents.items()):
            if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
                path.write_bytes(_encoded(content))
                continue
            drafts[path] = Path(os.path.realpath(path)).with_name(f".lda-steps-{os.getpid()}-{number}.tmp")
            drafts[path].write_bytes(_encoded(content))
            if path.exists():
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            draft.replace(os.path.realpath(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        mend = "Check that its folder exists, and that you may write there"
        raise InputError(f"it cannot be written: {error.strerror}", place=str(path), mend=mend) from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _identity(path: Path) -> tuple[int, int] | None:
    """What all the names of one ordinary file share."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if path.is_file() else None


def _encoded(content: str | bytes, encoding: str = "utf-8") -> bytes:
    return content if isinstance(content, bytes) else content.encode(encoding, "backslashreplace")


def _print(content: str | bytes, in_console_encoding: bool) -> None:
    encoded = _encoded(content, sys.stdout.encoding if in_console_encoding else "utf-8")
    try:
        sys.stdout.buffer.write(encoded)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"it cannot be written: {error.strerror}", place="standard output") from None
