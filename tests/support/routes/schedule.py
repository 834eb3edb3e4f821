from tests.support.routes.route import STAFF, TEACHER, action, page


# fmt: off
def routes(s):
    return [
        page("schedule:schedule", STAFF, s.course, post={"gini": "2020-02-03"}, posters=TEACHER),
        action("schedule:add", TEACHER, s.course,
               post={"topics": "entropy", "first": "2020-02-03", "a_week": 1}),
    ]
# fmt: on
