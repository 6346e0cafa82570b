from itertools import combinations

import numpy as np

from oracles import ksc

CELLS, STEPS = 32, 16
PARENTS = [0, 0, 1, 1, 3, 4, 0, 6, 7, 1, 9, 10, 0, 12, 13]
OTHER_SIDE = [0, 1, 2, *range(9, 15), *range(3, 9)]
TORSO = {0, 1, 3, 6, 9, 12}
LOOSE = [(a, b) for a, b in combinations(range(15), 2) if PARENTS[b] != a and {a, b} - TORSO]
GRAVITY = {None: np.zeros(3), "y": np.array([0.0, 1, 0]), "z": np.array([0.0, 0, 1])}


def length(vectors):
    return np.linalg.norm(vectors, axis=-1)


def interpolate(at, times, values):
    return np.apply_along_axis(lambda column: np.interp(at, times, column), 0, values)


def cell_means(points, times):
    if len(times) == 1:
        return np.repeat(points, CELLS, axis=0)
    edges = np.linspace(times[0], times[-1], CELLS + 1)
    knots = np.union1d(times, edges)
    values = interpolate(knots, times, points)
    areas = np.diff(knots)[:, None, None] * (values[1:] + values[:-1]) / 2
    return np.add.reduceat(areas, np.searchsorted(knots, edges[:-1])) / (edges[1] - edges[0])


def step_lengths(points):
    return length(np.diff(points, axis=0).reshape(len(points) - 1, -1))


def change(values):
    return np.diff(values, axis=0, prepend=values[:1]) + np.diff(values, axis=0, append=values[-1:])


def direction(vectors, least=1e-3):
    return vectors / (length(vectors)[..., None] + least)


def in_axes(vectors, up, left, least=1e-3):
    """`vectors` is steps x n x 3. The axes are one, or one for each step."""
    y = direction(up)
    x = direction(left - y * np.vecdot(left, y)[..., None], least)
    return vectors @ np.stack(np.broadcast_arrays(x, y, np.cross(x, y)), axis=-1)


def channels(points, gravity, roams):
    """Steps x channels, for landmarks in any position and unit."""
    points = points * 8 / length(points - points[:, PARENTS]).sum(axis=1).mean()
    pose, travel = points - points[:, :1], points[:, 0] - points[:, 0].mean(axis=0)
    left = pose[:, [3, 6]].sum(axis=1) - pose[:, [9, 12]].sum(axis=1)
    usual_left = np.linspace(1.5, 0.5, STEPS) @ left / STEPS
    stature = pose[:, 1] - pose[:, 8] - pose[:, 14]
    straightness, along = length(stature) ** 8, direction(stature)
    plumb = straightness * (along @ gravity - 0.6).clip(0) @ along / straightness.sum()
    up = direction(gravity + 8 * plumb + 1e-3 * direction(straightness @ stature, 0), 0)

    bones = direction(pose - pose[:, PARENTS])[:, 1:]
    directions = in_axes(bones, stature.mean(axis=0), usual_left)
    distances = length(np.diff(pose[:, LOOSE], axis=2))
    velocity = change(pose)[:, 1:]
    turned = in_axes(velocity, stature.mean(axis=0), usual_left)
    energy = (turned**2).mean(axis=(1, 2), keepdims=True)
    levels = (pose + travel[:, None]) @ up
    rises = levels - levels.mean(axis=0)
    level = travel - np.outer(travel @ up, up)
    families = [
        directions,
        directions - directions.mean(axis=0),
        in_axes(bones, up, usual_left, 0.1),
        distances,
        change(distances),
        in_axes(velocity, stature.mean(axis=0), left),
        turned / (np.sqrt(energy.mean()) + 0.1),
        turned / (np.sqrt(energy) + 0.1),
        levels - levels.min(axis=1, keepdims=True),
        direction(np.cross(left, pose[:, 1])) @ up,
        bones @ up,
        rises / (np.sqrt(np.mean(rises**2)) + 0.1),
        *([length(change(level)), length(level) / 2] if roams else []),
    ]
    return np.concatenate([family.reshape(STEPS, -1) for family in families], axis=1)


def pooled(values, state):
    weights = state["unit_weights"].astype(float)
    units = np.einsum("tgi,giu->tgu", values[:, state["unit_inputs"]], weights[:, :-1])
    units = (units + weights[:, -1]).reshape(STEPS, -1, 2, 8)
    active = units.clip(0)
    lateness = (np.arange(STEPS) + 0.5)[:, None, None, None] / STEPS
    other_so_far = np.maximum.accumulate(active[:, :, ::-1])
    single = [
        np.minimum(active[1:], other_so_far[:-1]).max(axis=0),
        (units.min(axis=0) + 2).clip(0),
        2 * (active * (1 - lateness)).mean(axis=0),
        2 * (active * lateness).mean(axis=0),
    ]
    both = active.min(axis=2)
    pools = [np.stack(single, axis=2).reshape(len(both[0]), -1), 3 * both.mean(0), both.max(0)]
    return np.sqrt(np.concatenate(pools, axis=1)).ravel()


def without_idle_ends(body, times):
    poses = (body - body[:, :1]).reshape(len(body), -1)

    def idle_frames(poses):
        squares = length(poses[1:] - poses[0]) ** 2
        return np.argmax(np.r_[squares - squares.min() > 0.2**2 * np.ptp(squares), True])

    if len(body) < 2:
        return body, times
    first, last = idle_frames(poses), len(body) - 1 - idle_frames(poses[::-1])
    margin = 1.001 * 0.25 * (times[last] - times[first])
    kept = (times >= times[first] - margin) & (times <= times[last] + margin) | (first >= last)
    return body[kept], times[kept]


def features(clip, state):
    """For a clip of one repetition."""
    body, times = without_idle_ends(ksc.body_joints(clip.joints, clip.layout), clip.times)
    points = body[:, state["landmarks"]].mean(axis=2)
    ticks = np.arange(CELLS, dtype=float)
    cells = ksc.smooth(cell_means(points, times), ticks, 0.7)
    moved = np.r_[0, np.cumsum(step_lengths(cells - cells[:, :1]))]
    progress = ticks / ticks[-1] + (moved / moved[-1] if moved[-1] > 1e-9 else ticks / ticks[-1])
    steps = interpolate(np.linspace(0, 2, STEPS), progress, cells)

    roams = len(state["channels.outputs"]) > 2 * channels(steps, GRAVITY[None], False).shape[1]
    images = steps, steps[:, OTHER_SIDE] * [-1, 1, 1]
    own, mirrored = (pooled(channels(it, GRAVITY[clip.up], roams), state) for it in images)
    even, odd = np.array([own + mirrored, own - mirrored]) / length(own + mirrored)

    unit = length(steps - steps[:, PARENTS]).sum(axis=1).mean() / 8
    seconds, moves = np.ptp(times) + 0.01, step_lengths(cells)
    speed = (moves**2).sum() / (moves.sum() + 1e-30) / unit * CELLS / seconds + 0.01
    limits = state["pace_limits"]
    paces = np.log([speed, seconds, 1]).clip(*limits) - limits.mean(axis=0)
    paced = np.outer(paces, even[: 80 * state["paced_pairs"]])
    return np.concatenate([even, odd[: 80 * state["sided_pairs"]], paced.ravel()])
