"""What we rely on in granian. Run these first when its version changes."""

import http.client
import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import pytest

from benchmarks.harness import ROOT, Client, Server

pytestmark = pytest.mark.own_site


def small_site(*options):
    command = [sys.executable, "-m", "tests.operations.small_site", *options]
    return Server(command, env={"PYTHONPATH": str(ROOT)})


def ask(server, method, path, body=None, headers=None):
    with closing(Client(server.port)) as client:
        return json.loads(client.send(method, path, body, headers).text)


def sending(server, request):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    line.sendall(request.replace("\n", "\r\n").encode())
    return line


def status_on(line):
    with line:
        return int(line.recv(12)[9:])


@pytest.fixture(scope="module")
def impatient():
    with small_site("--impatient") as server:
        yield server


@pytest.fixture(scope="module")
def patient():
    with small_site() as server:
        yield server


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
        start = ask(server, "POST", "/save", "a=b")
        assert page["loaded_in"] == server.process.pid != page["process"]
        assert page["thread"].startswith("page lane")
        assert start["thread"].startswith("save lane")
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


def test_signals_in_quick_succession_stop_it_cleanly(capfd):
    with small_site() as server:
        while server.process.poll() is None:  # as when make passes on what its group was sent
            for _ in range(200):
                os.kill(server.process.pid, signal.SIGTERM)
        assert server.process.returncode == 0
    assert capfd.readouterr().err == ""


def test_a_worker_that_dies_is_replaced(capfd):
    with small_site() as server:
        first = ask(server, "GET", "/")["process"]
        os.kill(first, signal.SIGKILL)
        server.wait_until_it_answers()
        second = ask(server, "GET", "/")["process"]
        assert second != first
    assert f"Worker {first} has died" in capfd.readouterr().err


def test_a_worker_that_cannot_start_stops_the_server():
    script = """
import os, signal, sys
from quizbank.operations import supervisor
signal.pthread_sigmask(signal.SIG_BLOCK, supervisor.SIGNALS)
supervisor.SHORTEST_LIFE = 60
sys.exit(supervisor.supervise({os.fork() or os._exit(1)}, ["/bin/sh", "-c", "exit 1"]))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=60)
    assert (ran.returncode, b"keeps dying" in ran.stderr) == (1, True)


def test_a_request_reaches_django_as_it_was_sent(patient):
    body, headers = "x" * 300_000, {"Cookie": "sessionid=1", "X_Forwarded_For": "192.0.2.7"}
    seen = ask(patient, "POST", "/caf%C3%A9%20%2541/", body, headers)
    assert (seen["path"], seen["from"]) == ("/café %41/", ["127.0.0.1", None])
    assert seen["body"] == body


def test_slow_bodies_stall_nobody_and_time_out(impatient):
    head = "POST /save HTTP/1.1\nHost: a\nCookie: sessionid=1\nContent-Length: {}\n\na"
    slow = [sending(impatient, head.format(size)) for size in [100] * 140 + [10**6] * 16]
    assert ask(impatient, "POST", "/save", "a=b")["body"] == "a=b"
    assert {status_on(line) for line in slow} == {408}


def test_a_request_is_timed_when_its_body_is_in_and_a_full_lane_says_so(impatient):
    get = "GET /held HTTP/1.1\nHost: a\nConnection: close\n\n"
    first = sending(impatient, get)
    assert ask(impatient, "GET", "/until-held")["held"]
    line = [sending(impatient, get) for _ in range(3)]
    [refused], _, _ = select.select(line, [], [], 60)
    assert status_on(refused) == 503
    before_release = time.time()
    ask(impatient, "GET", "/release")
    for waited in {first, *line} - {refused}:
        with waited, waited.makefile("rb") as reply:
            assert json.loads(reply.readlines()[-1])["arrived"] < before_release


def test_an_answer_held_back_is_timed_by_its_last_byte(patient):
    with half_sent(patient) as line:
        finished = time.time()
        line.sendall(b"=b")
        reply = http.client.HTTPResponse(line)
        reply.begin()
        assert json.load(reply)["arrived"] >= finished


def test_a_download_that_nobody_reads_gives_up_its_thread(impatient):
    ask(impatient, "GET", "/release")
    with sending(impatient, "GET /endless HTTP/1.1\nHost: a\n\n") as unread:
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert ask(impatient, "GET", "/held")["thread"].startswith("password lane")
