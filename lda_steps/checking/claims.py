"""What a sheet claims about each step: its lines, matched to the cells of the solution."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lda_steps.checking.cells import Path
from lda_steps.checking.doubts import is_loose, is_something_else, nearest_names
from lda_steps.checking.equations import score_function
from lda_steps.checking.fitting import Entry, Fit, entries_of, fits_of, likeliest
from lda_steps.checking.kinds import form_of
from lda_steps.checking.names import Names, Target
from lda_steps.checking.report import Unread
from lda_steps.checking.restating import matrix_meant, with_boundaries_named
from lda_steps.checking.spelling import squashed
from lda_steps.checking.working import Plan
from lda_steps.errors import InputError
from lda_steps.exact import Rational
from lda_steps.reading.answer_values import Cell, Written
from lda_steps.reading.answers import Line

# Students copy these from the question, or note them on the way.
_GIVENS = ("n", "x", "c", "p", "k", "i", "name", "id", "student", "date", "data")
_ASIDES = ("|w|", "|v|", "norm", "normw", "length", "tr", "trace", "trm", "rank", "bias", "intercept")


class Claim(NamedTuple):
    """All that a sheet says about one step."""

    key: str
    cells: Mapping[Path, Cell]
    lines: Mapping[Path, Line]  # Where each cell was written.
    places: int
    classes: Mapping[Path, frozenset[int]]  # For the predictions; more than one is a tie.
    misfit: Written | None = None  # A value that has not the step's shape.
    shape: tuple[int, int] = (1, 1)  # The rows and columns that a misfit should have had.
    is_squared: bool = False  # The cell is the square of a standard deviation.

    @property
    def values(self) -> dict[Path, Rational]:
        return {path: cell.value for path, cell in self.cells.items()}

    def times(self, factor: Rational) -> Claim:
        return self._replace(
            cells={path: cell.times(Cell.exactly(factor)) for path, cell in self.cells.items()}
        )


class Sheet(NamedTuple):
    claims: Mapping[str, Claim]
    unread: tuple[Unread, ...]

    @property
    def vector_count(self) -> int:
        claim = self.claims.get("eigenvectors")
        return 1 + max((path[0] for path in claim.cells), default=-1) if claim and not claim.misfit else 0


def read_sheet(plan: Plan, lines: Sequence[Line]) -> Sheet:
    names = [line.name for line in lines]
    sheet = _Reader(Names(plan, names)).read(lines)
    claims = dict(sheet.claims)
    if (claim := claims.get("eigenvalues")) and not claim.misfit:
        # Many number the roots as they find them, λ1 = 0 first, and their vectors likewise.
        paths = sorted(claim.cells)
        by_size = sorted(paths, key=lambda path: -claim.cells[path].value)
        if by_size != paths:
            ranks = [paths[by_size.index((i,))][0] if (i,) in by_size else i for i in range(paths[-1][0] + 1)]
            claims = dict(_Reader(Names(plan, names, ranks)).read(lines).claims)
            moves = list(zip(paths, by_size, strict=True))
            claims["eigenvalues"] = claim._replace(
                cells={new: claim.cells[old] for new, old in moves},
                lines={new: claim.lines[old] for new, old in moves},
            )
    return sheet._replace(claims=_with_directions(plan, _in_whole_vectors(plan, claims)))


def _in_whole_vectors(plan: Plan, claims: dict[str, Claim]) -> dict[str, Claim]:
    """One entry of a direction says nothing: `v1 = 1` is a choice on the way, and `w1 = 1` is no answer."""
    for key, claim in list(claims.items()):
        if (
            form_of(key) == "directions"
            and not claim.misfit
            and len(claim.cells) % len(plan.true(key).value[0])
        ):
            misfit = Written((tuple(claim.cells.values()),), claim.places)
            claims[key] = claim._replace(misfit=misfit, shape=(1, len(plan.true(key).value[0])))
            if key == "eigenvectors" and len(claim.cells) == 1 and "directions" in claims:
                del claims[key]
    return claims


def _with_directions(plan: Plan, claims: dict[str, Claim]) -> dict[str, Claim]:
    """Where a sheet has no w, its eigenvectors are its answer for w."""
    vectors, solution = claims.get("eigenvectors"), plan.solution
    if not vectors or "directions" in claims or "S_W_kept" in solution:
        return claims
    del claims["eigenvectors"]
    for key, is_kept in (("directions", True), ("eigenvectors", False)):
        paths = [
            path
            for path in vectors.cells
            if (bool(vectors.misfit) or path[0] < solution["component_count"]) == is_kept
        ]
        if paths:
            cells, lines = ({path: each[path] for path in paths} for each in (vectors.cells, vectors.lines))
            claims[key] = vectors._replace(key=key, cells=cells, lines=lines)  # type: ignore[arg-type]
    return claims


class _Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.claims: dict[str, Claim] = {}
        self.unread: list[Unread] = []

    def read(self, lines: Sequence[Line]) -> Sheet:
        for line in with_boundaries_named(lines, self.names):
            if not line.sides:
                self._pass_over(line)
            elif any(line.sides):
                self._read(line)
        # `S_W = S_0 + S_1` is no answer, and no fault either if the value follows.
        unread = (each for each in self.unread if not (each.reason == "symbols" and each.step in self.claims))
        return Sheet(self.claims, tuple(unread))

    def _read(self, line: Line) -> None:
        targets = self._targets(line)
        if not targets:
            self._unknown(line)
            return
        if function := score_function(line, targets[0], self.names):
            self._place(line, [function[0]], [Entry(function[1])])
            return
        try:
            entries = entries_of(line, targets, self.names)
        except InputError as error:
            if targets[0].key == "predictions" and line.name[-1] in "0123456789" and not line.is_equation:
                self._pass_over(line)  # `Class 1: (6, 5), (8, 7)` is the question's data.
            elif not error.cause.endswith("is not a number"):
                detail = f"{error.cause}. {error.mend}".removesuffix(". ")
                self.unread.append(Unread(line.number, line.name, "value", targets[0].key, detail))
            elif line.is_equation:
                self.unread.append(Unread(line.number, line.name, "symbols", targets[0].key))
            else:
                self._pass_over(line)
            return
        if entries:
            self._place(line, targets, entries)

    def _targets(self, line: Line) -> list[Target]:
        """In `A = S_W^-1 S_B = ...` either name will do, and under `Class A:` a name needs no label."""
        has_powers = re.search(r"\^|²|\*\*|lambda.*lambda", line.name.replace("λ", "lambda"))
        if has_powers and "lambda" in squashed(line.name) and squashed(line.sides[-1]) == "0":
            return self.names.targets("char_poly")
        names = [line.name, *(side for side in line.sides[:-1] if re.match(r"[^\W\d]|\\", side))]
        targets = next(filter(None, map(self.names.targets, names)), [])
        if meant := matrix_meant(line, self.names):
            targets = self.names.targets(meant) + targets
        if (label := squashed(line.heading)) in self.names.labels and label:
            labelled = self.names.targets(f"{line.name}[{label}]")
            is_shared = squashed(line.name) not in ("mean", "z", "y", "projections")
            return targets + labelled if is_shared else labelled + targets
        return targets

    def _place(self, line: Line, targets: list[Target], entries: list[Entry]) -> None:
        plan = self.names.plan
        fits = [each for each in fits_of(targets, entries) if not each.is_guess or each.is_right(plan)]
        usual = [each for each in fits if not each.is_spare]
        fit = likeliest(usual, plan)
        if fit and not self._is_free(fit) and self._is_free(usual[0]):
            fit = usual[0]
        if (is_loose(line.name) or targets[0].is_guess) and (
            fit is None or is_something_else(line, fit, self.names)
        ):
            if squashed(line.name) in _GIVENS:
                self._pass_over(line)
            else:
                self.unread.append(Unread(line.number, line.name, "unknown", targets[0].key))
        elif fit is None:
            self._take_misfit(line, targets[0], entries[0].written)
        elif self._is_free(fit):
            self._take(line, fit)
        else:
            self._take_again(line, fit, [each for each in fits if self._is_free(each)])

    def _take_misfit(self, line: Line, target: Target, written: Written) -> None:
        if target.key in self.claims:
            self.unread.append(Unread(line.number, line.name, "twice", target.key))
            return
        cells: dict[Path, Cell] = {
            (i, j): cell for i, row in enumerate(written.rows) for j, cell in enumerate(row)
        }
        shape = (len(target.rows), len(target.rows[0]))
        self.claims[target.key] = Claim(
            target.key, cells, dict.fromkeys(cells, line), written.places, {}, written, shape
        )

    def _take_again(self, line: Line, fit: Fit, free: list[Fit]) -> None:
        """A name used twice may mean the next root, or the same direction at unit length."""
        earlier = {key: claim.values for key, claim in self.claims.items() if not claim.misfit}
        agrees = fit.is_near(lambda key: earlier.get(key, {}))
        if agrees and form_of(fit.key) == "directions":
            same = [each for each in free if each.paths == fit.paths]
            spare = next(
                (each for each in same if each.key != "unit_directions" or each.has_unit_length), None
            )
        elif fit.key == "eigenvalues" and not any(map(str.isdigit, line.name)) and not agrees:
            spare = next(iter(free), None)
        else:
            true = self.names.plan.true
            spare = (
                None if agrees else next((f for f in free if f.is_near(lambda key: true(key).cells)), None)
            )
        if spare:
            self._take(line, spare)
        else:
            self.unread.append(Unread(line.number, line.name, "repeat" if agrees else "twice", fit.key))

    def _is_free(self, fit: Fit) -> bool:
        taken = ((self.claims.get(key), path) for key, path in fit.cells)
        return not any(claim and (claim.misfit or path in claim.cells) for claim, path in taken)

    def _take(self, line: Line, fit: Fit) -> None:
        for key in dict.fromkeys(key for key, _ in fit.cells):
            old = self.claims.get(key) or Claim(key, {}, {}, 0, {})
            cells = {path: cell for (own, path), cell in fit.cells.items() if own == key}
            self.claims[key] = Claim(
                key,
                dict(sorted({**old.cells, **cells}.items())),
                {**old.lines, **dict.fromkeys(cells, line)},
                max(old.places, fit.entry.written.places),
                {**old.classes, **dict(zip(cells, fit.entry.classes, strict=False))},
                is_squared=fit.entry.is_squared,
            )

    def _unknown(self, line: Line) -> None:
        stem = squashed(line.name).rstrip("0123456789")
        is_given = stem in (*_GIVENS, *_ASIDES) or stem[1:] in self.names.labels or stem in self.names.labels
        is_working = re.search(r"^[-\d(]|[+*]| - |\^[Tt]", line.name)
        is_given = is_given or squashed(line.name) == "w0"  # Books differ on its sign and scale.
        if is_given or is_working or not line.is_equation or not any(map(str.isdigit, line.text)):
            self._pass_over(line)
        elif self.names.is_of_another_problem(line.name):
            self.unread.append(Unread(line.number, line.name, "absent"))
        else:
            self.unread.append(
                Unread(line.number, line.name, "unknown", nearest=nearest_names(line.name, self.names))
            )

    def _pass_over(self, line: Line) -> None:
        self.unread.append(Unread(line.number, " = ".join([line.name, *line.sides]), "prose"))
