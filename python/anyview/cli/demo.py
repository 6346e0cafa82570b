import shlex
import time
from itertools import count
from pathlib import Path

import click

from anyview import mannequin
from anyview._support.errors import InputError
from anyview.cli import options
from anyview.cli.console import note, progress, say, say_json, say_table
from anyview.cli.training import new_recognizer, read_samples
from anyview.clips.files.table import write_table
from anyview.datasets import Dataset, Sample
from anyview.evaluation import Confusion
from anyview.pose.inputs import each_clip
from anyview.pose.settings import PoseSettings
from anyview.video.decoding import import_av

_ACTIONS = ("bow", "clap", "jumping_jack", "kick", "squat", "wave")
_TRAINING_PEOPLE, _TRAINING_HEADINGS = (1, 2, 3, 4), (-30, 10)
_TEST_PEOPLE, _TEST_HEADING = (5, 6, 7), 55
_RECORDING = ("wave", "squat", "kick")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@options.force
@options.descriptor
@options.jobs
@options.device
@options.as_json
def demo(
    folder: Path | None,
    force: bool,
    descriptor: str | None,
    jobs: int | None,
    device: str,
    as_json: bool,
) -> None:
    """Try anyview on videos of a drawn mannequin.

    Trains on two camera angles, and recognises other people from a third. FOLDER keeps the model,
    the videos, their list and a longer recording. It must be new or empty, unless you add --force.
    By default it is the first free name of anyview-demo, anyview-demo-2 and so on.
    """
    from anyview.pose import device_in_use

    started = time.perf_counter()
    import_av()  # A missing extra or GPU is reported before anything is written.
    device_in_use(device)
    folder = folder if folder and force else _empty_folder(folder)
    note(f"Drawing videos in {folder}")
    training = _film(folder / "train", _TRAINING_PEOPLE, _TRAINING_HEADINGS)
    test = _film(folder / "test", _TEST_PEOPLE, (_TEST_HEADING,))
    _write_list(folder, [*training, *test])
    recording = mannequin.perform(_RECORDING, _TEST_PEOPLE[0], pause=1.5)
    recording.write_video(folder / "recording.mp4", heading=_TEST_HEADING)

    note(f"Estimating poses in {len(training)} videos, and training")
    pose = PoseSettings(device=device)
    usable, _ = read_samples(training, jobs, pose)
    # Holding out cameras in the inner folds sets the scores for angles that are new.
    model = new_recognizer(descriptor, jobs).fit(usable.clips, usable.labels, usable.cameras)
    model.save(folder / "moves.anyview")

    note(f"Recognising {len(test)} videos from the third camera")
    clips = progress(each_clip(test.clips, pose, n_jobs=jobs), "Recognising", len(test))
    results = [None if isinstance(clip, InputError) else model.recognize(clip) for clip in clips]
    confusion = Confusion.of(test.labels, [it.closest if it else None for it in results])
    unknown = sum(it is not None and it.label is None for it in results)
    seconds = time.perf_counter() - started
    if as_json:
        counts = {"test_clips": len(test), "below_threshold": unknown}
        measured = {"accuracy": confusion.accuracy, "class_accuracy": confusion.class_accuracy}
        say_json({"folder": str(folder), **counts, **measured, "seconds": seconds})
    else:
        _say_result(confusion, unknown, seconds)
        _say_next_steps(folder, test.samples[-1])


def _empty_folder(wanted: Path | None) -> Path:
    if wanted is None:
        names = (Path("anyview-demo" + f"-{number}" * (number > 1)) for number in count(1))
        return next(name for name in names if not name.exists())
    if wanted.exists() and any(wanted.iterdir()):
        raise InputError(f"{wanted} is not empty. Name a new or an empty folder, or add --force.")
    return wanted


def _film(folder: Path, people: tuple[int, ...], headings: tuple[int, ...]) -> Dataset:
    shots = [(action, who, angle) for action in _ACTIONS for who in people for angle in headings]
    samples = []
    for action, person, heading in progress(shots, "Drawing videos", len(shots)):
        path = folder / action / f"person{person}_camera{heading:+d}.mp4"
        path.parent.mkdir(parents=True, exist_ok=True)
        take = mannequin.perform(action, seed=1000 * person + heading, person=person)
        take.write_video(path, heading=heading)
        samples.append(Sample(path, action, str(person), f"at {heading}"))
    return Dataset(str(folder), samples)


def _write_list(folder: Path, samples: list[Sample]) -> None:
    rows = [(Path(it.name).relative_to(folder).as_posix(), *it[1:4]) for it in samples]
    with (folder / "clips.csv").open("w", encoding="utf-8", newline="") as file:
        write_table(file, [("path", "label", "subject", "camera"), *rows])


def _say_result(confusion: Confusion, unknown: int, seconds: float) -> None:
    first, second = _TRAINING_HEADINGS
    say(f"Trained on {len(_TRAINING_PEOPLE)} people, from cameras at {first} and {second} degrees.")
    say(f"Tested on {len(_TEST_PEOPLE)} other people, from a camera at {_TEST_HEADING} degrees.")
    say()
    rows = [(action, f"{share:.0%}") for action, share in confusion.class_accuracy.items()]
    say_table([("Action", "Correct"), *rows])
    say()
    tally = f"{confusion.correct} of {confusion.clips} videos"
    say(f"Accuracy: {confusion.accuracy:.1%} ({tally}), in {seconds:.0f} s")
    if unknown:
        say(f'For {unknown} of them the score is low, and `anyview predict` says "unknown".')


def _say_next_steps(folder: Path, example: Sample) -> None:
    model, recording = folder / "moves.anyview", folder / "recording.mp4"
    say()
    say("Try next:")
    for words in (
        ("predict", model, example.clip),
        ("predict", model, recording, "--segments"),
        ("watch", model, recording, "--output", folder / "seen.mp4"),
        ("evaluate", folder / "clips.csv"),
        ("train", folder / "train", "-o", folder / "mine.anyview"),
    ):
        say(f"  anyview {shlex.join(map(str, words))}")
