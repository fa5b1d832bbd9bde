"""A small seeded run of the benchmark, whose students work in NumPy."""

import pytest

from benchmarks import students


@pytest.mark.parametrize(
    ("kind", "count", "most_missed"),
    [(students.rounder, 60, 0), (students.slipper, 25, 1), (students.mistaken, 50, 2)],
)
def test_simulated_students(kind, count, most_missed):
    missed = [case for case in students.cases(kind, count, seed=0) if not students.is_marked_rightly(case)]
    assert len(missed) <= most_missed, missed
