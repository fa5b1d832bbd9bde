import pytest
from click.testing import CliRunner

from lda_steps.cli import program


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `lda-steps` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, **options: CliRunner().invoke(program, words, catch_exceptions=False, **options)
