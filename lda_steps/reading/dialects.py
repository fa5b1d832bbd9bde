"""What slides, LaTeX and other programs put around data, rewritten in the plain form that the readers know.

No rewrite moves text to another line, so that errors name the right one, but for data given on one line.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lda_steps.errors import InputError


class _Rewrite(NamedTuple):
    """The pattern is compiled and run only on a text that has one of the `clues`, which spaces part."""

    clues: str
    pattern: str
    plain: str | Callable[[re.Match[str]], str]


def _r_matrix(call: re.Match[str]) -> str:
    """R fills a matrix column by column, unless told `byrow`. A call that is not understood stays as it is."""
    entries = [entry.strip() for entry in call[1].split(",")]
    options = dict(re.findall(r"(\w+) *= *(\w+)", call[2]))
    by_row = options.pop("byrow", "FALSE") in ("T", "TRUE")
    sizes = {key: int(size) for key, size in options.items() if re.fullmatch(r"[1-9]\d{0,5}", size)}
    height = sizes.get("nrow") or len(entries) // sizes.get("ncol", 1)
    width = sizes.get("ncol") or len(entries) // height
    if not options.keys() == sizes.keys() <= {"nrow", "ncol"} or height * width != len(entries):
        return call[0]
    rows = (
        entries[row * width : (row + 1) * width] if by_row else entries[row::height] for row in range(height)
    )
    return "(" + ", ".join(f"({', '.join(row)})" for row in rows) + "\n" * call[0].count("\n") + ")"


_NUMBER = r" ?[-+]?[\d./]+ ?"
_TYPED = (
    _Rewrite("𝑇 𝑡 𝑋 𝑥 𝐶 𝜔", "[𝐀-𝟿]", lambda letter: unicodedata.normalize("NFKC", letter[0])),
    _Rewrite("> ▪ ● ○ ◦ ■ ➢ ► \uf0a7 \uf0b7", r"(?m)^[ \t]*(?:>+|[▪●○◦■➢►\uf0a7\uf0b7])", ""),
    _Rewrite("mark point pts", r"[(\[]\d+ (?:marks?|points?|pts\.?)[)\]]", ""),
    _Rewrite("<-", r"(?m)^( *[\w.]+ *)<-", r"\1="),
    _Rewrite("> → -", r"(?m)^([^\n:=(\[{]{0,40}\w) *(?:[-=]>|→| - ) *(?=[(\[{])", r"\1: "),
    _Rewrite("{", r"""\A(\s*)(?:\w+ *= *)?\{(?=\s*(?:["'].*?["']|-?\d+) *:)((?s:.*))\}\s*\Z""", r"\1\2"),
    _Rewrite("---", r"(?m)^\| *([^|\n]+?) *\|( *\$?[({][^|\n]*\), *\([^|\n]*)\| *$", r"\1:\2"),
    _Rewrite("dtype", r""", *dtype *= *[\w."']+""", ""),
    _Rewrite("torch.", r"\btorch\.tensor(?=\()", ""),
    _Rewrite("c(", r"(?<=[=(,])( *)c\(([^()]*)\)", r"\1[\2]"),
    _Rewrite("matrix([", r"\bmatrix\(\[([^][]*)\]((?:,\s*\w+ *= *\w+)+)\)", _r_matrix),
    _Rewrite("x1 X1 x_1", r"(?m)^[ \t]*[xX]_?1(?:[ \t,]+[xX]_?\d+)+[ \t]*$", ""),  # A header under a class.
    _Rewrite("rbind(", r"\brbind(?=\()", ""),
    _Rewrite("...", r"(?m)(?<=;) *\.\.\.$", ""),
    _Rewrite("*", r"\*(\s*\n)((?:[-+\d. \t]+(?:\n|\Z))+)", lambda m: f"* [{m[1]}{m[2].rstrip()}]\n"),
    _Rewrite("binom", r"\\[dt]?binom(\{[^{}]*\})(\{[^{}]*\})", r"\\begin{pmatrix}\1\\\\\2\\end{pmatrix}"),
    _Rewrite("intercal", r"\\intercal", "T"),
    _Rewrite(")T ]T )t ]t", r"(?<=[)\]])[Tt]\b", "^T"),
    _Rewrite("~", r"(?<=[:,=)}])~", " "),
    _Rewrite("<", rf"<((?:{_NUMBER},)+{_NUMBER})>", r"(\1)"),
    _Rewrite("|", rf"\((?:{_NUMBER}\|)+{_NUMBER}\)", lambda point: point[0].replace("|", ",")),
    # The name of a point, as in P1(1, 2); but N(1, 2) is a normal distribution.
    _Rewrite("1( A(", rf"(?:(?<=: )|(?<=\), ))[A-MO-Z]\d{{0,2}}(?=\({_NUMBER},[^():=]*\)(?! *[:=]))", ""),
)
_PRINTED = (
    _Rewrite("│ ║ ┃ ┆", "[│║┃┆]", "|"),
    _Rewrite("─ ═ ━ -- == __", r"(?m)^[ \t]*(?:[-+=_─-╿]{2}[-+=_─-╿ ]*)$", ""),
    _Rewrite("<dbl> <int> <num>", r"(?m)^(?: *<[a-z]{3,4}>)+ *$", ""),
    _Rewrite("columns]", r"(?m)^\[\d+ rows x \d+ columns\] *$", ""),
    _Rewrite("[,1]", r"\[,(\d+)\]", r"x\1"),
    _Rewrite("[1,]", r"(?m)^( *)\[(\d+),\]", r"\1\2"),
    _Rewrite("{'", r"\{'([^'\n]*?)' *\}", r'"\1"'),
    _Rewrite("(", r"(?m)^ *(\([-+\d.,/ ]+\)) *(?:[,:→]|->| ) *(?=[-+]?\w)", "\\1\t"),
)
_LEFT_OUT = (
    r"(?m)^# \S+ (?:with )?[\d,]+ more (?:row|variable).*|^[ \d]*\.\.\.?(?: +\.\.\.)+.*|^[^,;\n]* \.\.\.  .*"
)


def plain_typed(text: str) -> str:
    """Typed classes without prompts, bullets, arrows, marks and the calls that make arrays."""
    return _rewritten(text, _TYPED)


def plain_table(text: str) -> str:
    """A table without the frame, the types and the brackets that a program prints with it."""
    if (" more " in text or "..." in text) and (gap := re.search(_LEFT_OUT, text)):
        line = text.count("\n", 0, gap.start()) + 1
        mend = "Print the whole table, or save it as CSV"
        raise InputError("the printout leaves out part of the table", place=f"line {line}", mend=mend)
    lines = text.strip().split("\n")
    if all(line.startswith(("## ", "#> ")) for line in lines):  # R's output in a report.
        text = re.sub("(?m)^#[#>] ", "", text)
    elif all(line.count('"') == 2 and line[0] == line[-1] == '"' for line in lines):  # Saved from one column.
        text = text.replace('"', "")
    elif len(lines) == 1:
        text = re.sub(r"\\n|;", "\n", text)
    if "[[" in lines[0] and (rows := re.fullmatch(r"(?s)\s*(?:(?:np\.)?array\()?\[\[(.*)\]\]\)?\s*", text)):
        text = re.sub(r"\][,\s]*\[", "\n", rows[1]).replace("'", '"')
    return _rewritten(text, _PRINTED)


def _rewritten(text: str, rewrites: Iterable[_Rewrite]) -> str:
    for clues, pattern, plain in rewrites:
        if any(clue in text for clue in clues.split()):
            text = re.sub(pattern, plain, text)
    return text
