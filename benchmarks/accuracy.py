"""Accuracy of the default descriptor beside aeon's MiniRocket, on the data sets in ANYVIEW_DATA.

python benchmarks/accuracy.py table
python benchmarks/accuracy.py clips-per-class

The figure is the share of clips whose closest label is true. MiniRocket needs the `benchmarks`
extra, and gets each frame turned to face front, resampled to 32 frames. If each clip is turned only
once, it gains about three points on MSR Action3D and loses one on N-UCLA's views 1 and 2.
"""

import warnings
from collections.abc import Iterator
from dataclasses import replace

import click
import numpy as np

import real_data
from anyview import Clip, Recognizer, datasets
from anyview.datasets import Dataset
from anyview.evaluation import evaluate, make_folds
from anyview.pose.inputs import each_clip


def minirocket(**settings):
    from peers import MiniRocket  # Only this method needs aeon.

    return MiniRocket(**settings)


METHODS = {"relational": Recognizer, "MiniRocket": minirocket}
CLIPS_PER_CLASS = (1, 2, 5, 10, 20)

seeds_option = click.option("--seeds", default=5, show_default=True)
methods_option = click.option(
    "--method", "methods", type=click.Choice(list(METHODS)), multiple=True, default=list(METHODS)
)


def msr_odd_subjects() -> Dataset:
    dataset = datasets.msr_action3d(real_data.folder("msraction3d"))
    return replace(dataset, splits=[frozenset(s for s in dataset.subjects if int(s) % 2)])


def ixmas_poses() -> Dataset:
    """Both methods get the same poses. A video without any stays a path, and counts as wrong."""
    dataset = datasets.ixmas(real_data.folder("ixmas"))
    samples = [
        sample._replace(clip=clip) if isinstance(clip, Clip) else sample
        for sample, clip in zip(dataset, each_clip(dataset.clips), strict=True)
    ]
    return replace(dataset, samples=samples)


def accuracies(method: str, seeds: int, sets: dict[str, Dataset]) -> Iterator[tuple[str, list]]:
    def run(name: str, protocol: str) -> list:
        models = (METHODS[method](n_jobs=1, random_state=seed) for seed in range(seeds))
        return [evaluate(sets[name], model, protocol) for model in models]

    reports = run("nucla", "cross-view")
    for column in reports[0].columns:
        yield f"N-UCLA {column}", [report.columns[column].accuracy for report in reports]
    yield "N-UCLA, mean of three views", [report.mean_accuracy for report in reports]
    yield "UTKinect, ten splits", [r.mean_accuracy for r in run("utkinect", "cross-subject")]
    yield "MSR Action3D, odd subjects", [r.mean_accuracy for r in run("msr", "cross-subject")]
    yield "IXMAS", [r.pooled_accuracy for r in run("ixmas", "cross-subject-view")]


def few_clip_accuracy(dataset: Dataset, protocol: str, method: str, each: int, seed: int) -> float:
    """Trains on `each` random clips of every class, and tests on the fold's whole test side."""
    clips, labels, subjects = dataset.clips, np.array(dataset.labels), np.array(dataset.subjects)
    random = np.random.default_rng(seed)
    shares = []
    for fold in make_folds(dataset, protocol):
        pool, test = random.permutation(np.flatnonzero(fold.train)), np.flatnonzero(fold.test)
        train = np.concatenate([pool[labels[pool] == label][:each] for label in np.unique(labels)])
        model = METHODS[method](n_jobs=1, random_state=seed)
        model.fit([clips[i] for i in train], labels[train], groups=subjects[train])
        shares.append(np.mean(model.predict([clips[i] for i in test]) == labels[test]))
    return float(np.mean(shares))


def summary(shares: list[float]) -> str:
    return f"{100 * np.mean(shares):5.1f} ± {100 * np.std(shares):.1f}"


@click.group(help=__doc__)
def main() -> None:
    warnings.filterwarnings("ignore", "only one clip")


@main.command()
@seeds_option
@methods_option
def table(seeds: int, methods: tuple[str, ...]) -> None:
    """Each data set's protocol: the mean and standard deviation over the seeds."""
    sets = {
        "nucla": datasets.nucla(real_data.folder("nucla")),
        "utkinect": datasets.utkinect(real_data.folder("utkinect")),
        "msr": msr_odd_subjects(),
        "ixmas": ixmas_poses(),
    }
    for method in methods:
        for name, shares in accuracies(method, seeds, sets):
            click.echo(f"{method:12}{name:30}{summary(shares)}")


@main.command()
@seeds_option
@methods_option
def clips_per_class(seeds: int, methods: tuple[str, ...]) -> None:
    """Accuracy against the number of training clips, on development data."""
    nucla = datasets.nucla(real_data.folder("nucla"))
    two_views = replace(nucla, samples=[sample for sample in nucla if sample.camera != "3"])
    cases = [
        ("N-UCLA, views 1 and 2", two_views, "cross-view", CLIPS_PER_CLASS),
        # Its training subjects have at most 15 clips of a class.
        ("MSR Action3D", msr_odd_subjects(), "cross-subject", CLIPS_PER_CLASS[:-1]),
    ]
    for name, dataset, protocol, sizes in cases:
        for method in methods:
            for each in sizes:
                shares = [
                    few_clip_accuracy(dataset, protocol, method, each, seed)
                    for seed in range(seeds)
                ]
                click.echo(f"{method:12}{name:24}{each:3} clips  {summary(shares)}")


if __name__ == "__main__":
    main()
