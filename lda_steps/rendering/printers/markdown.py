"""Markdown with TeX mathematics: between dollars, or in the fences that GitHub needs."""

import re
from urllib.parse import quote

from lda_steps.formula.boxes import Box
from lda_steps.output import Output
from lda_steps.rendering.document import Phrase
from lda_steps.rendering.environment import Written
from lda_steps.rendering.figures.plot import Strip
from lda_steps.rendering.printers.tex_math import continuing, display
from lda_steps.rendering.printers.typeset import TypesetPrinter

# Jupyter and GitHub pair dollars after they have read the backslashes, but never across elements.
_REPLACED = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "$": r"<span>\$</span>"}
_MARKUP = re.compile(r"[\\`*_\[\]{}<>&$#|~^@]|:(?=//|\w+:)|(?<=www)\.|=(?==)|%(?=%)|-(?=-)")
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")


class MarkdownPrinter(TypesetPrinter):
    width = 42
    squeeze = 1
    fences = ("$$", "$$")

    def __init__(self, output: Output) -> None:
        super().__init__(output)
        # With no file to stand beside, a figure is drawn in characters.
        self.shown_plots = "all" if output.file_stem else "line"

    def text(self, text: str) -> str:
        return _MARKUP.sub(lambda match: _REPLACED.get(match[0], f"\\{match[0]}"), text)

    def code(self, text: str) -> str:
        ticks = _ticks_around(text, 1)
        padding = " " if "`" in text else ""
        return f"{ticks}{padding}{text}{padding}{ticks}"

    def strong(self, printed: str) -> str:
        return f"**{printed.strip()}**" if printed.strip() else printed

    def inline_math(self, box: Box) -> str:
        return f"${_within_html(continuing(box))}$"

    def opening(self, phrase: Phrase) -> Written:
        """A phrase at the start of a line, where a number or a dash would open a list."""
        return Written(_OPENS_BLOCK.sub(r"\1\\", self.phrase(phrase).lstrip()))

    def cell(self, phrase: Phrase) -> Written:
        return Written(re.sub(r"(?<!\\)\|", r"\\|", self.phrase(phrase)))

    def equation(self, box: Box) -> Written:
        body = display(*self.broken(box))
        return Written("\n".join([self.fences[0], _within_html(body), self.fences[1]]))

    def verbatim(self, lines: list[str]) -> Written:
        fence = _ticks_around("\n".join(lines), 3)
        return Written("\n".join([f"{fence}text", *lines, fence]))

    def in_characters(self, plot: Strip) -> Written:
        from lda_steps.rendering.printers.terminal import TerminalPrinter

        return self.verbatim(list(TerminalPrinter(Output(width=80)).figure(plot, 0)))

    def beside(self, drawing: str) -> Written:
        """Keep a figure as a file beside the document, and give the link to it."""
        name = f"{self.output.file_stem}-figure-{len(self.files) + 1}.svg"
        self.files[name] = f"{drawing.strip()}\n"
        return Written(quote(name))


class GitHubPrinter(MarkdownPrinter):
    fences = ("```math", "```")

    def inline_math(self, box: Box) -> str:
        return f"$`{super().inline_math(box)[1:-1]}`$"


def _ticks_around(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _within_html(source: str) -> str:
    """Some readers look for tags before they look for mathematics."""
    return source.replace("<", r"\lt ").replace(">", r"\gt ").strip()
