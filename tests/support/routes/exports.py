from tests.support.routes.route import STAFF, fetch, page


# fmt: off
def routes(s):
    return [
        page("exports:exports", STAFF, s.course),
        fetch("exports:spreadsheet", STAFF, s.course, "gradebook", "csv"),
        fetch("exports:spreadsheet", STAFF, s.course, "answers", "xlsx"),
        page("exports:lms-grades", STAFF, s.course),
        fetch("exports:lms-grades", STAFF, s.course,
              query={"target": "canvas", "assignments": f"quiz-{s.quiz.pk}"}),
    ]
# fmt: on
