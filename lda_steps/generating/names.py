"""People's names as file names. Nothing here may import SymPy."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count

_LONGEST = 50  # Characters: at four bytes each, with a suffix, still within any file system's limit.
_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"  # Windows can have no file of such a name.


def slug(name: str) -> str:
    """The name's words in lower case, joined by hyphens. Accents go; the letters of every script stay."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name).casefold())
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in plain)
    return unicodedata.normalize("NFC", "-".join(spaced.split()))[:_LONGEST].rstrip("-")


def file_names(names: Iterable[str]) -> Iterator[str]:
    """A safe stem for each name, all different. Each depends only on the names before it."""
    taken: set[str] = set()
    for name in names:
        stem = slug(name)
        if not stem or re.fullmatch(_DEVICES, stem):
            stem = f"student-{stem}".rstrip("-")
        stem = next(each for each in chain([stem], (f"{stem}-{n}" for n in count(2))) if each not in taken)
        taken.add(stem)
        yield stem
