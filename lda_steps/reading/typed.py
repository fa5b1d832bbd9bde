"""Classes as a question prints them: `X1 = {(4,1), (2,4)}`, `Class A: [1 2; 3 1]`, `F: 160, 170`."""

import re
from dataclasses import replace

from lda_steps.errors import InputError
from lda_steps.problem import Note, Problem
from lda_steps.reading import limits
from lda_steps.reading.evaluation import as_vector, evaluate, transposed
from lda_steps.reading.grammar import parse
from lda_steps.reading.groups import Group, Shape, problem_from_groups
from lda_steps.reading.labels import is_class_header
from lda_steps.reading.messages import located, quoted
from lda_steps.reading.passages import Passage, split_passages
from lda_steps.reading.syntax import Array, Node, Operation
from lda_steps.settings import Settings

_STATISTIC = r"(?i)(?:mu|μ|means?|sigma|Σ|cov|covariances?|S_?[WB]|priors?|costs)(?:[_ ]?[0-9₀-₉]+|_\w+)?"
_NEW_POINT = r"(?i)(?:.* )?(?:x[*']?|point|sample)|.*\b[xp]?_?(?:new|test|query|unknown)\b.*"
_NUMBERS = r"^[\W\d]*\d[\W\d]*$|\d,? [-+]?\d|\d,\d"
# The end of a row of several numbers, with more to come.
_ROWS = r"[\d.][, ]+[-+]?[\d.]+ *(?:[;\n]|[)\]])[\s,;]*[-+\d.(\[]"
_TUPLE = r"\([-+\d\s.,/]+,[-+\d\s./]+\)|\\begin"


def problem_in_typed(text: str, settings: Settings) -> Problem:
    """The problem in text that names each class and lists its samples."""
    limits.check_lists(text)
    titles, passages = split_passages(text)
    while len(passages) > 2 and _is_title(passages):
        title, *passages = passages
        titles.append(f"{title.name}{title.sign} {title.body}".strip())
    for title_line in [*titles, *(passage.name for passage in passages)]:
        if re.search(_TUPLE, title_line) or (title_line in titles and re.search(_NUMBERS, title_line)):
            mend = "Put a class's name before its samples, and give a point to classify with --classify"
            raise InputError(f"{quoted(title_line)} has numbers that belong to no class", mend=mend)
    if listing := next((passage for passage in passages if _lists_labels(passage, passages)), None):
        from lda_steps.reading.labelled import problem_in_labelled

        problem = problem_in_labelled(listing, passages, settings)
    else:
        passages = _joined(passages)
        groups = [_class_group(passage) for passage in passages]
        _refuse_other_quantities(passages, groups)
        problem = problem_from_groups(groups, settings)
    skipped = [Note("lines_left_out", {"lines": titles})] if titles else []
    return replace(problem, notes=(*skipped, *problem.notes))


def typed_group(label: str, text: str, place: str) -> Group:
    """One class from the text of its samples."""
    with located(place):
        if not text.strip():
            raise InputError("it has no samples", mend="List them after its name")
        tree = parse(text, samples=True)
        value = evaluate(tree, "sample")
    rows = value if isinstance(value, tuple) else ((value,),)
    shape = _shape(tree, is_flat=len(rows) == 1 or len(rows[0]) == 1)
    return Group(label, transposed(rows) if shape == "point" and len(rows) > 1 else rows, shape, place)


def _shape(tree: Node, is_flat: bool) -> Shape:
    if isinstance(tree, Operation) and tree.operator == "transpose":
        return "point" if is_flat else "matrix"
    if not isinstance(tree, Array):
        return "matrix" if not is_flat else "numbers"
    first = tree.rows[0][0]
    value = evaluate(first)
    if isinstance(value, tuple):
        if len(value) > 1 and len(as_vector(value)) > 1:
            return "columns"
        return (
            "matrix" if tree.bracket == "[" and isinstance(first, Array) and first.bracket == "[" else "rows"
        )
    if not is_flat:
        return "matrix"
    if len(tree.rows) > 1:
        return "column"
    return "point" if tree.bracket == "(" else "numbers"


def _class_group(passage: Passage) -> Group:
    label = re.sub(
        r"(?i)^(?:.* (?:for|of|in|from) )?class(?:[ _]+|(?=\d))(.+?)(?: \(.*\))?$",
        r"\1",
        passage.name.strip("\"'"),
    )
    return typed_group(label, passage.body, f"line {passage.line}, class {quoted(label)}")


