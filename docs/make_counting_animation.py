"""Makes docs/counting.gif: what `anyview watch` draws for a new person from a new camera.

anyview demo anyview-demo
python docs/make_counting_animation.py anyview-demo/moves.anyview docs/counting.gif
"""

import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import Image

from anyview import mannequin
from anyview.video import read_frames

WORKOUT = ["squat"] * 3 + ["kick"] * 3
PERSON, HEADING, SIZE = 15, 45, (280, 280)
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 1500  # A GIF counts in hundredths of a second.
COLOURS = 24
CODEC_NOISE = 20


def watched(model_path: str) -> list[np.ndarray]:
    workout = mannequin.perform(WORKOUT, PERSON, pause=0.4, fps=1000 / FRAME_MILLISECONDS)
    with tempfile.TemporaryDirectory() as folder:
        filmed, drawn = Path(folder, "workout.mp4"), Path(folder, "seen.mp4")
        workout.write_video(filmed, heading=HEADING, size=SIZE)
        command = ["anyview", "watch", model_path, str(filmed), "--output", str(drawn)]
        subprocess.run([sys.executable, "-m", *command], check=True)
        return [frame.rgb() for frame in read_frames(drawn)]


def steadied(before: np.ndarray, now: np.ndarray) -> np.ndarray:
    """A GIF stores the pixels that change, so the video codec's flicker would fill the file."""
    change = np.abs(now.astype(int) - before).max(axis=2, keepdims=True)
    return np.where(change > CODEC_NOISE, now, before)


def main(model_path: str, animation_path: str) -> None:
    frames = [Image.fromarray(rgb) for rgb in accumulate(watched(model_path), steadied)]
    palette = frames[-1].quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in frames)
    durations = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    first.save(animation_path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
