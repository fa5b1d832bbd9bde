"""A report as a document, and as JSON."""

from typing import Any

from lda_steps.checking.report import Mark, Report
from lda_steps.exact import Rational
from lda_steps.output import Output
from lda_steps.rendering import Rendered, render
from lda_steps.rendering.results import FORMAT_VERSION, json_text, settings_record


def render_report(report: Report, output: Output, withhold: bool) -> Rendered:
    if output.format == "json":
        return Rendered(json_text(report_record(report)))
    return render("check/report.jinja", {"report": report, "withhold": withhold}, output)


def report_record(report: Report) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "settings": settings_record(report.solution),
        "recognized": list(report.recognized),
        "first_wrong": report.first_wrong,
        "another_problem": report.is_for_another_problem,
        "score": _number(report.score),
        "out_of": _number(report.out_of),
        "marks": [_mark_record(mark) for mark in report.marks],
        "parts": {name: [_number(part.earned), _number(part.worth)] for name, part in report.parts.items()},
        "passed_over": [each.line for each in report.passed_over],
    }


def _mark_record(mark: Mark) -> dict[str, Any]:
    record = {
        "step": mark.step,
        "verdict": mark.verdict,
        "mistake": mark.mistake,
        "cells": list(map(list, mark.cells)),
    }
    record |= {name: value for name in ("made_in", "follows") if (value := getattr(mark, name))}
    if unread := mark.unread:
        record |= {
            "line": unread.line,
            "name": unread.name,
            "reason": unread.reason,
            "nearest": list(unread.nearest),
        }
    return record


def _number(value: Rational) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), 4)