def _is_title(passages: list[Passage]) -> bool:
    """Whether the first passage is prose, as `Question 3: find w` or `Given the data:` is."""
    first, second = passages[:2]
    if first.sign != ":" or re.match(r"(?i)class\b", first.name):
        return False
    if first.body:
        return re.match(r"(?:[(\[]\d+ )?(?!sqrt)[^\W\d_]{2}", first.body) is not None
    if second.sign == "=":
        return all(passage.sign == "=" for passage in passages[1:])
    is_sentence = " " in first.name and first.name.split()[0] not in second.name.split()
    return is_sentence or first.name.casefold() in ("data", "dataset", "given", "samples", "classes")


def _lists_labels(passage: Passage, passages: list[Passage]) -> bool:
    """Whether this passage holds each sample's class, as `y = [0, 0, 1, 1]` does."""
    if not is_class_header(passage.name) and passage.name not in ("y", "Y"):
        return False
    if re.search(_ROWS, passage.body):
        return False
    others = [other for other in passages if other is not passage]
    if is_class_header(passage.name) or any(re.search(_ROWS, other.body) for other in others):
        return is_class_header(passage.name) or [other.name.upper() for other in others] == ["X"]
    labels = re.findall(r"[-+\w.]+", passage.body)
    features = r"[xX]_?\d*" if passage.name == "y" else r"[xX]_?\d+"
    is_few = len(set(labels)) * 2 <= len(labels) + 1
    return is_few and all(re.fullmatch(features, other.name) for other in others)


def _joined(passages: list[Passage]) -> list[Passage]:
    """One passage a class, also for `Class 1: X1 = ...` and for `A: a = (1,2), b = (3,1)`."""
    joined: list[Passage] = []
    has_parts = False
    for passage in passages:
        last = joined[-1] if joined else None
        if last and passage.sign == "=" and (not last.body or re.fullmatch(r"\(\s*[^\W\d].*\)", last.body)):
            joined[-1], has_parts = last._replace(body=passage.body), last.sign == ":"
        elif last and passage.sign == "=" and has_parts and not re.fullmatch(_NEW_POINT, passage.name):
            if not re.match(_TUPLE, passage.body) and not passage.body.endswith(("T", "T}", "ᵀ", "'")):
                cause = f"{quoted(passage.name)} may be a sample or a feature"
                raise InputError(cause, place=f"line {passage.line}", mend="Write each sample as (1, 2)")
            joined[-1] = last._replace(body=f"{last.body}, {passage.body}")
        else:
            joined.append(passage)
            has_parts = False
    return joined


def _refuse_other_quantities(passages: list[Passage], groups: list[Group]) -> None:
    """A pasted question may go on to a mean or a new point, which must not pass for a class."""
    lone = [
        group.shape in ("point", "column", "numbers") and _is_one_value(group, groups) for group in groups
    ]
    usual = {_style(passage) for passage, is_lone in zip(passages, lone, strict=True) if not is_lone}
    for passage, group, is_lone in zip(passages, groups, lone, strict=True):
        if re.match(r"(?i)class\b", passage.name):
            continue
        if re.fullmatch(_STATISTIC, group.label):
            mend = "Give means and covariances in a TOML problem file, and priors with --priors"
            raise InputError("this names a statistic, and no class", place=group.place, mend=mend)
        is_odd = re.fullmatch(rf"{_NEW_POINT}|(?-i:x)\d+", group.label) or (
            len(usual) == 1 and _style(passage) not in usual
        )
        if re.search("(?i)classify|predict", group.label) or (is_lone and len(groups) > 2 and is_odd):
            mend = 'Give a point to classify with --classify; if this is a class, put "Class" before its name'
            raise InputError("this looks like one value, and no class", place=group.place, mend=mend)


def _is_one_value(group: Group, groups: list[Group]) -> bool:
    """Whether a flat list is one sample, and not several of one feature."""
    has_vectors = any(len(other.rows) > 1 and len(other.rows[0]) > 1 for other in groups)
    return has_vectors or group.shape == "point" or len(as_vector(group.rows)) == 1


def _style(passage: Passage) -> str:
    """What the names of one question's classes share: `X1 =` is like `X2 =`, and `A:` like `B:`."""
    if passage.name.isalpha():
        return f"{len(passage.name) == 1} {passage.name[0].isupper()} {passage.sign}"
    return re.sub(r"[-+]?[\d₀-₉]+| \w$", "", passage.name) + passage.sign
