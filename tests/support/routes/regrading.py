from tests.regrading.repairing import Previewed
from tests.support.routes.route import (
    ADMINISTRATOR,
    INSTRUCTORS,
    OWNER,
    SIGNED_IN,
    STAFF,
    TEACHER,
    page,
    plain,
)


# fmt: off
def routes(s):
    def approved(name, who, *args, **choice):
        """The preview of a fix, with the form that applies it."""
        plainly = {key: plain(value) for key, value in choice.items()}
        preview = Previewed(getattr(s, who[0]), page(name, who, *args).url, **plainly)
        return page(name, who, *args, query=choice, post=preview.approval())

    return [
        page("regrading:report", OWNER, s.running.questions.first().variant, post={"message": "?"}),
        page("regrading:reports", SIGNED_IN),
        page("regrading:inbox", (*INSTRUCTORS, "assistant")),
        page("regrading:course", STAFF, s.course),
        page("regrading:handle", STAFF, s.report, post={"reply": "It is right."}),
        page("regrading:handle", ADMINISTRATOR, s.site_report, post={"reply": "It is right."}),
        page("regrading:course-regrades", TEACHER, s.course),
        page("regrading:quiz", TEACHER, s.quiz),
        page("regrading:template", TEACHER, s.own),
        page("regrading:fix", TEACHER, s.course, s.own),
        approved("regrading:fix", TEACHER, s.course, s.built_in, remedy="award", quiz=s.quiz),
        page("regrading:set-mark", TEACHER, s.question),
        approved("regrading:set-mark", TEACHER, s.question, remedy="override", marks="1/2"),
        page("regrading:logged", TEACHER, s.ruling),
        page("regrading:take-back", TEACHER, s.ruling),
        page("regrading:site", ADMINISTRATOR),
        page("regrading:site-fix", ADMINISTRATOR, s.built_in),
    ]
# fmt: on
