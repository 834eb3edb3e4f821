from quizbank.rosters.forms import sealed
from quizbank.rosters.reading import read_text
from tests.support.routes.route import ANYONE, STAFF, TEACHER, action, but, fetch, page


# fmt: off
def routes(s):
    course, roster = s.course, "New Student <new@example.org>"
    return [
        page("rosters:roster", TEACHER, course, post={"pasted": roster}, stores=False),
        action("rosters:invite", TEACHER, course,
               post={"people": sealed(read_text(roster), course)}),
        page("rosters:line", TEACHER, course, s.invitation, post={"email": "new@example.org"}),
        action("rosters:unmatch", TEACHER, course, s.taken_line),
        action("rosters:delete-line", TEACHER, course, s.invitation),
        page("courses:unconfirmed", STAFF, course, posters=TEACHER,
             post={"match": f"{s.student.pk}:{s.invitation.pk}"}),
        action("courses:set-section", TEACHER, course,
               post={"student": s.student.pk, "section": "Lab B"}),
        action("courses:set-details", TEACHER, course, s.student, post={"roll_number": "R17"}),
        action("courses:switch-code", TEACHER, course, post={"code": "off"}),
        page("rosters:invitations", TEACHER, course),
        fetch("rosters:links", TEACHER, course, "csv"),
        action("rosters:extend", TEACHER, course),
        action("rosters:revoke", TEACHER, course),
        action("rosters:revoke", TEACHER, course, s.invitation),
        action("rosters:renew", TEACHER, course, s.invitation),
        page("rosters:invitation", but(ANYONE, "classmate", "removed", "demoted", *STAFF),
             s.invitation.token, post={}),
    ]
# fmt: on
