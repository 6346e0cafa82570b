"""Servers on the loopback address."""

import socket
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def refusing():
    with socket.socket() as unready:
        unready.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unready.getsockname()[1]}"


@contextmanager
def serving(*answers):
    """Each answer is a function that is given one connection. Later ones are refused."""

    def serve():
        with suppress(OSError), server:
            for answer in answers:
                with server.accept()[0] as connection, suppress(OSError):
                    answer(connection)

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        address = f"127.0.0.1:{server.getsockname()[1]}"
        threading.Thread(target=serve, daemon=True).start()
        yield address


def http(*parts, header=""):
    """An answer to an HTTP request. A part that is a function is called and not sent."""

    def answer(connection):
        connection.recv(4096)
        connection.sendall(f"HTTP/1.0 200 OK\r\n{header}\r\n".encode())
        for part in parts:
            part() if callable(part) else connection.sendall(part)

    return answer


class Folder(SimpleHTTPRequestHandler):
    """Adds each path that is asked for to the list `asked`."""

    def __init__(self, *arguments, directory, asked=None):
        self._asked = [] if asked is None else asked
        super().__init__(*arguments, directory=directory)

    def guess_type(self, path):
        return "application/x-mpegurl" if path.endswith("live") else super().guess_type(path)

    def log_request(self, *_):
        self._asked.append(self.path)

    def log_message(self, *_):
        pass


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def serving_folder(folder, tls=None, asked=None):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Folder, directory=folder, asked=asked))
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    return running(server)
