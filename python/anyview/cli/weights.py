from pathlib import Path

import click

from anyview._support.atomic import atomic_path
from anyview.cli import options
from anyview.cli.console import say
from anyview.cli.output_kinds import Kind
from anyview.cli.outputs import check_output
from anyview.pose.networks.weights import weights_file

_MAGIC = b"ANYVIEWW"


def _is_weights_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


@click.command()
@click.option("-o", "--output", type=options.OUTPUT, required=True, help="The file to write.")
@options.force
def weights(output: Path, force: bool) -> None:
    """Write the pose networks to one file, for a C++ program.

    The file holds the networks for bodies and for hands, and serves on every processor. C++ loads
    it with anyview::PoseNetworks::load.
    """
    check_output(output, Kind("a weights file", (), _is_weights_file), (), force)
    content = weights_file()
    with atomic_path(output) as temporary:
        temporary.write_bytes(content)
    say(f"Wrote {output} ({len(content) / 1e6:.0f} MB)")
