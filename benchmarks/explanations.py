"""How often an explanation names a limb that was swapped, and how long it takes.

One limb of the mannequin is given the movement of another action. An action of one limb, such as a
wave, is the hard case: whatever that limb does instead still speaks for it a little.
"""

import sys
import time
from pathlib import Path

import numpy as np

import anyview
from anyview import mannequin

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
from swapped_limbs import named, swaps


def milliseconds(model: anyview.Model, clip: anyview.Clip) -> tuple[float, float]:
    """For the explanation with its moments, and with its stretches too."""
    started = time.process_time()
    why = model.explain(clip)
    _ = why.moments
    middle = time.process_time()
    _ = why.stretches
    return 1000 * (middle - started), 1000 * (time.process_time() - started)


def main() -> None:
    print("| Descriptor | Swaps | Most against | Most for or against | ms | With stretches |")
    print("|---|---|---|---|---|---|")
    training = mannequin.labelled_clips(5, layout="blazepose33", seed=20)
    cases = list(swaps("blazepose33", seed=1000))
    for descriptor in ("relational", "ksc", "larp"):
        model = anyview.Recognizer(descriptor, n_jobs=1).fit(*training)
        against, either = named(model, cases)
        some, whole = np.median([milliseconds(model, clip) for clip, *_ in cases[::6]], axis=0)
        figures = f"{against:.0%} | {either:.0%} | {some:.0f} | {whole:.0f}"
        print(f"| {descriptor} | {len(cases)} | {figures} |")


if __name__ == "__main__":
    main()
