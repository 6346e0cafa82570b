"""Follows the people in a sequence of frames: the one tracker behind files and live video."""

import math
from itertools import chain, combinations, zip_longest

from anyview.pose.estimators.estimator import Estimator, Pose
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.tracking.anatomy import Anatomy, is_well_formed
from anyview.pose.tracking.changes import Changes
from anyview.pose.tracking.doubles import overlap, same_body
from anyview.pose.tracking.looks import look_of
from anyview.pose.tracking.search import Search, View, close_views, views_of, wide_views
from anyview.pose.tracking.track import Sighting, Track
from anyview.pose.tracking.tuning import (
    BUSY_PAUSE,
    CONTENDER,
    GLANCE_PAUSE,
    PATIENCE,
    QUIET_PAUSE,
    STEADY,
    STILL_WEIGHT,
    SURE,
    SURE_AGAIN,
    URGENT_PAUSE,
)
from anyview.video import Frame

_MAX_UNPROVEN = 8


class Tracker:
    """With `main_only`, it follows just those who could turn out to be the main person."""

    def __init__(
        self, estimator: Estimator, runtime: Runtime, max_people: int, main_only: bool = False
    ) -> None:
        self._search = Search(estimator, runtime)
        self._max_people = max_people
        self._main_only = main_only
        self._tracks: list[Track] = []
        self._missed: list[Sighting] = []
        self._changes: Changes
        self._size: tuple[int, int] | None = None
        self._paid_until = self._swept_at = -math.inf
        self._searches = self._sweeps = 0

    @property
    def people(self) -> list[Track]:
        return [track for track in self._tracks if track.proven]

    @property
    def in_mind(self) -> list[Sighting]:
        """The last sight of everybody who is followed, or still looked for."""
        return [track.last for track in self._tracks] + self._missed

    @property
    def _urgent(self) -> bool:
        return bool(self._missed) or not any(track.holds for track in self._tracks)

    def step(self, frame: Frame) -> list[Sighting]:
        """Everybody in the next frame, the weightiest first. Some may not be proven yet."""
        opening = frame.size != self._size
        if opening:
            self._size, self._changes = frame.size, Changes(frame)
        waiting = any(track.is_still or not track.firm for track in self._tracks)
        glances = waiting or self._urgent or frame.seconds - self._changes.seconds > GLANCE_PAUSE
        if glances:
            self._glance(frame)
        self._follow(frame)
        if opening:
            self._swept_at = frame.seconds
            for view in wide_views(frame):
                if not (view.direct and self.people):
                    self._search_in(frame, view)
        elif glances or self._missed:
            self._glance(frame)
            self._search_changes(frame)
            self._sweep(frame)
        self._make_room(frame)
        return [track.last for track in self._tracks]

    def study(self, photo: Frame) -> list[Sighting]:
        """Everybody in a photo, where no later frame can widen the search or settle a doubt."""
        self.step(photo)
        if not self.people:
            for track in self._tracks:
                track.firm |= track.anatomy.is_human
        # Bones alone are no proof in these: with so many tries, some furniture would pass.
        for view in views_of(photo, wide_views(photo)[0].region) + close_views(photo):
            if not self.people:
                self._search_in(photo, view)
        return [track.last for track in self._tracks]

    def _glance(self, frame: Frame) -> None:
        if self._changes.seconds < frame.seconds:
            self._changes.update(frame, [each.pose.pixels for each in self.in_mind])

    def _follow(self, frame: Frame) -> None:
        regions = {track: track.next_region(frame.seconds, self._changes) for track in self._tracks}
        poses = iter(self._search.read(frame, *filter(None, regions.values())))
        before = [track.last for track in self._tracks if track.firm]
        lost = {
            track
            for track, region in regions.items()
            if not track.advance(frame, self._changes, region and next(poses))
        }
        for a, b in combinations(self._tracks, 2):
            if lost.isdisjoint((a, b)) and same_body(a.pose, b.pose):
                lost.add(max(b, a, key=lambda track: track.clothes.unlike))
        self._tracks = [track for track in self._tracks if track not in lost]
        if gone := [each for each in before if each.track in lost]:
            self._missed += gone
            # Searches for newcomers must not have used up the time for this one.
            self._paid_until, self._searches = -math.inf, 0
        self._missed = [each for each in self._missed if frame.seconds - each.seconds < PATIENCE]

    def _search_changes(self, frame: Frame) -> None:
        """Takes a few of the views in turn. Time without searches is saved up, within limits."""
        urgent = self._urgent
        if self._paid_until > frame.seconds and not urgent:
            return
        patches = self._changes.patches(track.pose.pixels for track in self._tracks)
        places = [each.pose.region for each in self._missed]
        places += [track.pose.region for track in self._tracks if track.may_misread]
        places += [each for each in patches if self._has_room(frame, each, 1)][:2]
        if not places:
            self._searches = 0
            return
        by_turns = zip_longest(*(views_of(frame, place) for place in places))
        views = [*filter(None, chain(*by_turns)), *wide_views(frame)]
        if not urgent:
            views = [view for view in views if not view.direct]
        for _ in range(4):
            if self._paid_until <= frame.seconds:
                saved, pause = (PATIENCE, URGENT_PAUSE) if urgent else (0, BUSY_PAUSE)
                self._paid_until = max(self._paid_until, frame.seconds - saved) + pause
                self._searches += 1
                if self._search_in(frame, views[(self._searches - 1) % len(views)]):
                    break

    def _sweep(self, frame: Frame) -> None:
        """Now and then takes the next view of all, for people who have not moved."""
        if frame.seconds - self._swept_at >= QUIET_PAUSE:
            views = wide_views(frame) + close_views(frame)
            views = [view for view in views if not (view.direct and self.people)]
            self._search_in(frame, views[self._sweeps % len(views)])
            self._swept_at, self._sweeps = frame.seconds, self._sweeps + 1

    def _search_in(self, frame: Frame, view: View) -> bool:
        def wanted(region: Region) -> bool:
            new = region.is_apart_from(track.pose.region for track in self._tracks)
            return new and self._has_room(frame, region, 1)

        found = self._search.candidates(frame, view, wanted, SURE_AGAIN if self._missed else SURE)
        return sum(self._admit(frame, pose, each.is_clear) for pose, each in found) > 0

    def _admit(self, frame: Frame, pose: Pose, clear: bool) -> bool:
        liveliness = 1 if self._changes.at(pose.pixels) else STILL_WEIGHT
        known = any(same_body(pose, track.pose) for track in self._tracks)
        if known or not self._has_room(frame, pose.region, liveliness):
            return False
        look = look_of(frame, pose, self._search.layout, self._changes.white)
        beneath = [track.last for track in self._tracks if overlap(track.pose, pose)]
        former = next((it for it in self._missed + beneath if it.could_be(pose, look)), None)
        followed = former is not None and former.track in self._tracks
        expected = former and not followed and not self._changes.is_scenery(pose.pixels)
        doubt = 0.0 if clear or expected else self._search.unsteadiness(frame, pose)
        # Furniture has such bones by chance, so this is only for want of anybody better.
        excused = is_well_formed(pose) and not self.in_mind
        if not (doubt < STEADY[1] or excused):
            return False
        if former and followed and self._search.unsteadiness(frame, former.pose) <= doubt:
            if doubt:
                return False  # A worse reading of somebody who is followed.
            former = None  # Both are firm, so they are two people who are dressed alike.
        look = former.look if former else look
        # A track that misreads this person, or has slid off them, gives way.
        self._tracks = [
            track
            for track in self._tracks
            if not (track.last is former or track.clothes.have_moved_to(look))
        ]
        self._missed = [each for each in self._missed if each is not former]
        self._changes.mark_occupied(pose.pixels)
        anatomy = former.track.anatomy if former else Anatomy()
        self._search.examine(frame, pose, anatomy)
        track = Track(self._search, frame, self._changes, pose, look, not doubt, anatomy)
        self._tracks.append(track)
        return True

    def _has_room(self, frame: Frame, region: Region, liveliness: float) -> bool:
        weights = [track.weight for track in self.people]
        full = len(weights) >= self._max_people
        own = region.prominence(frame.size) * liveliness
        outweighs = not full or CONTENDER * own > min(weights)
        return outweighs and self._contends(frame, region, CONTENDER)

    def _contends(self, frame: Frame, region: Region, share: float) -> bool:
        best = max((track.weight for track in self._tracks), default=0)
        return not self._main_only or region.prominence(frame.size) >= share * best

    def _make_room(self, frame: Frame) -> None:
        self._tracks.sort(key=lambda track: -track.weight)
        # The bar is lower than for newcomers, so that nobody is dropped and found in turns.
        people = [
            track
            for track in self.people[: self._max_people]
            if self._contends(frame, track.pose.region, CONTENDER**2)
        ]
        others = [track for track in self._tracks if not track.proven]
        others.sort(key=lambda track: -track.anatomy.evidence)
        self._tracks = people + others[:_MAX_UNPROVEN]
