"""The parts of a body that people have names for, as its tree shows them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile

from anyview.layouts.layout import Layout

# A joint of a limb from which so many chains start is a wrist, and they are its fingers.
_FINGERS = 3


@lru_cache(maxsize=32)
def limbs_of(layout: Layout) -> Mapping[str, list[int]]:
    """The body joints at which each part's bones end. A hand comes before its fingers.

    >>> from anyview.layouts import BUILT_IN
    >>> list(limbs_of(BUILT_IN["coco17"]))
    ['trunk', 'head', 'left arm', 'right arm', 'left leg', 'right leg']
    """
    names, parents = layout.body_names, layout._body.parents
    children = [
        [at for at in range(1, len(names)) if parents[at] == up] for up in range(len(names))
    ]

    def below(joint: int) -> list[int]:
        return [it for child in children[joint] for it in (child, *below(child))]

    def chains(joint: int) -> Iterator[list[int]]:
        """From the joint outwards, each up to where the tree forks or ends."""
        for child in children[joint]:
            chain = [child]
            while len(children[chain[-1]]) == 1:
                chain += children[chain[-1]]
            yield chain
            yield from chains(chain[-1])

    def named(parts: list[list[int]]) -> dict[str, list[int]]:
        shared = [_shared_words([names[at] for at in joints]) for joints in parts]
        return {
            words if words and shared.count(words) == 1 else names[joints[-1]]: joints
            for words, joints in zip(shared, parts, strict=True)
        }

    if not layout.torso:
        parts = list(chains(0))
        return named(parts if len(parts) > 1 else [[joint] for joint in below(0)])

    left_hip, right_hip, left_shoulder, right_shoulder = corners = layout._body.corners
    neck = [at for at in children[parents[left_shoulder]] if parents[at]]
    limbs = {
        "head": [it for at in neck if not {at, *below(at)} & {*corners} for it in (at, *below(at))],
        "left arm": below(left_shoulder),
        "right arm": below(right_shoulder),
        "left leg": below(left_hip),
        "right leg": below(right_hip),
    }
    outer = sorted({joint for joints in limbs.values() for joint in joints})
    hands: dict[str, list[int]] = {}
    for wrist in (at for at in outer if len(children[at]) >= _FINGERS):
        hands |= named([below(wrist), *chains(wrist)])
    fingers = {joint for joints in hands.values() for joint in joints}
    limbs = {"trunk": [at for at in range(len(names)) if at not in outer]} | limbs
    limbs = {name: [at for at in joints if at not in fingers] for name, joints in limbs.items()}
    return {name: joints for name, joints in (limbs | hands).items() if joints}


def _shared_words(names: list[str]) -> str:
    """Those that all the names begin with."""
    columns = zip(*(name.split("_") for name in names), strict=False)
    return " ".join(words[0] for words in takewhile(lambda it: len(set(it)) == 1, columns))
