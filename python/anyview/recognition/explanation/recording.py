"""What a file holds, read once for the answer, its stretches and the picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, listed
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Scene, Skeletons, own_clips
from anyview.pose.inputs import clip_from, is_video
from anyview.pose.scenes import placed
from anyview.recognition.explanation.judge import Judge
from anyview.recognition.explanation.stretches import Stretch

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson


class Recording(NamedTuple):
    skeletons: Skeletons
    """What `recognize` judges."""
    people: Sequence[Clip]
    together: Sequence[Clip]
    """The same people in one space, if the model has a use for that."""
    tracked: Sequence["TrackedPerson"] = ()
    """Everybody who was followed in a video."""

    @classmethod
    def read(cls, item: ClipLike, judge: Judge) -> Self:
        (item,), pose = listed([item]), judge._pose()
        source = item.recording if isinstance(item, Excerpt) else item
        if isinstance(source, Skeletons) or not is_video(source):
            return cls.of(judge._read([item])[0], judge)
        from anyview.video.slow_motion import open_in_real_time

        with open_in_real_time(source, pose.fps) as video:
            is_long = source is item and judge._is_long(video.seekable_seconds)
        extraction = pose.extraction().on_threads(thread_count(judge.n_jobs))
        tracked = extraction.people(
            source, main_only=source is item and not (is_long or pose.pairs)
        )
        skeletons = clip_from(item, tracked, 0, pose)
        if isinstance(skeletons, InputError):
            raise skeletons
        if not is_long:
            return cls.of(skeletons, judge, tracked)
        together = placed(tracked, pose.field_of_view) if pose.pairs else ()
        return cls(skeletons, [it.clip for it in tracked], together, tracked)

    @classmethod
    def of(
        cls, skeletons: Skeletons, judge: Judge, tracked: Sequence["TrackedPerson"] = ()
    ) -> Self:
        people = own_clips(skeletons)
        return cls(skeletons, people, people if judge._native.knows(2) else (), tracked)

    def part(self, stretch: Stretch, judge: Judge) -> Self:
        span, person, partner = (stretch.start, stretch.end), stretch.person, stretch.partner
        if partner is None:
            return self.of(self.people[person].between(*span), judge, self.tracked)
        return self.of(Scene(self.together[at].between(*span) for at in (person, partner)), judge)

    def pixels(self) -> tuple[str, Floats] | None:
        """The video that one person's skeletons come from, and their joints in its pictures."""
        clip = self.skeletons
        for whole, pixels in self.tracked if isinstance(clip, Clip) else ():
            if np.may_share_memory(whole.joints, self.people[0].joints):
                return str(whole.name), pixels[np.searchsorted(whole.times, clip.times)]
        return None
