"""Time and peak memory of training the default descriptor, on N-UCLA in ANYVIEW_DATA.

python benchmarks/relational_fit.py                  # views 1 and 2: 1,020 clips
python benchmarks/relational_fit.py --clips 40000    # perturbed copies, in 60 classes
"""

import resource
import time

import click
import numpy as np

import real_data
from anyview import Clip, Recognizer, datasets
from anyview.datasets import Sample

STYLES = 6


def perturbed(samples: list[Sample], count: int) -> list[Sample]:
    """Noisy copies. Each action is done in six styles, which are classes of their own."""
    random = np.random.default_rng(0)
    styles = random.normal(0, 0.05, (STYLES, 20, 3))
    copies = []
    for index in random.integers(len(samples), size=count):
        sample, style = samples[index], random.integers(STYLES)
        joints = sample.clip.joints + styles[style] + random.normal(0, 0.02, (20, 3))
        joints += random.normal(0, 0.01, joints.shape)
        clip = Clip(joints, sample.clip.layout, times=sample.clip.times)
        copies.append(sample._replace(clip=clip, label=f"{sample.label} {style}"))
    return copies


@click.command(help=__doc__)
@click.option("--clips", "count", type=int, help="Train on this many perturbed copies.")
@click.option("--descriptor", default="relational", show_default=True)
def main(count: int | None, descriptor: str) -> None:
    nucla = datasets.nucla(real_data.folder("nucla"))
    samples = [sample for sample in nucla if sample.camera != "3"]
    train = datasets.Dataset("train", perturbed(samples, count) if count else samples)
    model = Recognizer(descriptor)

    started, busy = time.perf_counter(), time.process_time()
    model.fit(train.clips, train.labels, groups=train.subjects)
    seconds, busy = time.perf_counter() - started, time.process_time() - busy

    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes.
    held_out = np.mean(model.held_out_predictions_ == np.array(train.labels))
    click.echo(
        f"{len(train)} clips, {len(model.classes_)} classes: {seconds:.1f} s, {busy:.1f} s of "
        f"processor time, {gigabytes:.2f} GB at the peak, {held_out:.1%} right on held-out subjects"
    )


if __name__ == "__main__":
    main()
