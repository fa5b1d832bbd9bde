"""What the write-up points out. Each is computed from the result."""

from collections.abc import Callable, Mapping

from lda_steps.methods.directions import repeated_eigenvalues
from lda_steps.methods.nearest_mean import with_whitened_directions
from lda_steps.methods.projections import overlapping_pairs
from lda_steps.methods.solution import Solution

_TESTS: Mapping[str, Callable[[Solution], object]] = {
    "singular_within": lambda solution: not solution["det_S_W"],
    "redundant_feature": lambda solution: "S_W_kept" in solution,
    "equal_means": lambda solution: not solution["useful_count"],
    "repeated_eigenvalue": repeated_eigenvalues,
    "tie": lambda solution: solution.setup.points and any(len(each) > 1 for each in solution["predictions"]),
    "overlap": overlapping_pairs,
    "scaling_changes_class": with_whitened_directions,
}


def findings(solution: Solution) -> tuple[str, ...]:
    return tuple(name for name, applies in _TESTS.items() if applies(solution))
