import json

import pytest

from anyview import stages
from anyview.cli.measuring import skeletons
from anyview.pose.networks.networks import uses_backbone
from anyview.training.descriptors import BY_NAME
from cli.commands import output_of


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(skeletons, "_BATCH", 16)


def bench(*arguments):
    return output_of("bench", "--seconds", "0", *arguments)


def test_json_names_the_machine_and_times_working_models():
    report = json.loads(bench("--json", "--no-pose"))
    assert report["machine"]["instruction_set"] == stages.active_isa()
    assert report["pose"] is None and set(report["descriptors"]) == set(BY_NAME)
    for figures in report["descriptors"].values():
        assert figures["accuracy"] > 0.9
        assert 0 < figures["recognize"]["p50_us"] <= figures["recognize"]["p99_us"]
        assert figures["clips_per_second"]["1"] > 0


def test_the_table_names_the_provider():
    text = bench("--device", "cpu")
    core = f"anyview {stages.active_isa()} kernels"
    provider = core if uses_backbone("cpu") else "CPUExecutionProvider"
    assert provider in text and "recognize, relational" in text
