import json

from quizbank.quizzes.sheet import stamp_of
from tests.support.routes.route import (
    ANYONE,
    NOBODY,
    OWNER,
    SIGNED_IN,
    STAFF,
    STUDENTS,
    action,
    fetch,
    page,
)


# fmt: off
def routes(s):
    change = {"position": 1, "answers": {"product": ["7", stamp_of(s.now) + 1]}}
    return [
        page("quizzes:home", SIGNED_IN),
        page("quizzes:ready-made", SIGNED_IN, query={"kind": "mock"}, post={"topic": "gini"}),
        page("quizzes:own", SIGNED_IN, post={"topics": "gini", "length": 1, "minutes": 5}),
        action("quizzes:discard", OWNER, s.self_made, stores=False),
        action("quizzes:discard", NOBODY, s.running),
        page("quizzes:quiz", STUDENTS, s.open_quiz),
        page("quizzes:quiz", NOBODY, s.draft_quiz),
        action("quizzes:start", STUDENTS, s.quiz),
        action("quizzes:start", NOBODY, s.draft_quiz),
        page("quizzes:attempt", OWNER, s.running),
        page("quizzes:attempt", OWNER, s.gate),
        action("quizzes:save", OWNER, s.running, post=json.dumps({"changes": [change]})),
        fetch("quizzes:worker", ANYONE),
        page("quizzes:review", OWNER + STAFF, s.ended),
        page("quizzes:review", OWNER + STAFF, s.held),
        page("quizzes:review", OWNER, s.self_made),
        page("quizzes:review", OWNER + STAFF, s.ended, query={"all": 1}),
        page("quizzes:review", OWNER + STAFF, s.held, query={"all": 1}),
        fetch("quizzes:breakdown", OWNER + STAFF, s.ended),
        fetch("quizzes:breakdown", STAFF, s.held),
        fetch("quizzes:reviewed", OWNER + STAFF, s.ended, 1),
        fetch("quizzes:reviewed", STAFF, s.held, 1),
        fetch("quizzes:reviewed", NOBODY, s.running, 1),
        action("quizzes:practise-again", OWNER, s.ended),
        action("quizzes:practise-again", NOBODY, s.held),
        action("quizzes:count-late", OWNER, s.self_made),
        action("quizzes:count-late", NOBODY, s.ended),
    ]
# fmt: on
