"""What the formats with typeset mathematics share: fitting equations and tables to a width in ems."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from jinja2 import Template

from lda_steps.formula.boxes import Box, Fence, Grid, Row, Sign, Stack, row
from lda_steps.output import Output
from lda_steps.rendering.breaking import Breaker, starts_with_relation
from lda_steps.rendering.document import Code, Phrase, Raw, Strong, Table
from lda_steps.rendering.environment import Written, layout_environment
from lda_steps.rendering.figures.plot import Plot
from lda_steps.rendering.metrics import math_width, page_share, text_width
from lda_steps.rendering.printers.base import Printer
from lda_steps.rendering.shapes import binds, holds, is_number, is_tall, items_of, listed, slashed
from lda_steps.rendering.tables import Column, Part, fit_table

_INDENT = 1.0
_SQUEEZE = 1.25  # A matrix shrinks to 80% before it is split.
_LONGEST_UNBROKEN = 14  # A word or a formula within a sentence; no wrapping column is narrower.
_COLUMN_GAP = 1.4
_BOLD = 1.17


class Line(NamedTuple):
    box: Box
    indented: bool
    limit: float | None  # The width to shrink it to, should it prove wider.


class TypesetPrinter(Printer):
    width: float = 45  # Of an equation or a table.

    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self.breaker = Breaker(math_width, _INDENT, _SQUEEZE, page_share)
        self._drawings: dict[str, Template] = {}

    @abstractmethod
    def inline_math(self, box: Box) -> str:
        """One unbroken piece of mathematics within a sentence."""

    def math(self, box: Box) -> str:
        return " ".join(map(self.inline_math, self._inline_pieces(_level(box))))

    def _inline_pieces(self, box: Box) -> list[Box]:
        if math_width(box) <= _LONGEST_UNBROKEN:
            return [box]
        pieces = self.breaker.pieces(row(*map(_loosened, items_of(box))), _LONGEST_UNBROKEN / 2)
        return [line for piece in pieces for line in self.breaker.fill(piece, 2 * _LONGEST_UNBROKEN)]

    def broken(self, box: Box) -> tuple[Box | None, list[Line]]:
        """What stands before the first line of a displayed equation, and the lines."""
        head, boxes = self.breaker.lines(box, self.width)
        lines = []
        for index, line in enumerate(boxes):
            indented = index > 0 and not (head and starts_with_relation(line))
            room = self.width - (math_width(head) if head else 0) - _INDENT * indented
            lines.append(Line(line, indented, room if math_width(line) > room else None))
        return head, lines

    def tables(self, table: Table) -> list[Part]:
        return fit_table(table, self.phrase_width, self.width, _COLUMN_GAP)

    def is_tall(self, cells: Sequence[tuple[Column, Phrase]]) -> bool:
        """Whether a row of a table holds a fraction or a matrix."""
        return any(isinstance(inline, Box) and is_tall(inline) for _, cell in cells for inline in cell)

    def text_width(self, text: str) -> float:
        return text_width(self.visible(text))

    def phrase_width(self, phrase: Phrase) -> float:
        width = 0.0
        for inline in phrase:
            match inline:
                case str():
                    width += self.text_width(inline)
                case Code(text):
                    width += max(self.text_width(text), 0.6 * len(text))
                case Strong(content):
                    width += _BOLD * self.phrase_width(content)
                case Raw():
                    pass
                case _:
                    width += math_width(inline)
        return width

    def visible(self, text: str) -> str:
        """The text, with a stand-in for each character that cannot be drawn."""
        return text

    def svg(self, plot: Plot) -> Written:
        from html import escape

        return self.drawn(plot, "svg", lambda text: escape(self.visible(text)))

    def drawn(self, plot: Plot, language: str, escape: Callable[[str], str]) -> Written:
        from lda_steps.rendering.figures.drawing import draw
        from lda_steps.rendering.figures.scene import FONT_SIZE

        if language not in self._drawings:
            jinja = layout_environment(
                self.output.templates,
                lambda value: escape(value) if isinstance(value, str) else self.write(value),
            )
            self._drawings[language] = jinja.get_template(f"formats/{language}.jinja")
        scene = draw(plot, self.text_width)
        return Written(self._drawings[language].render(scene=scene, font_size=FONT_SIZE).strip())

    def runs(self, text: str) -> list[str]:
        """The text, cut only inside words too long to be sure of a place on the line."""
        if len(text) < _LONGEST_UNBROKEN / 1.1:
            return [text]
        runs = [""]
        for word in re.split("( )", text):
            long = text_width(word) > _LONGEST_UNBROKEN and word.isascii()
            first, *others = re.findall(".{1,4}", word) if long else [word]
            runs[-1] += first
            runs += others
        return runs

    def plain(self, phrase: Phrase) -> str:
        """The phrase as mere characters, not yet escaped: for a window's title or a file's properties."""
        from lda_steps.rendering.printers.terminal import plain_text

        return plain_text(phrase)

    def folded(self, line: str) -> list[Written]:
        """A verbatim line as code, cut only where it would leave the page."""
        size = int(self.width / 0.55)
        return [Written(self.code(line[start : start + size])) for start in range(0, len(line) or 1, size)]


def _level(box: Box) -> Box:
    """Fractions that stand alone are slashed: stacked within a line, their digits are too small to read."""
    items = items_of(box)
    around = zip((None, *items), items, (*items[1:], None), strict=False)
    return row(
        *(
            slashed(item, among_factors=False)
            if isinstance(item, Stack) and is_number(item.numerator) and not (binds(before) or binds(after))
            else Fence(item.brackets, _level(item.content))
            if isinstance(item, Fence)
            else item
            for before, item, after in around
        )
    )


def _loosened(box: Box) -> Box:
    """A long list or row in brackets that do not grow, so that a line can break inside them."""
    if math_width(box) <= _LONGEST_UNBROKEN:
        return box
    if isinstance(box, Grid) and math_width(box) > 2 * _LONGEST_UNBROKEN:
        box = listed(box)
    if isinstance(box, Fence) and isinstance(box.content, Row) and not holds(box.content, Grid):
        opening, closing = (Sign(bracket, prefix=True) for bracket in box.brackets)
        return row(opening, *map(_loosened, box.content.items), closing)
    return box
