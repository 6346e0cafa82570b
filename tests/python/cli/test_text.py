"""Labels and names reach programs as they are, and terminals in a harmless form."""

import csv
import json
import os
import shutil
import subprocess
import sys

import pytest

from anyview import Recognizer, datasets

LINK = "see https://example.org/moves/kick?side=left"
ESCAPING = "kick\x1b[2J"


def train_with_label(label):
    moves = datasets.folder("moves")
    labels = [label if each == "kick" else each for each in moves.labels]
    Recognizer().fit(moves.clips, labels).save("odd.anyview")


def test_json_keeps_a_label_that_holds_a_url(run):
    train_with_label(LINK)
    assert (
        json.loads(run("predict", "odd.anyview", "kick.csv", "--json").stdout)[0]["label"] == LINK
    )


@pytest.mark.skipif(sys.platform == "win32", reason="opens a terminal")
def test_csv_is_escaped_on_a_terminal_and_exact_in_a_pipe(run):
    train_with_label(ESCAPING)
    command = [sys.executable, "-m", "anyview", "predict", "odd.anyview", "kick.csv", "--csv"]
    assert next(csv.DictReader(run(*command[3:]).stdout.splitlines()))["label"] == ESCAPING
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert rb"kick\x1b[2J" in shown
    assert b"\x1b" not in shown


@pytest.mark.parametrize("mark", "\u202e\u2067\u200f\u2028")
def test_no_mark_reorders_a_table_or_a_message(run, mark):
    name = shutil.copy("kick.csv", f"a{mark}b.csv")
    for words, status in [(("moves.anyview", name), 0), (("moves.anyview", f"x{name}"), 1)]:
        output = run("predict", *words, status=status).output
        assert mark not in output
        assert ascii(name)[1:-1] in output


def test_wrong_usage_is_escaped_too(run):
    assert "\u202e" not in run("train", "moves", "a\u202eb", "-o", "a.anyview", status=2).output


def test_joiners_that_words_need_are_kept(run):
    name = shutil.copy("kick.csv", "می\u200cرود.csv")
    assert name in run("predict", "moves.anyview", name).stdout
