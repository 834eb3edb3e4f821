"""`exam_hall --prepare` readies a site for a load test that someone else writes."""

import json
import subprocess
import sys
import time

import pytest

from benchmarks.harness import ROOT, Client, Server

pytestmark = pytest.mark.own_site


def test_each_session_can_sit_the_quiz_that_it_publishes(data):
    options = ["--prepare", "--students", "2", "--opens-in", "0", "--closes-in", "600", "--json"]
    with Server() as server:
        command = [sys.executable, "-m", "benchmarks.exam_hall", *options]
        began, hall = time.time(), json.loads(subprocess.check_output(command, cwd=ROOT))
        assert set(hall) == {"quiz", "opens", "closes", "sessions"}
        assert began < hall["opens"] < time.time()
        assert hall["closes"] - hall["opens"] == pytest.approx(600)
        papers = set()
        for session in hall["sessions"]:
            client = Client(server.port, {"sessionid": session})
            client.get(f"/quizzes/{hall['quiz']}/")
            paper = client.post(f"/quizzes/{hall['quiz']}/start/", {}).headers["Location"]
            assert client.get(paper).text.count('<section class="question"') == 20
            papers.add(paper)
            client.close()
    assert len(papers) == 2
