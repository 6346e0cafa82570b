import json

import pytest
from click.testing import CliRunner

from anyview import stages
from anyview.cli import main
from anyview.cli.measuring import skeletons
from anyview.training.descriptors import BY_NAME


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(skeletons, "_BATCH", 16)


def bench(*arguments):
    result = CliRunner().invoke(main, ["bench", "--seconds", "0", *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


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
    assert "CPUExecutionProvider" in text and "recognize, relational" in text
