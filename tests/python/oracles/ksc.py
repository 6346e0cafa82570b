from itertools import pairwise

import numpy as np
from scipy.interpolate import CubicSpline


def body_joints(joints, layout):
    derived = {"hip_centre": layout.torso[:2], "shoulder_centre": layout.torso[2:]}
    sources = [
        (name, name) if name in layout.names else derived[name] for name in layout.body_names
    ]
    index = [[layout.names.index(name) for name in pair] for pair in sources]
    return np.asarray(joints, float)[:, index].mean(axis=2)


def parents(layout):
    names = layout.body_names
    return [names.index(layout.parents.get(name, "hip_centre")) for name in names]


def torso(body, layout):
    """Left hip, right hip, left shoulder and right shoulder."""
    names = layout.body_names
    return (body[..., names.index(name), :] for name in layout.torso)


def bridge_gaps(joints, times, max_gap):
    out = np.array(joints, float)
    out[(out == 0).all(axis=(1, 2))] = np.nan
    for path in out.swapaxes(0, 1):
        seen = np.flatnonzero(~np.isnan(path).any(axis=1))
        for before, after in pairwise(seen):
            if times[after] - times[before] <= max_gap:
                ends, between = [before, after], slice(before + 1, after)
                for axis in range(3):
                    path[between, axis] = np.interp(times[between], times[ends], path[ends, axis])
    return out


def smooth(values, times, seconds):
    offsets = (times[:, None] - times) / (3 * seconds)
    weights = np.clip(1 - offsets**2, 0, None) ** 3
    return np.tensordot(weights / weights.sum(axis=1, keepdims=True), values, 1)


def unit(vectors):
    return vectors / np.sqrt((vectors**2).sum(axis=-1, keepdims=True) + 1e-36)


def normalise(body, layout, lengths):
    tree = parents(layout)
    bones = unit(body - body[:, tree]) * np.asarray(lengths)[:, None]
    out = np.zeros_like(bones)
    for joint in range(1, len(tree)):
        out[:, joint] = out[:, tree[joint]] + bones[:, joint]
    return out


def axes(left, up):
    forward = unit(np.cross(left, up))
    up = np.broadcast_to(unit(up), forward.shape)
    return np.stack([np.cross(up, forward), up, forward], axis=-1)


def align(body, layout):
    left_hip, right_hip, left_shoulder, right_shoulder = torso(body[0], layout)
    left = left_hip + left_shoulder - right_hip - right_shoulder
    return body @ axes(left, left_shoulder + right_shoulder - left_hip - right_hip)


def derivative(values, times):
    frames = np.arange(len(times))
    before, after = np.maximum(frames - 1, 0), np.minimum(frames + 1, frames[-1])
    return ((values[after] - values[before]).T / (times[after] - times[before])).T


def tvr(values, times, method):
    seconds = np.diff(times)
    steps = np.linalg.norm(np.diff(values.reshape(len(values), -1), axis=0), axis=1)
    gains = {"time": seconds, "npmse": steps, "nae": (steps / seconds) ** 2 * seconds}[method]
    return np.r_[0, np.cumsum(gains)] / gains.sum()


def resample(values, times, at):
    return CubicSpline(times, values, bc_type="natural")(np.clip(at, times[0], times[-1]))


def features(clip, state):
    times = clip.times
    body = smooth(body_joints(clip.joints, clip.layout), times, state["smoothing"])
    position = align(normalise(body, clip.layout, state["bone_lengths"]), clip.layout)
    velocity = derivative(position, times) * (2 / 15)
    acceleration = derivative(velocity, times) * (2 / 15)
    at = np.interp(np.linspace(0, 1, state["samples"]), tvr(position, times, state["tvr"]), times)
    stacked = np.stack([position, velocity, acceleration], axis=1)
    blocks = resample(stacked, times, at).swapaxes(0, 1)
    for block, share in zip(blocks[1:], (1, 0.7), strict=True):
        block *= share * state["motion_weight"] / np.sqrt((block**2).sum() / len(at) + 0.05**2)
    return blocks.ravel()
