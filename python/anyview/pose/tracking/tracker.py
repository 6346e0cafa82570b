"""Follows the people in a sequence of frames: the one tracker behind files and live video."""

from collections import deque
from collections.abc import Iterable
from itertools import combinations

from anyview.pose.estimators.estimator import Estimator, Pose
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.tracking.appearance import difference
from anyview.pose.tracking.doubles import is_shadow, same_body
from anyview.pose.tracking.search import (
    SMALL_FRAME,
    Search,
    Verdict,
    View,
    close_views,
    direct_views,
    wide_views,
)
from anyview.pose.tracking.track import Track
from anyview.video import Frame

VERSION = 4
"""Part of the pose cache's key. Raise it whenever the same video would give other skeletons."""

CONTENDER = 0.7
"""Who has this share of the most prominent person's prominence may be the main person."""

_LOOKBACK_SECONDS = 4.0
_LOOKBACK_FRAMES = 64
_LOOKBACK_PIXELS = 64_000_000
_MISSED_SECONDS = 1.0  # So long, a lost person is looked for where they were last seen.
_RETURN_PRESENCE = 0.9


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
        self.born: list[Track] = []
        """The tracks that have begun since the caller last emptied this list."""
        self._tracks: list[Track] = []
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

    @property
    def people(self) -> list[Track]:
        """Those in the last frame, most prominent first."""
        return [track for track in self._tracks if track.proven]

    def push(self, frame: Frame) -> None:
        self._follow(frame)
        if self._searched_at is None:
            self._search_thoroughly(frame)
        elif frame.seconds - self._searched_at >= self._pause():
            self._search_briefly(frame)
        self._make_room(frame)
        if self._look_back:
            self._recent.append((frame, [track.pose for track in self._tracks]))
            while self._recent and (
                frame.seconds - self._recent[0][0].seconds > _LOOKBACK_SECONDS
                or len(self._recent) > _LOOKBACK_FRAMES
                or len(self._recent) * frame.width * frame.height > _LOOKBACK_PIXELS
            ):
                self._recent.popleft()

    def adopt(self, frame: Frame, regions: Iterable[Region], presence: float = 0.5) -> None:
        """Looks for people where they are known to have been a moment ago."""
        for region in regions:
            if self._is_new(region) and (pose := self._search.home_in(frame, region, presence)):
                self._admit(frame, pose, detection=1.0)

    def _follow(self, frame: Frame) -> None:
        if self._tracks:
            regions = [track.region_at(frame.seconds) for track in self._tracks]
            poses = self._estimator.estimate(frame, regions, self._runtime)
            for track, pose in zip(self._tracks, poses, strict=True):
                track.advance(frame, pose)
        for a, b in combinations(self._tracks, 2):
            if a.alive and b.alive:
                if same_body(a.pose, b.pose):
                    max(a, b, key=lambda track: difference(track.look, track.seen_look)).retract()
                elif is_shadow(a.pose, b.pose) or is_shadow(b.pose, a.pose):
                    max(a, b, key=lambda track: track.pose.region.side).retract()
        self._lost += [track for track in self.people if not track.alive]
        self._lost = [track for track in self._lost if frame.seconds - track.end < _MISSED_SECONDS]
        self._tracks = [track for track in self._tracks if track.alive]

    def _pause(self) -> float:
        """Seconds between searches."""
        if not self.people:
            return 0.06
        if self._lost:
            return 0.19
        return 0.49 if self._strayed() or not self._main_only else 1.9

    def _strayed(self) -> bool:
        return any(track.strayed_at is not None for track in self._tracks)

    def _search_thoroughly(self, frame: Frame) -> None:
        self._searched_at = frame.seconds
        whole, *squares = wide_views(frame)
        for view in [whole, *squares] if max(frame.size) > SMALL_FRAME else [whole]:
            self._search_in(frame, view)
        for view in direct_views(frame):
            if not self.people:
                self._search_in(frame, view)

    def _search_briefly(self, frame: Frame) -> None:
        """Searches one view, which keeps the cost of an empty room near that of a person."""
        self._searched_at = frame.seconds
        if self._lost:
            self.adopt(frame, [lost.sightings[-1].region for lost in self._lost], _RETURN_PRESENCE)
            if not self._lost:
                return
        views = wide_views(frame)
        if not self.people:
            rare = direct_views(frame) + close_views(frame)
            views = [each for k, view in enumerate(rare) for each in (views[k % len(views)], view)]
        elif self._strayed() or max(frame.size) <= SMALL_FRAME:
            views = views[:1]
        self._searches += 1
        self._search_in(frame, views[self._searches % len(views)])

    def _search_in(self, frame: Frame, view: View) -> None:
        def wanted(region: Region) -> bool:
            return self._is_new(region) and self._has_room(frame, region)

        for pose, detection in self._search.candidates(frame, view, wanted):
            self._admit(frame, pose, detection)

    def _is_new(self, region: Region) -> bool:
        return region.is_apart_from(track.pose.region for track in self._tracks)

    def _has_room(self, frame: Frame, region: Region) -> bool:
        others = [track.pose.region.prominence(frame.size) for track in self.people]
        own = region.prominence(frame.size)
        if self._strayed():
            return True
        if self._main_only and own < CONTENDER * max(others, default=0):
            return False
        return len(others) < self._max_people or CONTENDER * own > min(others)

    def _admit(self, frame: Frame, pose: Pose, detection: float) -> None:
        known = (same_body(pose, each.pose) or is_shadow(pose, each.pose) for each in self._tracks)
        if any(known) or not self._has_room(frame, pose.region):
            return
        verdict = self._search.judge(frame, pose, detection)
        if verdict is Verdict.NOBODY:
            return
        newcomer = Track(self._estimator, self._runtime, frame, pose, verdict is Verdict.PERSON)
        for index, track in enumerate(self._tracks):
            if track.has_strayed_from(newcomer):
                self._tracks[index] = track.split(frame)
                self.born.append(self._tracks[index])
                break
        self._lost = [t for t in self._lost if pose.region.is_apart_from([t.sightings[-1].region])]
        self._follow_back(newcomer, frame)
        self._tracks.append(newcomer)
        self.born.append(newcomer)

    def _follow_back(self, track: Track, found_in: Frame) -> None:
        past = Track(self._estimator, self._runtime, found_in, track.pose, track.proven)
        for frame, poses in reversed(self._recent):
            if frame is found_in:
                continue
            region = past.region_at(frame.seconds)
            past.advance(frame, *self._estimator.estimate(frame, [region], self._runtime))
            if not past.alive or any(same_body(past.pose, other) for other in poses):
                break
            poses.append(past.pose)
            track.sightings.appendleft(past.sightings[-1])
            track.proven = past.proven

    def _make_room(self, frame: Frame) -> None:
        shares = {t: t.proven * t.pose.region.prominence(frame.size) for t in self._tracks}
        self._tracks.sort(key=shares.__getitem__, reverse=True)
        # A little below the bar for newcomers, so that nobody is dropped and found in turns.
        bar = 0.8 * CONTENDER * max(shares.values(), default=0) if self._main_only else 0
        for rank, track in enumerate(self._tracks):
            track.alive = not track.proven or (rank < self._max_people and shares[track] >= bar)
        self._tracks = [track for track in self._tracks if track.alive]
