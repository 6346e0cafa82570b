import codecs
import socketserver
import ssl
import subprocess
from contextlib import suppress

import pytest

from anyview import InputError
from anyview.video import LiveSource
from video.certificates import LOOPBACK, certify
from video.encoding import encode, encode_hls, pictures
from video.serving import running, serving, serving_folder

pytestmark = pytest.mark.filterwarnings("error:The demuxer did not use")

FRAMES = 90
both_forms = pytest.mark.parametrize("name", ["a.mkv", "a.m3u8"])


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    """Stands for the system's roots. Its folder holds a video as a file and as HLS."""
    certify(tmp_path / "root.pem", "Root", None)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "root.pem"))
    encode(tmp_path / "a.mkv", pictures(FRAMES))
    encode_hls(tmp_path / "a.m3u8", pictures(FRAMES))
    return tmp_path / "root.pem"


def count(url, **options):
    return sum(1 for _ in LiveSource(url, **options))


def count_from(context, path, **options):
    with serving_folder(path.parent, context) as address:
        return count(f"https://{address}/{path.name}", **options)


@both_forms
@pytest.mark.parametrize("store", ["file", "folder"])
def test_the_systems_roots_are_trusted(tmp_path, root, monkeypatch, name, store):
    if store == "folder":
        subprocess.run(["openssl", "rehash", tmp_path], check=True)
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    assert count_from(certify(tmp_path / "server.pem", issuer=root), tmp_path / name) == FRAMES


@both_forms
def test_naming_a_certificate_keeps_the_systems_roots(tmp_path, root, name):
    certify(tmp_path / "other.pem", "Other")
    context = certify(tmp_path / "server.pem", issuer=root)
    assert count_from(context, tmp_path / name, certificate=tmp_path / "other.pem") == FRAMES


@both_forms
def test_a_certificate_for_another_host_is_refused(tmp_path, root, name):
    context = certify(tmp_path / "server.pem", alternative="DNS:elsewhere.test", issuer=root)
    with pytest.raises(InputError, match=r"not trusted: IP address mismatch"):
        count_from(context, tmp_path / name)


@pytest.mark.parametrize("protocol", ["https", "rtsps", "rtmps"])
def test_a_stranger_is_told_nothing_until_its_certificate_is_named(tmp_path, protocol):
    context, heard = certify(tmp_path / "camera.pem", alternative=None), []

    def listen(connection, *_):
        with suppress(OSError), context.wrap_socket(connection, server_side=True) as secure:
            heard.append(secure.recv(4096))

    with running(socketserver.TCPServer(("127.0.0.1", 0), listen)) as address:
        url = f"{protocol}://me:secret@{address}/live/key"
        with pytest.raises(InputError, match=r"not trusted: self.signed.*--certificate"):
            count(url)
        assert not any(heard)
        with pytest.raises(InputError, match="cannot be read") as caught:  # It is no camera.
            count(url, certificate=tmp_path / "camera.pem")
    assert any(heard)
    assert "trusted" not in str(caught.value)


@both_forms
@pytest.mark.parametrize("alternative", [LOOPBACK, None, "DNS:camera.test", "IP:127.0.0.9"])
@pytest.mark.parametrize("by_its_maker", [False, True])
def test_a_cameras_own_certificate_need_not_name_its_address(
    tmp_path, name, alternative, by_its_maker
):
    certify(tmp_path / "maker.pem", "Maker", None)
    issuer = tmp_path / "maker.pem" if by_its_maker else None
    context = certify(tmp_path / "camera.pem", "IP Camera", alternative, issuer)
    assert count_from(context, tmp_path / name, certificate=tmp_path / "camera.pem") == FRAMES


@both_forms
def test_a_named_certificate_vouches_for_no_lookalike(tmp_path, root, name):
    certify(tmp_path / "camera.pem", alternative="DNS:camera.test")
    for issuer in (None, root, tmp_path / "camera.pem"):
        context = certify(tmp_path / "other.pem", alternative="DNS:camera.test", issuer=issuer)
        with pytest.raises(InputError, match="not trusted"):
            count_from(context, tmp_path / name, certificate=tmp_path / "camera.pem")


def test_a_certificate_that_ffmpeg_cannot_match_names_the_way_out(tmp_path):
    context = certify(tmp_path / "camera.pem", "127.0.0.1", None)
    with pytest.raises(InputError, match="common name"):
        count_from(context, tmp_path / "a.mkv", certificate=tmp_path / "camera.pem")


@pytest.mark.parametrize("name", ["b.m3u8", "live"])
@pytest.mark.parametrize("protocol", ["http", "https"])
def test_the_server_of_each_segment_is_checked(tmp_path, root, protocol, name):
    honest = certify(tmp_path / "server.pem", issuer=root) if protocol == "https" else None
    asked = []
    with (
        serving_folder(tmp_path, certify(tmp_path / "stranger.pem"), asked) as stranger,
        serving_folder(tmp_path, honest) as address,
    ):
        playlist = (tmp_path / "a.m3u8").read_text().replace("\na", f"\nhttps://{stranger}/a")
        (tmp_path / name).write_text(playlist)
        url = f"{protocol}://{address}/{name}"
        with pytest.raises(InputError, match="not trusted"):
            count(url)
        assert not asked
        assert count(url, certificate=[root, tmp_path / "stranger.pem"]) == FRAMES


@both_forms
def test_the_server_behind_a_redirection_is_checked(tmp_path, name):
    def redirect(connection):
        connection.recv(4096)
        reply = f"HTTP/1.0 302 Found\r\nLocation: https://{stranger}/{name}\r\n\r\n"
        connection.sendall(reply.encode())

    asked = []
    with (
        serving_folder(tmp_path, certify(tmp_path / "stranger.pem"), asked) as stranger,
        serving(redirect, redirect) as address,
    ):
        with pytest.raises(InputError, match="cannot be read"):
            count(f"http://{address}/{name}")
        assert not asked
        assert count(f"http://{address}/{name}", certificate=tmp_path / "stranger.pem") == FRAMES


@pytest.mark.parametrize(
    "save",
    [
        ssl.PEM_cert_to_DER_cert,
        lambda text: codecs.BOM_UTF8 + f"subject=Café\n{text}".replace("\n", "\r\n").encode(),
    ],
    ids=["der", "notepad"],
)
def test_a_certificate_as_people_save_it(tmp_path, save):
    context = certify(tmp_path / "camera.pem")
    (tmp_path / "camera.cer").write_bytes(save((tmp_path / "camera.pem").read_text()))
    assert count_from(context, tmp_path / "a.mkv", certificate=tmp_path / "camera.cer") == FRAMES


@pytest.mark.parametrize("name", ["root.key", "a.mkv", "empty.pem", "absent.pem"])
def test_a_file_that_is_no_certificate_is_named(tmp_path, name):
    (tmp_path / "empty.pem").touch()
    with pytest.raises(InputError, match=name):
        LiveSource("-", certificate=tmp_path / name)
