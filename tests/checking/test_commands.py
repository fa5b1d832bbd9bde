import json

import pytest
from click.testing import CliRunner

from lda_steps.cli import program

SLIP = "mu_0 = (2, 1.5)\nS_W^-1 = [2.5 -1; -1 4]\nM = [40 36; 65 58.5]\nw = (8, 13)\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda words, text="": CliRunner().invoke(
        program, words.split(), input=text, catch_exceptions=False
    )


def flat(result):
    return " ".join(result.output.replace("┃", "").split())


@pytest.mark.parametrize(("sheet", "status"), [("w = (8, 13)", 0), (SLIP, 1), ("w = (8,", 1), ("", 2)])
def test_the_exit_status(run, sheet, status):
    assert run("check --example quiz -", sheet).exit_code == status


def test_json(run):
    record = json.loads(run("check --example quiz - --format json", SLIP).stdout)
    assert (record["first_wrong"], record["score"], record["out_of"]) == ("S_W_inv", 3, 4)
    assert record["settings"]["within"] == "scatter"
    assert record["marks"][1] == {
        "step": "S_W_inv",
        "verdict": "wrong",
        "mistake": "forgot-determinant",
        "cells": [[1, 1], [1, 2], [2, 1], [2, 2]],
        "made_in": "S_W_inv",
    }


def test_the_slip_is_shown_beside_the_right_value_with_its_arithmetic(run):
    text = flat(run("check --example quiz -", "S_0 = [2 -1; -1 0.75]"))
    assert "row 2, column 2 0.75 0.5" in text
    assert "0.5·0.5 + (−0.5)·(−0.5) = 0.5" in text


def test_right_values_can_be_withheld(run):
    sheet = "S_B = [25 22.5; 22.5 20.52]\nlambda = 3\nw = (1, 5)\nz = 1\nclass = 0"
    for secret in ("20.25", "10.125"):
        assert secret in run("check --example quiz -", sheet).output
        assert secret not in run("check --example quiz - --withhold", sheet).output
    assert "Look again at row 2, column 2" in flat(run("check --example quiz - --withhold", sheet))


def test_the_convention_is_stated_with_what_the_default_gives(run):
    text = flat(run("check --example quiz -", "S_W = [1 0.25; 0.25 0.625]"))
    assert "--within pooled-mle" in text
    assert "⎡4 1 ⎤ ⎣1 2.5⎦" in text


def test_drift_is_pointed_out(run):
    assert "rounding has moved it by about 2%" in flat(run("check --example quiz -", "w = (1, 1.58)"))


@pytest.mark.parametrize("suffix", ["md", "tex", "html", "pdf"])
def test_every_format_keeps_the_students_text_as_text(run, tmp_path, suffix):
    sheet = SLIP + "<b>\\input{x} = 3\nz = <b>\\input{x}, 2\n"
    assert run(f"check --example quiz - -o report.{suffix}", sheet).exit_code == 1
    content = (tmp_path / f"report.{suffix}").read_bytes()
    assert suffix == "pdf" or b"not divided by the determinant" in b" ".join(content.split())
    assert {"tex": b"\\input{x}", "html": b"<b>"}.get(suffix, b"Traceback") not in content


def test_the_answers_are_never_overwritten(run, tmp_path):
    (tmp_path / "mine.txt").write_text(SLIP)
    assert run("check --example quiz mine.txt -o mine.txt").exit_code == 2
    assert (tmp_path / "mine.txt").read_text() == SLIP


def test_practice_from_start_to_finish(run):
    replies = [
        *("2, 1.5", "hint", "hint", "(7, 6)", "[4 1", "1 2.5]", "45.25", "nonsense(", "", "show"),
        *("10.94", "(8, 13)", "hint", "hint", "34 37 113 155", "1"),
    ]
    result = run("practice --example quiz", "\n".join(replies) + "\n")
    text = flat(result)
    assert result.exit_code == 0
    assert "μᵢ = (1/nᵢ) ∑ x" in text
    assert "⎡6⎤ + ⎡8⎤" in text
    assert "This is the inner product" in text
    assert "1·8 + 2·13" in text
    assert "You answered 7 of 8, 5 of them at the first try and with no hint." in text


def test_practice_follows_a_slip_that_was_skipped(run):
    text = flat(run("practice --example quiz --ask S_W,det_S_W", "[4 1; 1 3]\nskip\n11\n"))
    assert "That follows from your within-class matrix" in text


def test_practice_on_a_new_problem_ends_with_its_input(run):
    result = run("practice --seed 3", "hint\nhint\nshow\n" * 3)
    assert result.exit_code == 0
    assert "--seed 3" in result.stderr
    assert "not answered" in result.stdout
