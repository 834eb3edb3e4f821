from quizbank.dashboards.responses import responses_to
from tests.support.routes.route import STAFF, page


# fmt: off
def routes(s):
    course, quiz = s.course, s.quiz
    group = responses_to(quiz, s.own.pk)[0].sections["Results"][0]
    return [
        page("dashboards:course", STAFF, course),
        page("dashboards:heat-map", STAFF, course),
        page("dashboards:trends", STAFF, course),
        page("dashboards:quizzes", STAFF, course),
        page("dashboards:one-student", STAFF, course, s.student),
        page("dashboards:answers", STAFF, course, query={"student": s.student, "quiz": quiz}),
        page("dashboards:variant", STAFF, course, s.practised),
        page("dashboards:quiz", STAFF, quiz),
        page("dashboards:band", STAFF, quiz, 9),
        page("dashboards:question", STAFF, quiz, s.own),
        page("dashboards:group", STAFF, quiz, s.own, group.key),
    ]
# fmt: on
