from tests.support.routes.route import TEACHER, fetch, page


# fmt: off
def routes(s):
    return [
        page("exports:exports", TEACHER, s.course),
        fetch("exports:spreadsheet", TEACHER, s.course, "gradebook", "csv"),
        fetch("exports:spreadsheet", TEACHER, s.course, "answers", "xlsx"),
    ]
# fmt: on
