"""What we rely on in granian. Run these first when its version changes."""

import http.client
import json
import os
import signal
import socket
import sys
import time
from contextlib import closing, contextmanager, suppress

import pytest

from benchmarks.harness import ROOT, Client, Server

pytestmark = pytest.mark.own_site


def small_site(*options):
    command = [sys.executable, "-m", "tests.operations.small_site", *options]
    return Server(command, env={"PYTHONPATH": str(ROOT)})


def ask(server, method, path, body=None):
    with closing(Client(server.port)) as client:
        return json.loads(client.send(method, path, body).text)


@contextmanager
def half_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        head = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3\r\nExpect: 100-continue"
        line.sendall(f"{head}\r\n\r\na".encode())
        assert line.recv(100).startswith(b"HTTP/1.1 100")  # so the server is reading it
        yield line


def wait_until_it_takes_no_more(server):
    give_up = time.monotonic() + 60
    with suppress(ConnectionError):
        while True:
            socket.create_connection(("127.0.0.1", server.port)).close()
            assert time.monotonic() < give_up
            time.sleep(0.01)


def test_a_forked_worker_answers_in_lanes_and_hides_no_failure(capfd):
    with small_site("--nohup") as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        with half_sent(server):
            pass  # a phone loses its signal

        page = ask(server, "GET", "/")
        start = ask(server, "POST", "/quizzes/1/start/", "a=b")
        assert page["loaded_in"] == server.process.pid != page["process"]
        assert page["thread"].startswith("main lane")
        assert start["thread"].startswith("costly lane")
        assert start["body"] == "a=b"

        # A download that fails half way must not look whole.
        with pytest.raises((http.client.IncompleteRead, ConnectionError)):
            ask(server, "GET", "/broken")
        server.process.terminate()
        assert server.process.wait(timeout=60) == 0
    logged = capfd.readouterr().err
    assert logged.count("Traceback") == 1
    assert "postgresql://me:[hidden]@db/quiz" in logged


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "closed"])
def test_a_terminal_stops_the_server_once_it_has_answered(sent, capfd):
    with small_site() as server, half_sent(server) as line:
        os.killpg(server.process.pid, sent)
        wait_until_it_takes_no_more(server)
        line.sendall(b"=b")
        assert b'"body": "a=b"' in line.makefile("rb").read()
        assert server.process.wait(timeout=60) == 0
    assert capfd.readouterr().err == ""  # it would say so, had it killed a worker that hung
