"""Laying a document out in one of the formats of `output.LAYOUTS`."""

from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from lda_steps.output import LAYOUTS, Output
from lda_steps.rendering.document import Document
from lda_steps.rendering.environment import blaming, layout_environment
from lda_steps.rendering.printers.base import Printer


class Rendered(NamedTuple):
    content: str | bytes
    files: Mapping[str, str] = MappingProxyType({})  # To be written beside the document, by name.
    warnings: tuple[str, ...] = ()


def shown_plots(output: Output) -> str:
    """Which plots the format shows: "all", those that fit on one "line", or "none"."""
    return _printer(output).shown_plots


def lay_out(document: Document, output: Output) -> Rendered:
    printer = _printer(output)
    jinja = layout_environment(output.templates, printer.write)
    jinja.globals.update(printer=printer, output=output, document=document, words=document.words)
    with blaming(output.templates):
        source = jinja.get_template(f"formats/{LAYOUTS[output.format].template}").render()
    return Rendered(printer.finish(str(source)), printer.files, printer.warnings())


def _printer(output: Output) -> Printer:
    module, name = LAYOUTS[output.format].printer.split(".")
    printer: Printer = getattr(import_module(f"lda_steps.rendering.printers.{module}"), name)(output)
    return printer
