"""Two real servers, with nothing in common but one PostgreSQL and the secret key."""

import itertools
import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest

from benchmarks.harness import ROOT, Client, Server, free_port
from benchmarks.postgresql import PASSWORD
from tests.accounts.racing import race
from tests.operations.seating import QUESTIONS

pytestmark = pytest.mark.own_site

SEAT = """
import json
from tests.operations.seating import seat_students
print(json.dumps(list(seat_students(5))))
"""


class Student:
    """Sits a quiz in which each answer is one more than the number shown."""

    def __init__(self, attempt_id, cookies):
        self.attempt_id, self.cookies = attempt_id, cookies

    def get(self, server, url):
        with closing(Client(server.port, self.cookies)) as client:
            return client.get(url)

    def post(self, server, url, form):
        with closing(Client(server.port, self.cookies)) as client:
            return client.post(url, form)

    def save(self, server, position, typed, submit=False):
        answers = {"sum": [str(typed), time.time_ns() // 1_000_000]}
        body = {"changes": [{"position": position, "answers": answers}], "submit": submit}
        headers = {"Accept": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        with closing(Client(server.port, self.cookies)) as client:
            url = f"/quizzes/attempts/{self.attempt_id}/save"
            return client.send("POST", url, json.dumps(body), headers)


def query(cluster, statement):
    with psycopg.connect(cluster.url) as database:
        return database.execute(statement).fetchall()


def test_two_servers_lose_nothing_to_races_crashes_or_a_database_restart(
    cluster, quizbank, tmp_path, monkeypatch, capfd
):
    """One test, since starting the servers is most of its cost."""
    monkeypatch.setenv("DATABASE_URL", cluster.url)
    monkeypatch.setenv("QUIZBANK_SECRET_KEY", "shared " * 8)
    servers = [Server(env={"QUIZBANK_DATA_DIR": str(tmp_path / name)}) for name in "ab"]
    with ExitStack() as running:
        assert race(running.enter_context, servers) == servers  # both on an empty database
        shipped = len(list(ROOT.glob("fixtures/questions/*/*.yaml")))
        assert query(cluster, "SELECT count(*) FROM bank_version") == [(shipped,)]
        seated = json.loads(quizbank("shell", "--no-imports", "--command", SEAT))
        student, *hall = itertools.starmap(Student, seated)

        send_a_practice_answer_to_both(student, servers, cluster)
        sit_a_quiz_while_a_server_dies(student, servers, cluster)
        restart_the_database_under_load(hall, servers, cluster)

    other_key = {"QUIZBANK_SECRET_KEY": "another " * 8}
    refusal = quizbank("serve", f"--port={free_port()}", status=1, **other_key)
    assert "another secret key" in refusal
    logged = capfd.readouterr().err
    assert "Service Unavailable" in logged
    assert PASSWORD not in logged
    assert "Traceback" not in logged


def right_answers(page):
    return [int(number) + 1 for number in re.findall(r"Take (\d+)\.", page.text)]


def send_a_practice_answer_to_both(student, servers, cluster):
    [[template]] = query(cluster, "SELECT id FROM bank_template WHERE slug = 'add-one'")
    give_up = time.monotonic() + 30
    while True:  # a server can take ten seconds to hear of a new template
        url = student.post(servers[0], "/practice/next", {"template": template}).headers["Location"]
        if answers := right_answers(student.get(servers[1], url)):
            break
        assert time.monotonic() < give_up
        time.sleep(0.5)
    [answer] = answers
    replies = race(lambda server: student.post(server, url, {"part-sum": answer}), servers * 3)
    assert [reply.status for reply in replies] == [200] * 6
    assert query(cluster, "SELECT status FROM answers_answer") == [("correct",)]


def sit_a_quiz_while_a_server_dies(student, servers, cluster):
    answers = right_answers(student.get(servers[0], f"/quizzes/attempts/{student.attempt_id}/"))
    assert len(answers) == QUESTIONS

    def save(position, among=servers):
        return student.save(among[position % len(among)], position, answers[position]).status

    assert [save(position) for position in range(20)] == [200] * 20
    assert race(save, range(20, 30)) == [200] * 10
    servers[0].kill()
    assert [save(position, servers[1:]) for position in range(30, 49)] == [200] * 19
    servers[0].start()

    handed_in = race(lambda server: student.save(server, 49, answers[49], True), servers * 2)
    results = f"/quizzes/results/{student.attempt_id}/"
    opened = race(lambda server: student.get(server, results), servers * 2)
    assert [reply.status for reply in handed_in + opened] == [200] * 8
    marks = f"SELECT score, out_of FROM quizzes_attempt WHERE id = {student.attempt_id}"
    assert query(cluster, marks) == [("50", "50")]
    logged = "SELECT status, count(*) FROM answers_answer GROUP BY status"
    assert query(cluster, logged) == [("correct", 1 + QUESTIONS)]


def keep_saving(student, servers, statuses, stop):
    """Each reply holds the whole sheet, so a lost save shows before anything replaces it."""
    acknowledged = {}
    for serial in range(1, 5000):
        if stop.is_set():
            return
        reply = student.save(servers[serial % 2], serial % QUESTIONS, serial)
        if reply.status == 200:
            acknowledged[serial % QUESTIONS] = serial
            sheet = json.loads(reply.text)["sheet"]
            for position, last in acknowledged.items():
                assert int(sheet[position]["answers"]["sum"][0] or 0) >= last
        statuses.append(reply.status)


def restart_the_database_under_load(hall, servers, cluster):
    stop, histories = threading.Event(), [[] for _ in hall]

    def wait_for(ending, of=all):
        give_up = time.monotonic() + 60
        while not of(statuses[-len(ending) :] == ending for statuses in histories):
            assert not any(saver.done() and not saver.result() for saver in savers)
            assert time.monotonic() < give_up
            time.sleep(0.01)

    with ThreadPoolExecutor(len(hall)) as pool:
        savers = [
            pool.submit(keep_saving, student, servers, statuses, stop)
            for student, statuses in zip(hall, histories, strict=True)
        ]
        try:
            wait_for([200] * 10)
            cluster.crash()
            wait_for([503], of=any)
            cluster.start()
            for statuses in histories:
                assert set(statuses) <= {200, 503}
                statuses.clear()
            wait_for([200] * 10)
        finally:
            stop.set()
    assert [saver.exception() for saver in savers] == [None] * len(hall)
