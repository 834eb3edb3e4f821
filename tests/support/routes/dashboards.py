from quizbank.dashboards.responses import responses_to
from tests.support.routes.route import TEACHER, page


# fmt: off
def routes(s):
    course, quiz = s.course, s.quiz
    group = responses_to(quiz, s.own.pk)[0].sections["Results"][0]
    return [
        page("dashboards:course", TEACHER, course),
        page("dashboards:heat-map", TEACHER, course),
        page("dashboards:trends", TEACHER, course),
        page("dashboards:quizzes", TEACHER, course),
        page("dashboards:one-student", TEACHER, course, s.student),
        page("dashboards:answers", TEACHER, course, query={"student": s.student, "quiz": quiz}),
        page("dashboards:variant", TEACHER, course, s.practised),
        page("dashboards:quiz", TEACHER, quiz),
        page("dashboards:band", TEACHER, quiz, 9),
        page("dashboards:question", TEACHER, quiz, s.own),
        page("dashboards:group", TEACHER, quiz, s.own, group.key),
    ]
# fmt: on
