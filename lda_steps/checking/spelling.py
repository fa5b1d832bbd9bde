"""Names and class labels, reduced to what their many spellings share."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

_SYMBOLS = str.maketrans(
    {"μ": "mu", "λ": "lambda", "σ": "sigma", "δ": "delta", "π": "pi", "θ": "theta", "ρ": "rho", "χ": "chi"}
    | {"ω": "w", "−": "-", "‖": "|", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
    | dict.fromkeys(' _{}[]()^\\.,*·×@"“”$', "")
)
_LOOKS = (
    r"\\(?:math\w+|text\w*|bold\w*|bm|vec|left|right|cdot|operatorname)(?![a-z])|\\wide|(?:\^\{?t\}?|ᵀ|')$"
)
_FILLING_WORDS = "of|the|for|is|class|group|matrix|vector|values?|final|optimal|best|opt|star|lda"
_FILLERS = rf"(?<![^\W_])-?(?:{_FILLING_WORDS})(?![^\W\d_])"
_WORDS = r"(?i)(?!s[bw]\b)[^\W\d_]{2,}(?:[-,' ]+[^\W_]+)*,?"
_BEFORE_A_LABEL = ("", "class", "c", "w", "omega", "group", "x")


def squashed(name: str) -> str:
    """`S_{W}^{-1}`, `Sw⁻¹` and `SW^-1` are all `sw-1`."""
    plain = unicodedata.normalize("NFKD", re.sub(_LOOKS, "", name.casefold().strip()))
    return plain.casefold().translate(_SYMBOLS).replace("||", "|")


def variants(name: str) -> Iterator[str]:
    """A name as it is, and then without the words around it, as in `mean of class A (mu_A)`."""
    head, _, remark = name.partition(" (")
    words, _, last = name.rpartition(" ")
    parts = [name]
    if re.fullmatch(_WORDS, head) or re.fullmatch(_WORDS, remark.rstrip(")")):
        parts += [head, remark.rstrip(")")]
    if re.fullmatch(_WORDS, words):  # In `w^T S_B w`, the last w is no name.
        parts.append(last)
    bare = (re.sub(_FILLERS, " ", part.casefold().replace("-class", " class")) for part in parts)
    yield from filter(
        None, dict.fromkeys(squashed(each) for pair in zip(parts, bare, strict=True) for each in pair)
    )


def label_spellings(labels: Sequence[str], names: Sequence[str]) -> dict[str, int]:
    """What may stand for each class. Students number classes 0 and 1 as 1 and 2, which their `names` show."""
    own = {squashed(label): position for position, label in reversed(list(enumerate(labels)))}
    used = {found[1] for name in names if (found := re.fullmatch(r"(?:mu|mean|m|s)(\d+)", squashed(name)))}
    from_zero = "0" in used and "0" not in own
    in_order = sorted(
        range(len(labels)), key=lambda i: int(labels[i]) if all(map(str.isdecimal, labels)) else i
    )
    numbered = {str(number): position for number, position in enumerate(in_order, 0 if from_zero else 1)}
    is_renumbered = used <= set(numbered) and not used <= set(own)
    chosen = own | numbered if is_renumbered else numbered | own
    if not is_renumbered and any(map(str.isdecimal, own)):
        chosen = own
    return {
        prefix + label: position for prefix in _BEFORE_A_LABEL[::-1] for label, position in chosen.items()
    }


def without_label(name: str, spelling: str) -> Iterator[str]:
    """What is left of a name with a label taken out of it, wherever that stands."""
    for found in re.finditer(re.escape(spelling), name):
        yield name[: found.start()] + name[found.end() :]
    if spelling.isdecimal() and name.count(spelling) > 1:
        yield name.replace(spelling, "")
