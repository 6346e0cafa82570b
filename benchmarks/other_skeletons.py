"""What it costs to bring skeletons in other axes, without depth, or in another layout.

python benchmarks/other_skeletons.py handedness
python benchmarks/other_skeletons.py flat
python benchmarks/other_skeletons.py layouts
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

import real_data
from anyview import Clip, Recognizer, datasets, mannequin
from anyview.evaluation import make_folds
from anyview.layouts import BODIES
from anyview.pose.inputs import as_clips

KINECT_FOCAL_LENGTH, KINECT_CENTRE = 525, (320, 240)


def negated(clip, axis):
    joints = clip.joints.copy()
    joints[..., axis] *= -1
    return Clip(joints, clip.layout, times=clip.times, up="-y" if axis == 1 else "y")


def in_pixels(clip):
    """As the Kinect's own camera sees it. A lost joint has no depth, and becomes NaN."""
    with np.errstate(invalid="ignore"):
        rays = clip.joints[..., :2] / clip.joints[..., 2:]
    return Clip(KINECT_CENTRE - KINECT_FOCAL_LENGTH * rays, clip.layout, times=clip.times)


def accuracies(dataset, folds, for_training, *for_testing):
    """Percent right for each way to change the test clips, as the mean of the folds."""
    clips, labels = np.array(as_clips(dataset.clips)), np.array(dataset.labels)
    shares = []
    for fold in folds:
        training, people = map(for_training, clips[fold.train]), np.array(dataset.subjects)
        model = Recognizer().fit(training, labels[fold.train], people[fold.train])
        test, truth = clips[fold.test], labels[fold.test]
        shares.append([model.score(map(change, test), truth) for change in for_testing])
    return 100 * np.mean(shares, axis=0)


def unchanged(clip):
    return clip


def nucla_view_3():
    dataset = datasets.nucla(real_data.folder("nucla"))
    return dataset, make_folds(dataset, "cross-view")[:1]


@click.group(help=__doc__)
def main():
    pass


@main.command()
def handedness():
    """N-UCLA's view 3 with one axis of the test clips negated."""
    changes = [lambda clip, axis=axis: negated(clip, axis) for axis in range(3)]
    shares = accuracies(*nucla_view_3(), unchanged, unchanged, *changes)
    for name, share in zip(("as given", "-x", "-y", "-z"), shares, strict=True):
        click.echo(f"{name:10}{share:5.1f}")


@main.command()
def flat():
    """Training and testing on skeletons that are projected to pixels."""
    utkinect = datasets.utkinect(real_data.folder("utkinect"))
    msr = datasets.msr_action3d(real_data.folder("msraction3d"))
    msr = replace(msr, splits=[frozenset(it for it in msr.subjects if int(it) % 2)])
    cases = {
        "N-UCLA, view 3": nucla_view_3(),
        "UTKinect, ten splits": (utkinect, make_folds(utkinect, "cross-subject")),
        "MSR Action3D, odd subjects": (msr, make_folds(msr, "cross-subject")),
    }
    for name, case in cases.items():
        (solid,), (pixels,) = (accuracies(*case, it, it) for it in (unchanged, in_pixels))
        click.echo(f"{name:30}3D {solid:5.1f}   2D {pixels:5.1f}")


@main.command()
def layouts():
    """Models of six mannequins' true skeletons, on videos of four others."""

    def filmed(people, folder):
        takes = [(action, person) for action in mannequin.ACTIONS for person in people]
        paths = [Path(folder, f"{action}{person}.mp4") for action, person in takes]
        for (action, person), path in zip(takes, paths, strict=True):
            mannequin.perform(action, person).write_video(path, heading=30 * (person % 4) - 45)
        return as_clips(paths), [action for action, _ in takes]

    with tempfile.TemporaryDirectory() as folder:
        training = {"videos": filmed(range(6), folder)}
        clips, labels = filmed(range(20, 24), folder)
    training |= {layout: mannequin.labelled_clips(6, layout=layout) for layout in BODIES}
    for name, examples in training.items():
        model = Recognizer().fit(*examples)
        right = np.mean([model.recognize(c).label == y for c, y in zip(clips, labels, strict=True)])
        click.echo(f"{name:14}closest {model.score(clips, labels):4.0%}   right {right:4.0%}")


if __name__ == "__main__":
    main()
