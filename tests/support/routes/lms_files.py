from tests.support.routes.route import INSTRUCTORS, TEACHER, page


# fmt: off
def routes(s):
    export = {"post": {"target": "moodle", "variants": 1}, "stores": False}
    return [
        page("lms_files:choose", INSTRUCTORS),
        page("lms_files:template", TEACHER, s.own, **export),
        page("lms_files:topic", INSTRUCTORS, s.topic, **export),
        page("lms_files:quiz", TEACHER, s.quiz, **export),
        page("lms_files:import", INSTRUCTORS, post={"topic": s.topic}, stores=False),
        page("lms_files:print", TEACHER, s.quiz, post={"count": 1}),
        page("lms_files:papers", TEACHER, s.papers),
        page("lms_files:key", TEACHER, s.papers),
        page("lms_files:solutions", TEACHER, s.papers),
    ]
# fmt: on
