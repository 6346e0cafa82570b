"""Follows the people in a sequence of frames: the one tracker behind files and live video."""

from collections import deque
from collections.abc import Iterable
from itertools import combinations

from anyview.pose.appearance import SAME_LOOK, difference
from anyview.pose.estimator import Estimator, Pose
from anyview.pose.regions import Region
from anyview.pose.runtime import Runtime
from anyview.pose.search import Search, View, close_views, fallback_views, upright_views
from anyview.pose.track import Track, same_body
from anyview.video import Frame

VERSION = 1
"""Part of the pose cache's key. Raise it whenever the same video would give other skeletons."""

CONTENDER = 0.7
"""Who has this share of the most prominent person's prominence may be the main person."""

_LOOKBACK_SECONDS = 4.0
_LOOKBACK_PIXELS = 64_000_000
_HINT_SECONDS = 1.0
_SMALL_FRAME = 320  # The detector sees all there is to see in one view.
_KNOWN = 0.2  # A detection this close to a track is not looked at.


class Tracker:
    """With `main_only`, it follows just those who could turn out to be the main person.

    With `look_back`, it keeps recent frames, and follows newly found people back through them.
    """

    def __init__(
        self,
        estimator: Estimator,
        runtime: Runtime,
        max_people: int,
        *,
        main_only: bool = False,
        look_back: bool = False,
    ) -> None:
        self.tracks: list[Track] = []
        self.born: list[Track] = []
        """Every track that has begun since the caller last emptied this list."""
        self._estimator = estimator
        self._runtime = runtime
        self._search = Search(estimator, runtime)
        self._max_people = max_people
        self._main_only = main_only
        self._look_back = look_back
        self._recent: deque[tuple[Frame, list[Pose]]] = deque()
        self._lost: list[Track] = []
        self._searched_at: float | None = None
        self._searches = 0

    def push(self, frame: Frame) -> None:
        self._follow(frame)
        self._find_newcomers(frame)
        self._rank(frame)
        if self._look_back:
            self._recent.append((frame, [track.pose for track in self.tracks]))
            while self._recent and (
                frame.seconds - self._recent[0][0].seconds > _LOOKBACK_SECONDS
                or len(self._recent) * frame.width * frame.height > _LOOKBACK_PIXELS
            ):
                self._recent.popleft()

    def adopt(self, frame: Frame, regions: Iterable[Region]) -> None:
        """Looks for people where they are known to have been a moment ago."""
        for region in regions:
            if self._is_new(region) and (pose := self._search.confirm(frame, region, presence=0.5)):
                self._admit(frame, pose)

    def _is_new(self, region: Region) -> bool:
        return is_apart(region, [track.pose.region for track in self.tracks])

    def _follow(self, frame: Frame) -> None:
        if self.tracks:
            regions = [track.region_at(frame.seconds) for track in self.tracks]
            poses = self._estimator.estimate(frame, regions, self._runtime)
            for track, pose in zip(self.tracks, poses, strict=True):
                track.advance(frame, pose)
        for pair in combinations(self.tracks, 2):
            if all(track.alive for track in pair) and same_body(pair[0].pose, pair[1].pose):
                max(pair, key=lambda track: difference(track.look, track.seen_look)).retract()
        self._lost += [track for track in self.tracks if not track.alive]
        self._lost = [track for track in self._lost if frame.seconds - track.end < _HINT_SECONDS]
        self.tracks = [track for track in self.tracks if track.alive]

    def _find_newcomers(self, frame: Frame) -> None:
        if self._searched_at is None:
            self._searched_at = frame.seconds
            self._search_thoroughly(frame)
            return
        if frame.seconds - self._searched_at < self._pause():
            return
        self._searched_at = frame.seconds
        if self._lost:
            self.adopt(frame, [lost.sightings[-1].region for lost in self._lost])
            if not self._lost:
                return
        # One view a search keeps the cost of an empty room level with that of a person.
        views = upright_views(frame)
        if not self.tracks:
            rare = fallback_views(frame) + close_views(frame)
            views = [each for k, view in enumerate(rare) for each in (views[k % len(views)], view)]
        self._searches += 1
        self._search_in(frame, views[0 if self._strayed() else self._searches % len(views)])

    def _pause(self) -> float:
        """Seconds between searches."""
        if not self.tracks:
            return 0.06
        if self._lost:
            return 0.19
        return 0.49 if self._strayed() or not self._main_only else 1.9

    def _strayed(self) -> bool:
        return any(track.strayed_at is not None for track in self.tracks)

    def _search_thoroughly(self, frame: Frame) -> None:
        for view in upright_views(frame):
            if not self.tracks or max(frame.size) > _SMALL_FRAME:
                self._search_in(frame, view)
        for view in fallback_views(frame):
            if not self.tracks:
                self._search_in(frame, view)

    def _search_in(self, frame: Frame, view: View) -> None:
        def worth_a_look(region: Region) -> bool:
            return self._is_new(region) and self._has_room(frame, region)

        for pose in self._search.people_in(frame, view, worth_a_look):
            self._admit(frame, pose)

    def _has_room(self, frame: Frame, region: Region) -> bool:
        others = [track.pose.region.prominence(frame.size) for track in self.tracks]
        own = region.prominence(frame.size)
        if self._strayed():
            return True
        if self._main_only and own < CONTENDER * max(others, default=0):
            return False
        return len(others) < self._max_people or CONTENDER * own > min(others)

    def _admit(self, frame: Frame, pose: Pose) -> None:
        doubles = (same_body(pose, track.pose) for track in self.tracks)
        if any(doubles) or not self._has_room(frame, pose.region):
            return
        newcomer = Track(self._estimator, self._runtime, frame, pose)
        for index, track in enumerate(self.tracks):
            if track.strayed_at and difference(track.look, newcomer.look) < SAME_LOOK / 2:
                self.tracks[index] = track.split(frame)  # It had slid onto somebody else.
                self.born.append(self.tracks[index])
                break
        self._lost = [
            lost for lost in self._lost if is_apart(pose.region, [lost.sightings[-1].region])
        ]
        self._follow_back(newcomer, frame)
        self.tracks.append(newcomer)
        self.born.append(newcomer)

    def _follow_back(self, track: Track, found_in: Frame) -> None:
        past = Track(self._estimator, self._runtime, found_in, track.pose)
        for frame, poses in reversed(self._recent):
            if frame is found_in:
                continue
            (pose,) = self._estimator.estimate(
                frame, [past.region_at(frame.seconds)], self._runtime
            )
            past.advance(frame, pose)
            if not past.alive or any(same_body(past.pose, other) for other in poses):
                break
            poses.append(past.pose)
            track.sightings.appendleft(past.sightings[-1])

    def _rank(self, frame: Frame) -> None:
        """Stops following those for whom there is no room."""
        self.tracks.sort(key=lambda track: -track.pose.region.prominence(frame.size))
        shares = [track.pose.region.prominence(frame.size) for track in self.tracks]
        for rank, (track, share) in enumerate(zip(self.tracks, shares, strict=True)):
            faded = self._main_only and share < 0.8 * CONTENDER * shares[0]
            track.alive = rank < self._max_people and not faded
        self.tracks = [track for track in self.tracks if track.alive]


def is_apart(region: Region, others: Iterable[Region]) -> bool:
    return all(region.distance(other) > _KNOWN for other in others)
