"""Makes docs/demo.png: what the demo's model sees of new people from new cameras.

anyview demo anyview-demo
python docs/make_demo_picture.py anyview-demo/moves.anyview docs/demo.png
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import anyview
from anyview import mannequin
from anyview.cli.drawing import Figure, draw
from anyview.pose import track_people
from anyview.video import read_frames

# Action, person, camera heading and elevation, and how far into the action the picture is taken.
SHOTS = [
    ("wave", 11, -50, 0, 0.35),
    ("kick", 12, 45, 5, 0.5),
    ("jumping_jack", 13, 35, 20, 0.27),
    ("squat", 14, -60, 15, 0.5),
]
SIZE = (400, 400)
VISIBLE_COLUMNS = slice(50, 350)


def tile(model: anyview.Model, video: Path, share: float) -> np.ndarray:
    ((clip, pixels),) = track_people(video, cache=False, main_only=True)
    result = model.recognize(clip)
    index = int(share * len(clip))
    caption = f"{result.label or 'unknown'} {result.score:.2f}"
    frame = next(it for it in read_frames(video) if it.seconds >= clip.times[index])
    return draw(frame.rgb(), [Figure(0, pixels[index], None, caption)], clip.layout)


def main(model_path: str, picture_path: str) -> None:
    model, tiles = anyview.load(model_path), []
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "shot.mp4")
        for action, person, heading, elevation, share in SHOTS:
            take = mannequin.perform(action, person)
            take.write_video(video, heading=heading, elevation=elevation, size=SIZE)
            tiles.append(tile(model, video, share)[:, VISIBLE_COLUMNS])
    picture = Image.fromarray(np.hstack(tiles)).quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(picture_path, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
