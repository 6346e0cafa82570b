"""A scripted scene and an estimator that reads the script, for testing all but the network."""

from collections import Counter
from dataclasses import dataclass
from itertools import starmap

import numpy as np

from anyview import mannequin
from anyview.layouts import get_layout
from anyview.pose import Detection, Estimator, Pose, Region
from anyview.video import VideoWriter

FPS = 15
WIDTH, HEIGHT = 320, 120
LAYOUT = get_layout("h36m17")
_BODY = mannequin.perform("wave", seed=0).clip(LAYOUT).joints
BODY = _BODY - _BODY[:, :1]
_TWINS = dict(LAYOUT.pairs) | {right: left for left, right in LAYOUT.pairs}
OTHER_SIDE = [LAYOUT.names.index(_TWINS.get(name, name)) for name in LAYOUT.names]
LIMBS = [*range(11, 17), *range(23, 29)]  # BlazePose's shoulders to wrists, and hips to ankles.
RED, BLUE = (220, 40, 40), (40, 40, 220)
CALLS = Counter()


def assert_same_poses(joints, truth):
    """Apart from the rise of the hips."""
    np.testing.assert_allclose(joints - joints[..., :1, :], truth, atol=1e-6)


@dataclass(frozen=True)
class Actor:
    """Walks along `path`, a list of (seconds, x), and is absent outside of it or while `hidden`."""

    path: tuple = ((0, 160), (99, 160))
    colour: tuple = RED
    side: float = 100
    waves: bool = True
    hidden: tuple = (0, 0)
    detectable: tuple = (0, 99)
    flipped: tuple = (0, 0)
    misfits: tuple = ()  # (seconds, misfit), joined by lines
    doubted: tuple = (0, 0)
    rests_from: float = 99
    brittle: bool = False  # A turned crop shows nobody.

    def x(self, seconds):
        if not self.hidden[0] <= seconds < self.hidden[1]:
            x = np.interp(seconds, *zip(*self.path, strict=True), left=np.nan, right=np.nan)
            return None if np.isnan(x) else float(x)

    def joints(self, seconds):
        return BODY[self.waves * round(min(seconds, self.rests_from) * FPS) % len(BODY)]

    def pose(self, seconds):
        joints, x = self.joints(seconds), self.x(seconds)
        if self.flipped[0] <= seconds < self.flipped[1]:
            joints = joints[OTHER_SIDE] * np.float32([1, 1, -1])
        pixels = joints[:, :2] * [0.4 * self.side, -0.4 * self.side] + [x, HEIGHT / 2]
        region = Region(x, HEIGHT / 2, self.side)
        pose = Pose(joints, np.ones(len(joints), "f4"), pixels.astype("f4"), region)
        if self.doubted[0] <= seconds < self.doubted[1]:
            return pose._replace(presence=0.3)
        if self.misfits:
            return pose._replace(misfit=np.interp(seconds, *zip(*self.misfits, strict=True)))
        return pose


@dataclass(frozen=True)
class Puppeteer(Estimator):
    """Sees the actor in front, of those near the middle of a region. The last is in front."""

    script: tuple = (Actor(),)
    smooth: bool = True

    name = "puppeteer"
    layout = "h36m17"

    def __post_init__(self):
        actors = (Actor(**each) if isinstance(each, dict) else each for each in self.script)
        object.__setattr__(self, "script", tuple(actors))

    def on_stage(self, seconds):
        return [actor for actor in self.script if actor.x(seconds) is not None]

    def detect(self, frame, view, runtime):
        CALLS["detect"] += 1
        seconds = frame.seconds
        seen = [a for a in self.on_stage(seconds) if a.detectable[0] <= seconds < a.detectable[1]]
        return [Detection(actor.pose(seconds).region, 1.0) for actor in seen]

    def estimate(self, frame, regions, runtime):
        CALLS["estimate"] += len(regions)
        return list(starmap(self.look, ((frame.seconds, region) for region in regions)))

    def look(self, seconds, region):
        for actor in reversed(self.on_stage(seconds)):
            near = actor.pose(seconds).region.distance(region) < 0.17
            if near and not (actor.brittle and region.angle):
                return actor.pose(seconds)
        return Actor().pose(0)._replace(presence=0.0)

    def frames(self, seconds):
        for index in range(round(seconds * FPS)):
            image = np.full((HEIGHT, WIDTH, 3), 128, np.uint8)
            for actor in self.on_stage(index / FPS):
                x = round(actor.x(index / FPS))
                image[20:100, max(x - 12, 0) : x + 12] = actor.colour
            yield image

    def film(self, path, seconds=2):
        with VideoWriter(path, FPS) as writer:
            for image in self.frames(seconds):
                writer.write(image)
        return path
