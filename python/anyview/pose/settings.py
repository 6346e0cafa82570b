"""How videos become skeletons."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from anyview._support.errors import InputError

if TYPE_CHECKING:
    from anyview.pose.estimate import Extraction
    from anyview.pose.estimators.estimator import EstimatorLike


@dataclass(frozen=True)
class PoseSettings:
    """The options of `estimate_pose` as one value, for everything that takes a video's path.

    `fps` also serves skeleton files that have no clock. With `pairs`, a video of two people who
    are near each other gives their scene, and `field_of_view` is as for `estimate_scene`. An NTU
    file gives both its bodies unless `pairs` is False. A trained model sets `hands` by itself.

    >>> PoseSettings(cache=False).matching({"max_fps": 10}).max_fps
    10
    """

    max_fps: float | None = 15
    device: str = "auto"
    cache: bool = True
    estimator: "EstimatorLike" = None
    fps: float | None = None
    pairs: bool | None = None
    field_of_view: float | None = None
    hands: bool = False

    def matching(self, source: Mapping[str, Any] | None) -> Self:
        """These settings, with the frame rate and estimator that made a model's or clip's poses."""
        if strangers := set(source or ()) - {"max_fps", "estimator", "field_of_view", "hands"}:
            raise InputError(f"the pose source has unknown options: {sorted(strangers)}")
        # Another camera may have another lens.
        return replace(self, **source or {}).but(field_of_view=self.field_of_view)

    def suiting(self, descriptor: str | None) -> Self:
        """KSC and LARP get one body of an NTU file, as they can do nothing with two."""
        return self.but(pairs=bool(self.pairs) if descriptor in ("ksc", "larp") else None)

    def extraction(self) -> "Extraction":
        from anyview.pose.estimate import Extraction

        return Extraction.of(
            self.max_fps, self.device, self.cache, self.estimator, self.fps, self.hands
        )

    def but(self, **changes: Any) -> Self:
        """These settings, with each change that is not None."""
        return replace(self, **{key: value for key, value in changes.items() if value is not None})


def checked_settings(settings: PoseSettings | None) -> PoseSettings:
    if not isinstance(settings, PoseSettings | None):
        raise InputError(f"pose must be an anyview.pose.PoseSettings, not {settings!r}")
    return settings or PoseSettings()
