"""Markdown and LaTeX marks taken off pasted text."""

import re
import unicodedata

from lda_steps.reading.labels import tidy

_FONT = r"\\(?:text(?:bf|it|rm)?|math(?:bf|rm|cal|it|sf)|boldsymbol|bm|vec|emph)(?:\s?\{([^{}]*)\}| (?=\w))"


def without_fonts(text: str) -> str:
    r"""The text with `\text{A}` and the like reduced to A."""
    return re.sub(_FONT, r"\1", text) if "\\" in text else text


def plain_name(text: str) -> str:
    r"""A header or a class name as it would be read aloud: `$x_1$` is x1, `**\omega_{2}**` is ω2."""
    text = re.sub(r"\\([A-Za-z]+)", _greek, without_fonts(text).strip("*` "))
    text = re.sub(r"\$|\\[()]", "", text).strip()
    return tidy(re.sub(r"(?<!\w)([^\W\d_])_(?:\{([-+\w]+)\}|([^\W_]+))", r"\1\2\3", text))


def _greek(command: re.Match[str]) -> str:
    name = command[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return command[0]


def plain_cell(cell: str) -> str:
    r"""A cell of a Markdown or LaTeX table: `$-\frac{1}{2}$` is -1/2, and plain text is as it was."""
    cell = cell.replace("{,}", ",")
    if not re.search(r"[$\\*`]", cell):
        return cell
    cell = re.sub(r"\\[dt]?frac\{([-\d.]+)\}\{([\d.]+)\}", r"\1/\2", cell)
    is_math = "$" in cell or re.search(r"\\(?:\(|[a-zA-Z])", without_fonts(cell))
    name = plain_name(cell) if is_math else without_fonts(cell).strip("*`")
    return re.sub(r"\\([|&%#_*])", r"\1", name)
