from quizbank.rosters.forms import sealed
from quizbank.rosters.reading import read_text
from quizbank.rosters.roster import Outcome
from tests.support.routes.route import ANYONE, STAFF, TEACHER, action, but, fetch, page


# fmt: off
def routes(s):
    course, roster = s.course, "New Student <new@example.org>"
    return [
        page("rosters:roster", TEACHER, course, post={"pasted": roster}, stores=False),
        action("rosters:invite", TEACHER, course,
               post={"people": sealed("people", read_text(roster).people(Outcome.NEW), course)}),
        page("rosters:invitations", TEACHER, course),
        fetch("rosters:links", TEACHER, course, "csv"),
        action("rosters:extend", TEACHER, course),
        action("rosters:revoke", TEACHER, course),
        action("rosters:revoke", TEACHER, course, s.invitation),
        action("rosters:renew", TEACHER, course, s.invitation),
        page("rosters:invitation", but(ANYONE, "removed", "demoted", *STAFF),
             s.invitation.token, post={}),
    ]
# fmt: on
