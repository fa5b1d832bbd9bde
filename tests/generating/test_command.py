from pathlib import Path


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}


def test_a_folder_of_ordinary_problem_files(run):
    result = run(
        "generate", "--count", "2", "--seed", "7", "--samples", "2,3", "--within", "pooled", "-o", "a/b"
    )
    assert result.stderr == f"2 problems in {Path('a/b')}, from seed 7.\n"
    assert sorted(contents("a/b")) == ["variant-001.toml", "variant-002.toml"]
    assert '"within": "pooled"' in run("solve", "a/b/variant-002.toml", "--format", "json").stdout


def test_one_problem_goes_to_standard_output_or_to_a_file(run):
    run("generate", "--seed", "7", "-o", "one.toml")
    assert run("generate", "--seed", "7").stdout == Path("one.toml").read_text("utf-8")
    assert "several problems need a folder" in run("generate", "--count", "2").stderr


def test_other_problems_are_never_replaced_unasked(run):
    run("generate", "--count", "2", "--seed", "1", "-o", "quiz")
    before = contents("quiz")
    result = run("generate", "--count", "3", "--seed", "2", "-o", "quiz")
    assert (result.exit_code, contents("quiz")) == (2, before)
    assert "--force" in result.stderr
    result = run("generate", "--seed", "2", "-o", "quiz", "--force")
    assert contents("quiz")["variant-001.toml"] != before["variant-001.toml"]
    assert "holds other problem files too: variant-002.toml" in result.stderr


def test_a_roster_can_grow_in_place(run):
    Path("names.txt").write_text("Ada Lovelace\n")
    run("generate", "--roster", "names.txt", "--seed", "1", "-o", "quiz")
    before = contents("quiz")
    Path("names.txt").write_text("Ada Lovelace\nRonald Fisher\n")
    assert run("generate", "--roster", "names.txt", "--seed", "1", "-o", "quiz").exit_code == 0
    assert contents("quiz").items() > before.items()


def test_a_failed_run_leaves_no_folder(run):
    assert run("generate", "--samples", "2", "--features", "4", "-o", "quiz").exit_code == 2
    assert not Path("quiz").exists()
