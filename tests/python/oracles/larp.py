import numpy as np
from scipy.spatial.distance import cdist

from oracles import ksc


def hat(vectors):
    x, y, z = np.moveaxis(vectors, -1, 0)
    zero = np.zeros_like(x)
    return np.stack([zero, -z, y, z, zero, -x, -y, x, zero], axis=-1).reshape(*x.shape, 3, 3)


def apply(matrices, vectors):
    return np.einsum("...ij,...j->...i", matrices, vectors)


def from_x_to(directions):
    across = hat(np.cross([1.0, 0, 0], directions))
    closeness = 1 + directions[..., :1, None]
    rotations = np.eye(3) + across + across @ across / np.maximum(closeness, 1e-30)
    return np.where(closeness < 5e-7, np.diag([-1.0, 1, -1]), rotations)


def exp(twists):
    """Rotations and translations."""
    angle = np.linalg.norm(twists[..., :3], axis=-1)[..., None, None] + 1e-30
    axis = hat(twists[..., :3]) / angle
    square = axis @ axis
    spread = np.eye(3) + (1 - np.cos(angle)) / angle * axis + (1 - np.sin(angle) / angle) * square
    rotations = np.eye(3) + np.sin(angle) * axis + (1 - np.cos(angle)) * square
    return rotations, apply(spread, twists[..., 3:])


def log(rotations, shifts):
    """Half turns are taken to be about y, as the only exact ones in LARP are."""
    skew = (rotations - rotations.swapaxes(-1, -2))[..., [2, 0, 1], [1, 2, 0]] / 2
    sine = np.linalg.norm(skew, axis=-1, keepdims=True)
    cosine = (np.trace(rotations, axis1=-2, axis2=-1)[..., None] - 1) / 2
    angle = np.arctan2(sine, cosine) + 1e-30
    axis = np.where(sine < 1e-12, [0.0, 1, 0], skew / (sine + 1e-60))
    across = np.cross(axis, shifts)
    bend = 1 - angle / 2 / np.tan(angle / 2)
    slide = shifts - angle / 2 * across + bend * np.cross(axis, across)
    return np.concatenate([angle * axis, slide], axis=-1)


def face_front(body, layout):
    left_hip, right_hip, left_shoulder, right_shoulder = ksc.torso(body, layout)
    legs = [layout.body_names.index(hip) for hip in layout.torso[:2]]
    for joint, parent in enumerate(ksc.parents(layout)):
        legs += [joint] * (parent in legs)
    up = (left_shoulder + right_shoulder - 2 * body[:, legs].mean(axis=1)).mean(axis=0)
    return body @ ksc.axes(left_hip - right_hip, up)


def pair_motions(body, layout):
    starts = body[:, ksc.parents(layout)[1:]]
    directions = ksc.unit(body[:, 1:] - starts)
    bones = starts.shape[1]
    m = np.repeat(np.arange(bones), bones - 1)
    n = (m + np.tile(np.arange(1, bones), bones)) % bones
    back = from_x_to(directions).swapaxes(-1, -2)[:, m]
    return from_x_to(apply(back, directions[:, n])), apply(back, starts[:, n] - starts[:, m])


def se3_features(body, layout, times, at=None):
    if at is None:
        return log(*pair_motions(body, layout))
    position = np.interp(at, times, np.arange(len(times)))
    first = np.minimum(position.astype(int), len(times) - 2)
    (r0, t0), (r1, t1) = pair_motions(body[first], layout), pair_motions(body[first + 1], layout)
    back = r0.swapaxes(-1, -2)
    r, t = exp((position - first)[:, None, None] * log(back @ r1, apply(back, t1 - t0)))
    return log(r0 @ r, t0 + apply(r0, t))


def dtw(a, b):
    """The total cost, the path, and the cost of each pair of frames."""
    costs = cdist(a, b, "sqeuclidean")
    totals = np.full((len(a) + 1, len(b) + 1), np.inf)
    totals[0, 0] = 0
    for i, row in enumerate(costs):
        # A row at a time: the best way in from the row above, then any run along this one.
        run = np.cumsum(row)
        entry = np.minimum(totals[i, :-1], totals[i, 1:]) + row
        totals[i + 1, 1:] = run + np.minimum.accumulate(entry - run)
    path = [(len(a), len(b))]
    while path[-1] != (1, 1):
        i, j = path[-1]
        path.append(min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=totals.__getitem__))
    return totals[-1, -1], np.array(path[::-1]) - 1, costs


def warp(curve, onto):
    _, path, costs = dtw(onto, curve)
    matched = np.full_like(costs, np.inf)
    matched[tuple(path.T)] = costs[tuple(path.T)]
    return curve[matched.argmin(axis=1)]


def nominal_curve(curves, rounds):
    nominal = curves[((curves - curves.mean(axis=0)) ** 2).sum(axis=(1, 2)).argmin()]
    for _ in range(rounds):
        nominal = np.mean([warp(curve, nominal) for curve in curves], axis=0)
    return nominal


def pyramid(curve, bins):
    frames = len(curve)
    gains = np.r_[1, [2] * (bins - 1)][:, None] / frames
    spans = [(i * frames // n, (i + 1) * frames // n) for n in (1, 2, 4) for i in range(n)]
    spectra = [np.fft.rfft(curve[start:end], frames, axis=0)[:bins] for start, end in spans]
    return (np.abs(spectra) * gains).ravel()


def margins(clip, state, machines):
    """For the default settings: no smoothing, and roots of the magnitudes."""
    body = ksc.body_joints(clip.joints, clip.layout)
    body = face_front(ksc.normalise(body, clip.layout, state["bone_lengths"]), clip.layout)
    at = np.linspace(clip.times[0], clip.times[-1], state["frames"])
    twists = se3_features(body, clip.layout, clip.times, at)
    curve = twists[..., 1:].swapaxes(1, 2).reshape(len(at), -1)
    features = [pyramid(warp(curve, nominal), state["bins"]) for nominal in state["nominal"]]
    return np.einsum("ij,ij->i", machines.weights, np.sqrt(np.add(features, 0.01))) + machines.bias
