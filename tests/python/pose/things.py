"""Drawn things in which the real network sees people."""

from itertools import product

import numpy as np
from scipy.spatial.transform import Rotation

from anyview.mannequin import render

FPS = 15
SIZE = (400, 300)
COATS = ((180, 125, 70), (70, 62, 58))
_DARK = (30, 24, 22)


def _draw(parts, heading=0):
    """Each part is two points and a radius in metres, and a colour."""
    capsules = np.array([[[[*a, radius], [*b, radius]] for a, b, radius, _ in parts]])
    image, depth = render._backdrop(15, SIZE), np.full(SIZE[::-1], -np.inf, "f4")
    (shown,) = render._project(capsules, heading, 15, SIZE, *render._WHOLE_BODY)
    for ends, part in zip(shown, parts, strict=True):
        render._draw_capsule(image, depth, *ends.tolist(), np.float32(part[-1]))
    return image


def dog(coat=COATS[0], heading=0, seconds=5):
    """It trots, rears up, and lies down."""
    for time in np.arange(seconds * FPS) / FPS:
        pitch = np.interp(time, [1, 1.8, 2.6, 3.2], [0, 1.1, 1.1, 0])
        fold = np.interp(time, [3.2, 3.8], [0, 1.25])
        hips = np.array([-0.6 + 0.12 * time, 0.2 + 0.55 * np.cos(fold), 0])
        turn = Rotation.from_euler("z", pitch).apply
        chest = hips + turn([0.65, 0, 0])
        head = chest + turn([0.22, 0.25, 0])
        nose = head + np.array([0.22, -0.04, 0])
        parts = [
            (hips, chest, 0.16, coat),
            (chest, head, 0.1, coat),
            (head, head, 0.13, coat),
            (head, nose, 0.06, coat),
            (nose, nose + np.array([0.05, 0.02, 0]), 0.03, _DARK),
            (hips, hips + turn([-0.35, 0.25, 0.1 * np.sin(9 * time)]), 0.03, coat),
        ]
        for side in (-1, 1):
            eye, ear = np.add(head, [[0.08, 0.05, 0.08 * side], [-0.04, 0.06, 0.12 * side]])
            parts += [(eye, eye, 0.022, _DARK), (ear, ear - [0, 0.15, 0], 0.04, _DARK)]
        for side, (top, lift) in product((-1, 1), [(hips, 0), (chest, pitch)]):
            swing = lift + fold + 0.35 * side * np.sin(7 * time + 4 * top[0]) * np.cos(fold)
            joint = top + np.array([0, -0.05, 0.12 * side])
            for angle, radius in ((swing + 0.2, 0.06), (swing - 0.2, 0.04)):
                end = joint + 0.3 * np.array([np.sin(angle), -np.cos(angle), 0])
                parts.append((joint, end, radius, coat))
                joint = end
        yield _draw(parts, heading)


def bags(seed, seconds=4):
    """A pile, from a camera that sways."""
    random, parts = np.random.default_rng(seed), []
    for height in np.linspace(0.1, 1.2, 30):
        middle = random.uniform(-1, 1, 3) * 0.3 * (1.4 - height) + [0, height, 0]
        half, grey = random.normal(0, 0.08, 3), random.uniform(50, 150)
        parts.append((middle - half, middle + half, random.uniform(0.07, 0.13), [grey] * 3))
    pile = _draw(parts)
    for time in np.arange(seconds * FPS) / FPS:
        yield np.roll(pile, round(40 * np.sin(1.5 * time)), axis=1)
