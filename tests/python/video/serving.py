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


@contextmanager
def serving_folder(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
