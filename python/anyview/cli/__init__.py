"""The ``anyview`` command. Each subcommand is a module here, imported only when it is needed."""

import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from anyview._support.errors import InputError
from anyview._support.text import printable
from anyview._support.urls import hide_secrets
from anyview.cli import console
from anyview.cli.console import INTERRUPTED, note
from anyview.cli.signals import tidy_stop

_COMMANDS = (
    "demo",
    "count",
    "train",
    "predict",
    "explain",
    "evaluate",
    "pose",
    "watch",
    "weights",
    "bench",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        with tidy_stop(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            try:
                return super().invoke(ctx)
            except BrokenPipeError:
                raise  # Click ends quietly when a reader such as `head` has had enough.
            except click.UsageError as error:
                lines = hide_secrets(error.format_message()).split("\n")
                raise click.UsageError("\n".join(map(printable, lines)), error.ctx) from None
            except (InputError, OSError, ImportError, MemoryError) as error:
                raise click.ClickException(printable(console.explain(error))) from None
            except KeyboardInterrupt:
                note("Interrupted.")
                ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="anyview", prog_name="anyview")
def main() -> None:
    """Learn actions from a few labelled videos, and recognise them from other camera angles."""
