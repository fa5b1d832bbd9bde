"""What a class handed in: a folder of answer sheets, or a table with a row for each student."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lda_steps.checking import Answers, read_answer_pairs, read_answers
from lda_steps.errors import InputError
from lda_steps.generating.names import slug
from lda_steps.generating.roster import TABLES, People, cell, read_people
from lda_steps.reading.files import decode, read_bytes
from lda_steps.reading.grid import Row
from lda_steps.reading.labels import tidy
from lda_steps.reading.messages import located

_PROBLEM_HEADER = r"(your-)?(problem|variant|version|sheet)(-(id|no|number|name))?"
_PROBLEM_LINE = r"(?im)^[ \t#]*(?:problem|variant)[ \t]*[:=][ \t]*(\S.*)$"  # A blank sheet opens with one.
_FORMS_OWN = (
    r"timestamp|(start|completion|last-modified)-time|date|submitted.*|group|section|comments?|total-points"
)
_AROUND_A_NAME = r"(?i)^(q?\d+[.):]|\(?[a-z]\))\s+|\s*[(\[][\d.]+ (marks?|points?)[)\]]$|\s*[=:?]$"
_FROM_MOODLE = r"_\d+_assignsubmission_.*"  # What "Download all submissions" puts after a student's name.
_LITTER = r"(?i)\..*|~\$.*|__MACOSX|thumbs\.db|desktop\.ini"
_NOT_TEXT = (
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".pages",
    ".png",
    ".jpg",
    ".jpeg",
    ".heic",
    ".zip",
    *TABLES,
)


class Submission(NamedTuple):
    student: str
    other_names: tuple[str, ...]  # By which the student's problem may be known, such as an id.
    problem: str  # The name of a problem, if the submission gives one.
    place: str  # Its file or its row.
    answers: Answers | InputError
    path: Path | None = None


def read_submissions(source: Path, left_out: Collection[Path] = ()) -> list[Submission]:
    """Every one, readable or not. `left_out` are files and folders that are known to hold none."""
    if source.is_dir():
        paths = list(_files(source, left_out))
        uses = Counter(path.name for path in paths)
        return [_in_file(path, path.relative_to(source), is_common=uses[path.name] > 1) for path in paths]
    if source.suffix.lower() not in TABLES:
        with located(str(source)):
            read_bytes(source)  # A wrong path is the instructor's slip, and no student's.
        return [_in_file(source, Path(source.name))]
    with located(str(source)):
        table = read_people(source, [_PROBLEM_HEADER])
        if table is None:
            mend = 'Put "name" above the students\' names, and a step such as "S_W" above each answer'
            raise InputError("no column names the students", mend=mend)
    return [_in_row(table, row) for row in table.rows]


def _files(folder: Path, left_out: Collection[Path]) -> Iterator[Path]:
    others = {path.resolve() for path in left_out}
    for path in sorted(folder.rglob("*")):
        is_litter = any(re.fullmatch(_LITTER, part) for part in path.relative_to(folder).parts)
        if not (path.is_dir() or is_litter or others & {path.resolve(), *path.resolve().parents}):
            yield path


def _in_file(path: Path, relative: Path, *, is_common: bool = False) -> Submission:
    """The file's name is the student's; or its folder's is, as in Moodle's download or in `ada/answers.txt`."""
    parts = [relative.stem, *reversed(relative.parent.parts)]
    if is_common and len(parts) > 1:
        parts[:2] = parts[1], parts[0]
    parts.sort(key=lambda part: not re.search(_FROM_MOODLE, part))
    student, *other_names = (tidy(re.sub(_FROM_MOODLE, "", part)) for part in parts)
    problem = ""
    answers: Answers | InputError
    try:
        if path.suffix.lower() in _NOT_TEXT or not path.is_file():
            raise InputError("it is not a text file", mend="Mark it by hand, or ask for it as .txt")
        text = decode(read_bytes(path))
        problem = named[1].strip() if (named := re.search(_PROBLEM_LINE, text)) else ""
        answers = read_answers(re.sub(_PROBLEM_LINE, "", text))
    except InputError as error:
        answers = error
    return Submission(student, tuple(other_names), problem, relative.as_posix(), answers, path)


def _in_row(table: People, row: Row) -> Submission:
    student, *other_names = table.names(row) or [""]
    cells = [(header, cell(row, column)) for column, header in enumerate(table.header)]
    problem = next((text for header, text in cells if re.fullmatch(_PROBLEM_HEADER, slug(header))), "")
    naming = {column for columns in table.naming for column in columns}
    answers: Answers | InputError = read_answer_pairs(
        _answer_in(header, text)
        for column, (header, text) in enumerate(cells)
        if column not in naming and not re.fullmatch(_FORMS_OWN, slug(header))
    )
    if any(row.cells[len(table.header) :]):
        cause = "the row has more cells than the header"
        answers = InputError(cause, mend="Put quotation marks round each answer that holds a comma")
    other_names = [name for name in other_names if name != tidy(problem)]
    return Submission(student, tuple(other_names), problem, f"row {row.number}", answers)


def _answer_in(header: str, text: str) -> tuple[str, str]:
    """A form numbers its questions, and a data frame writes class 1 as 1.0."""
    name = re.sub(_AROUND_A_NAME, "", header)
    is_class = re.fullmatch(r"(?i)class\d*|predictions?", name)
    return name, re.sub(r"^(\d+)\.0$", r"\1", text) if is_class else text
