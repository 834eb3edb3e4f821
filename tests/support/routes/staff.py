from tests.support.routes.route import ANYONE, STAFF, TEACHER, action, but, page


# fmt: off
def routes(s):
    course, invitation = s.course, s.staff_invitation
    return [
        action("courses:add-instructor", TEACHER, course,
               post={"email": "ta@example.org", "role": "assistant"}),
        action("courses:remove-instructor", STAFF, course, s.assistant),
        action("courses:hand-over", TEACHER, course, s.heir),
        action("courses:withdraw", TEACHER, course, invitation),
        action("courses:archive", TEACHER, course),
        page("courses:staff-invitation", ANYONE, invitation.token, post={},
             posters=but(ANYONE, "instructor")),
        action("courses:write", STAFF, course, post={"students": s.student}, stores=False),
        page("courses:class-mail", STAFF, course, s.class_mail),
    ]
# fmt: on
