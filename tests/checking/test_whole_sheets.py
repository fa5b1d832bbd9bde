"""Whole answer sheets, each standing for a kind. Their verdicts are model-labelled."""

import json
from pathlib import Path

import pytest

import lda_steps

SHEETS = json.loads(Path(__file__).with_name("sheets.json").read_text("utf-8"))


@pytest.mark.parametrize("case", SHEETS, ids=lambda case: case["id"])
def test_sheet(case):
    report = lda_steps.check(case["problem"], case["answers"])
    assert report.verdicts == case["verdicts"]
    assert case.get("settings", {}).items() <= report["settings"].items()
    assert (
        case.get("named", {}).items() <= {mark["step"]: mark["mistake"] for mark in report["marks"]}.items()
    )
