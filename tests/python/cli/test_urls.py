"""A camera's password stays out of the output, wherever its URL is put."""

import socket

import pytest


@pytest.fixture(
    params=["http://me:secret@{}/video", "http://{}/video?pwd=secret", "rtmp://{}/a/secret"]
)
def url(request):
    with socket.socket() as unready:
        unready.bind(("127.0.0.1", 0))
        yield request.param.format(f"127.0.0.1:{unready.getsockname()[1]}")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("URL", 2),
        ("predict moves.anyview URL", 1),
        ("predict moves.anyview URL --segments --json", 1),
        ("predict URL kick.csv", 2),
        ("pose URL", 2),
        ("pose kick.csv --output=URL", 1),
        ("train URL -o new.anyview", 2),
        ("train clips.csv -o new.anyview --json", 3),
        ("evaluate clips.csv --descriptor ksc --json", 3),
        ("watch URL moves.anyview", 2),
        ("watch moves.anyview URL URL", 2),
        ("watch moves.anyview --timeout URL", 2),
    ],
)
def test_a_misplaced_url(run, here, url, command, status):
    rows = [f"{path},{path.parent.name}" for path in here.glob("moves/*/*")]
    (here / "clips.csv").write_text("\n".join(["path,label", *rows, f"{url},kick"]))
    output = run(*command.replace("URL", url).split(), status=status).output
    assert "127.0.0.1" in output
    assert "secret" not in output


def test_a_camera_that_does_not_answer(run, studio, url):
    output = run("watch", studio / "moves.anyview", url, status=1).output
    assert "127.0.0.1" in output
    assert "secret" not in output
