from tests.support.routes.route import (
    INSTRUCTORS,
    SIGNED_IN,
    STAFF,
    STUDENTS,
    TEACHER,
    action,
    but,
    page,
)


# fmt: off
def routes(s):
    course, code = s.course, s.course.shown_code
    return [
        page("courses:list", SIGNED_IN, post={"code": code}, stores=False),
        page("courses:create", INSTRUCTORS, post={"name": "Statistics"}),
        page("courses:join", but(SIGNED_IN, "removed", "demoted"), code, post={}),
        page("courses:detail", STUDENTS + STAFF, course),
        action("courses:leave", STUDENTS, course),
        page("courses:settings", TEACHER, course, post={"name": "Renamed"}),
        page("courses:detail", TEACHER, s.added_to),
        action("courses:share-templates", TEACHER, s.added_to),
        action("courses:renew-code", TEACHER, course),
        action("courses:add-instructor", TEACHER, course, post={"email": s.colleague.email}),
        action("courses:remove-instructor", TEACHER, course, s.demoted),
        page("courses:students", STAFF, course),
        page("courses:student", STAFF, course, s.student, post={"time_factor": "4/3"}),
        action("courses:remove-student", TEACHER, course, s.student),
        action("courses:restore-student", TEACHER, course, s.removed),
    ]
# fmt: on
