"""How a run ends when it cannot finish: one message or none, and never a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from lda_steps.errors import InputError

INTERRUPTED = 130  # What a shell reports for Ctrl-C and for a closed pipe.
PIPE_CLOSED = 141


def visible(text: str) -> str:
    """The text on one line, with each control code spelled out so that the terminal does not obey it."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


class _Refusal(click.ClickException):
    exit_code = 2


class Program(click.Group):
    """A group of commands whose failures all end in the same way."""

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with _ending_plainly():
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_plainly():
            return super().invoke(ctx)


@contextmanager
def _ending_plainly() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _Refusal(visible(str(error))) from None
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "lda-steps"
        raise _Refusal(f"{visible(error.format_message())} See '{command} --help'.") from None
    except (KeyboardInterrupt, click.Abort):
        raise click.exceptions.Exit(INTERRUPTED) from None
    except BrokenPipeError:
        _abandon_standard_output()
        raise click.exceptions.Exit(PIPE_CLOSED) from None


def _abandon_standard_output() -> None:
    """Python flushes standard output as it exits, and would report the closed pipe then."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
