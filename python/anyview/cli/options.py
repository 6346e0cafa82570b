"""Options that several commands share."""

from pathlib import Path

import click

from anyview.datasets import READERS

EXISTING = click.Path(exists=True, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)
POSITIVE = click.FloatRange(0, 1e6, min_open=True)

model = click.argument("model_path", metavar="MODEL", type=EXISTING)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
descriptor = click.option(
    "--descriptor",
    type=click.Choice(["relational", "ksc", "larp"]),
    help="How movements are described.  [default: relational]",
)
dataset = click.option(
    "--dataset",
    "kind",
    type=click.Choice(list(READERS)),
    help="How to read DATA, where that cannot be told from the files directly in it.",
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Cores to use.  [default: all usable ones]"
)
device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    show_default=True,
    help="Where the pose network runs.",
)
threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Call a movement unknown below this score.  [default: the model's]",
)
cache = click.option("--cache/--no-cache", default=True, help="Reuse poses estimated before.")
fps = click.option(
    "--fps",
    type=POSITIVE,
    help="The rate at which it was recorded: for skeleton files without a clock, folders of "
    "frames (else 30) and slow-motion video.",
)
pairs = click.option("--pairs", is_flag=True, help="Learn what two people in a video do together.")
hands = click.option("--hands", is_flag=True, help="Follow the fingers in a video too.")
field_of_view = click.option(
    "--field-of-view",
    type=click.FloatRange(1, 170),
    help="The camera's, in degrees across the longer side, for actions between two people.  "
    "[default: the model's, or 60]",
)
force = click.option("--force", is_flag=True, help="Replace files that cannot be made again.")
max_people = click.option(
    "--max-people",
    type=click.IntRange(1),
    default=4,
    show_default=True,
    help="The most people to follow at once in each source that is watched.",
)
timeout = click.option(
    "--timeout",
    type=POSITIVE,
    help="Give up on a live source after this many seconds without a frame.  "
    "[default: 10, but a network stream is reconnected for ever]",
)
certificates = click.option(
    "--certificate",
    "certificates",
    type=EXISTING,
    multiple=True,
    help="A camera's own TLS certificate, or its issuer's, to trust as well. Repeatable.",
)
