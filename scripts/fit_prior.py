"""Fits the prior that ships in the package, on the CMU Graphics Lab's motion capture.

    python scripts/fit_prior.py FOLDER

FOLDER has one `subject_*.npz` for each subject, with one array for each trial: millimetres,
(frames, 20, 3) in the order of `kinect20`, y up, at 12 frames a second. Every sixth subject is left
out, for measuring.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.fft import dct
from scipy.interpolate import make_interp_spline
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from anyview import stages
from anyview.layouts import BUILT_IN
from anyview.layouts.landmarks import LIMBS, NECK, PARENTS, landmarks_of
from anyview.training.prior.statistics import FILE, FRAMES, TERMS, axes_from, torso_axes, unit

FPS = 12
WINDOWS, SHORTEST, LONGEST = 30_000, 1, 4
KINDS, RANK = 40, 32


def subjects(folder, held_out=False):
    """Each subject's trials."""
    files = sorted(Path(folder).glob("subject_*.npz"))
    kept = [path for index, path in enumerate(files) if (index % 6 == 5) == held_out]
    return [[trial / np.float32(1000) for trial in np.load(path).values()] for path in kept]


def columns_of(trials):
    """Each trial of one subject as frames x vectors x 3: hips, torso's left and up, and bones."""
    marks = landmarks_of(BUILT_IN["kinect20"])
    points = stages.body_joints(np.concatenate(trials), "kinect20")[:, marks].mean(axis=2)
    axes = torso_axes(points)
    bones = (points - points[:, PARENTS]) @ axes.mT
    directions = unit(bones)
    core = np.setdiff1d(range(len(PARENTS)), LIMBS)
    directions[:, core] -= np.median(directions[:, core], axis=0)
    hips = points[:, :1] / np.median(bones[:, NECK, 1])
    columns = np.concatenate([hips, axes[:, :2], directions], axis=1)
    return np.split(columns, np.cumsum([len(trial) for trial in trials])[:-1])


def random_window(trial, random):
    """A stretch of the trial as one row, turned so that it starts facing forward."""
    seconds = min(SHORTEST * (LONGEST / SHORTEST) ** random.random(), (len(trial) - 1) / FPS)
    first = random.uniform(0, len(trial) - 1 - seconds * FPS)
    at = first + np.linspace(0, seconds * FPS, FRAMES)
    frames = make_interp_spline(np.arange(len(trial)), trial, k=1)(at)
    frames[:, 0] -= frames[0, 0]
    frames[:, :3] = frames[:, :3] @ axes_from(frames[0, 1], np.array([0.0, 1, 0])).T
    terms = dct(frames.reshape(FRAMES, -1), axis=0, norm="forward")[:TERMS]
    return np.r_[np.log(seconds), terms.ravel()]


def main(folder):
    random = np.random.default_rng(0)
    trials, odds = [], []
    for subject in subjects(folder):
        usable = [trial for trial in columns_of(subject) if len(trial) > SHORTEST * FPS]
        lengths = np.array([len(trial) for trial in usable])
        trials += usable
        # A subject with many recordings counts for more, but not in proportion.
        odds += list(lengths / np.sqrt(lengths.sum()))
    drawn = random.choice(len(trials), WINDOWS, p=odds / np.sum(odds))
    rows = np.array([random_window(trials[index], random) for index in drawn], np.float32)
    kinds = KMeans(KINDS, random_state=0).fit_predict(rows)
    members = [rows[kinds == kind] for kind in range(KINDS) if np.sum(kinds == kind) > RANK]
    fitted = [PCA(RANK, random_state=0).fit(own) for own in members]
    directions = [pca.components_ * np.sqrt(pca.explained_variance_)[:, None] for pca in fitted]
    np.savez(
        FILE,
        shares=np.array([len(own) / len(rows) for own in members], np.float32),
        means=np.array([pca.mean_ for pca in fitted], np.float16),
        directions=np.array(directions, np.float16),
    )
    print(f"Wrote {FILE}: {FILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
