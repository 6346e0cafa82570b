from importlib.util import find_spec
from typing import Any

import click

from anyview.cli import options
from anyview.cli.console import note, say, say_json, say_table


@click.command()
@click.option(
    "--seconds",
    type=click.FloatRange(0, 600),
    default=0.3,
    show_default=True,
    help="How long each measurement lasts.",
)
@click.option("--pose/--no-pose", default=True, help="Time pose estimation too.")
@options.device
@options.as_json
def bench(seconds: float, pose: bool, device: str, as_json: bool) -> None:
    """Measure latency, throughput and memory on this machine. It needs no data."""
    from anyview.cli.measuring import machine, skeletons
    from anyview.training.descriptors import BY_NAME

    clips, labels = skeletons.new_clips()
    note("Timing stages and descriptors")
    report: dict[str, Any] = {
        "machine": machine.describe_machine(),
        "clips": {"layout": skeletons.LAYOUT, "frames": round(sum(map(len, clips)) / len(clips))},
        "stages": skeletons.measure_stages(clips, seconds),
        "descriptors": {
            name: skeletons.measure_descriptor(name, clips, labels, seconds) for name in BY_NAME
        },
        "pose": None,
    }
    if pose and find_spec("onnxruntime") is None and device != "cuda":
        note("Pose estimation is not timed: it needs anyview[cpu] or anyview[gpu].")
    elif pose:
        from anyview.cli.measuring.poses import measure_pose

        note("Timing pose estimation")
        report["pose"] = measure_pose(device, seconds)
    report["resident_megabytes"] = machine.resident_megabytes()
    (say_json if as_json else _say_report)(report)


def _say_report(report: dict[str, Any]) -> None:
    say("{processor}, {cores} usable cores, {instruction_set} kernels".format(**report["machine"]))
    say("Mannequin clips of about {frames} frames, {layout}".format(**report["clips"]))
    descriptors = report["descriptors"]
    timings = report["stages"] | {
        f"{call}, {name}": figures[call]
        for call in ("recognize", "push")
        for name, figures in descriptors.items()
    }
    rows = [(name, *(f"{us:,.1f}" for us in it.values())) for name, it in timings.items()]
    say()
    say_table([("Latency, microseconds", "p50", "p99"), *rows])

    threads = next(iter(descriptors.values()))["clips_per_second"]
    header = ("Descriptor", "Accuracy", "Fit s", "Model MB", *(f"Clips/s x{n}" for n in threads))
    rows = [
        (
            name,
            f"{it['accuracy']:.0%}",
            f"{it['fit_seconds']:.2f}",
            f"{it['model_megabytes']:.1f}",
            *(f"{rate:,.0f}" for rate in it["clips_per_second"].values()),
        )
        for name, it in descriptors.items()
    ]
    say()
    say_table([header, *rows])
    say()
    if pose := report["pose"]:
        say(f"Pose on {pose['device']} ({pose['provider']}), 540p video at 30 fps:")
        say(f"  {pose['every_frame_fps']:.0f} frames/s when every frame is estimated")
        say(f"  {pose['default_fps']:.0f} frames/s of video with default settings")
    say(f"Memory in use at the end: {report['resident_megabytes']:.0f} MB")
