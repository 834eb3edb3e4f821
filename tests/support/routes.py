"""Every URL of the full site, with who may reach it and a form that it accepts.

The people are as the manuals describe them. `student` owns the work, `instructor` teaches the
course and owns the templates, `demoted` taught it too but is now a student, and `colleague` and
`administrator` have no part in it.
"""

import json
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.db.models import Model
from django.urls import URLResolver, resolve, reverse

from quizbank.accounts.resets import reset_path
from quizbank.dashboards.responses import responses_to
from quizbank.exchange.forms import sealed
from quizbank.exchange.rosters.reading import read_text
from quizbank.exchange.rosters.roster import Outcome
from quizbank.practice.guest import _new_sample
from quizbank.quizzes.sheet import stamp_of
from tests.regrading.repairing import Previewed
from tests.support.cast import PASSWORD

OWNER = ("student",)
STUDENTS = (*OWNER, "classmate")
TEACHER = ("instructor",)
ADMINISTRATOR = ("administrator",)
INSTRUCTORS = (*TEACHER, "colleague", *ADMINISTRATOR)
SIGNED_IN = (*STUDENTS, "outsider", "removed", "demoted", *INSTRUCTORS)
ANYONE = ("signed out", *SIGNED_IN)
NOBODY = ()


def patterns_in(resolver, prefix=""):
    for each in resolver.url_patterns:
        pattern = prefix + str(each.pattern).removeprefix("^")
        yield from patterns_in(each, pattern) if isinstance(each, URLResolver) else [pattern]


def but(people, *others):
    return tuple(each for each in people if each not in others)


def plain(value):
    return value.pk if isinstance(value, Model) else value


@dataclass(frozen=True)
class Route:
    name: str
    who: tuple[str, ...]
    args: tuple
    get: str | None  # "page", "other" (a file, a fragment or a redirect), or None for no GET
    post: dict | str | None = None  # a sound form or JSON body, or None for no POST
    query: dict = field(default_factory=dict)
    stores: bool = True  # whether that POST changes anything

    @property
    def url(self):
        path = reverse(self.name, args=[plain(each) for each in self.args])
        query = urlencode({name: plain(value) for name, value in self.query.items()})
        return f"{path}?{query}" if query else path


def page(name, who, *args, **more):
    return Route(name, who, args, "page", **more)


def fetch(name, who, *args, **more):
    return Route(name, who, args, "other", **more)


def action(name, who, *args, post=(), **more):
    return Route(name, who, args, None, post or {}, **more)


def routes_of(site):
    groups = (_accounts, _practice, _sitting, _courses, _teaching, _dashboards, _regrading, _bank)
    return [route for group in (*groups, _files) for route in group(site)]


# fmt: off
def _accounts(s):
    newcomer = {"name": "New", "email": "new@example.org", "password": PASSWORD}
    known = {"email": s.forgetful.email}
    reset = resolve(reset_path(s.forgetful)).kwargs.values()
    return [
        fetch("healthz", ANYONE),
        page("accounts:sign-up", ANYONE, post=newcomer),
        page("accounts:sign-in", ANYONE, post={"username": known["email"], "password": PASSWORD}),
        action("accounts:sign-out", ANYONE, stores=False),
        page("accounts:setup", NOBODY, s.setup_link.token, post=newcomer),
        page("accounts:forgotten-password", ANYONE, post=known, stores=False),
        page("accounts:reset", ANYONE, *reset, post={"password": PASSWORD}, stores=False),
        page("accounts:account", SIGNED_IN, post={"name": "Renamed"}),
        page("accounts:change-password", SIGNED_IN,
             post={"current_password": PASSWORD, "password": "eight blue kettles"}),
        action("exchange:own-data", SIGNED_IN, stores=False),
        page("exchange:delete-account", SIGNED_IN, post={"understood": "on", "password": PASSWORD}),
        page("accounts:people", ADMINISTRATOR),
        action("accounts:set-role", ADMINISTRATOR, s.outsider, post={"role": "instructor"}),
    ]


def _practice(s):
    ticket = _new_sample().ticket
    typed = {"part": "product", "typed": "1/2"}
    return [
        page("practice:front", ANYONE, post={"ticket": ticket, "part-product": "7"}, stores=False),
        fetch("practice:sample-reading", ANYONE, ticket, query=typed),
        page("manual:contents", ANYONE),
        page("manual:page", ANYONE, "typing-answers"),
        page("practice:topics", SIGNED_IN),
        page("practice:history", SIGNED_IN),
        page("practice:note", SIGNED_IN, "gini"),
        action("practice:next", SIGNED_IN, post={"topic": "gini"}),
        page("practice:question", OWNER, s.unfinished, post={"part-triple": "2"}),
        page("practice:question", OWNER, s.practised, post={"hint": "1"}),
        page("practice:question", NOBODY, s.held.questions.first().variant, post={"solution": ""}),
        fetch("answers:reading", OWNER, s.practised, query=typed),
        page("dashboards:student", SIGNED_IN),
    ]


def _sitting(s):
    change = {"position": 1, "answers": {"product": ["7", stamp_of(s.now) + 1]}}
    return [
        page("quizzes:home", SIGNED_IN),
        action("quizzes:ready-made", SIGNED_IN, post={"kind": "topic", "topic": "gini"}),
        page("quizzes:own", SIGNED_IN, post={"topics": "gini", "length": 1, "minutes": 5}),
        page("quizzes:quiz", STUDENTS, s.open_quiz),
        page("quizzes:quiz", NOBODY, s.draft_quiz),
        action("quizzes:start", STUDENTS, s.quiz),
        action("quizzes:start", NOBODY, s.draft_quiz),
        page("quizzes:attempt", OWNER, s.running),
        page("quizzes:attempt", OWNER, s.gate),
        action("quizzes:save", OWNER, s.running, post=json.dumps({"changes": [change]})),
        fetch("quizzes:worker", ANYONE),
        page("quizzes:review", OWNER + TEACHER, s.ended),
        page("quizzes:review", OWNER + TEACHER, s.held),
        page("quizzes:review", OWNER, s.self_made),
        fetch("quizzes:reviewed", OWNER, s.ended, 1),
        fetch("quizzes:reviewed", NOBODY, s.held, 1),
        fetch("quizzes:reviewed", NOBODY, s.running, 1),
        action("quizzes:practise-again", OWNER, s.ended),
        action("quizzes:practise-again", NOBODY, s.held),
        action("quizzes:count-late", OWNER, s.self_made),
        action("quizzes:count-late", NOBODY, s.ended),
    ]


def _courses(s):
    course, code = s.course, s.course.shown_code
    roster = "New Student <new@example.org>"
    return [
        page("courses:list", SIGNED_IN, post={"code": code}, stores=False),
        page("courses:create", INSTRUCTORS, post={"name": "Statistics"}),
        page("courses:join", but(SIGNED_IN, "removed", "demoted"), code, post={}),
        page("courses:detail", STUDENTS + TEACHER, course),
        action("courses:leave", STUDENTS, course),
        page("courses:settings", TEACHER, course, post={"name": "Renamed"}),
        page("courses:detail", TEACHER, s.added_to),
        action("courses:share-templates", TEACHER, s.added_to),
        action("courses:renew-code", TEACHER, course),
        action("courses:add-instructor", TEACHER, course, post={"email": s.colleague.email}),
        action("courses:remove-instructor", TEACHER, course, s.demoted),
        page("courses:students", TEACHER, course),
        page("courses:student", TEACHER, course, s.student, post={"time_factor": "4/3"}),
        action("courses:remove-student", TEACHER, course, s.student),
        action("courses:restore-student", TEACHER, course, s.removed),
        page("exchange:roster", TEACHER, course, post={"pasted": roster}, stores=False),
        action("exchange:invite", TEACHER, course,
               post={"people": sealed("people", read_text(roster).people(Outcome.NEW), course)}),
        page("exchange:invitations", TEACHER, course),
        fetch("exchange:links", TEACHER, course, "csv"),
        action("exchange:extend", TEACHER, course),
        action("exchange:revoke", TEACHER, course),
        action("exchange:revoke", TEACHER, course, s.invitation),
        action("exchange:renew", TEACHER, course, s.invitation),
        page("exchange:invitation", but(ANYONE, "removed", "demoted", "instructor"),
             s.invitation.token, post={}),
    ]


def _teaching(s):
    quiz, amounts = s.quiz, {"count": 1, "marks": 3}
    settings = {
        "title": "Renamed", "zone": "Asia/Kolkata", "minutes": 5, "opens_at": "2020-01-01T09:00",
        "counting": "best", "scheme": "parts", "show_scores": "end", "show_solutions": "held",
    }
    return [
        page("teaching:quizzes", TEACHER, s.course, post={"title": "Week 6"}),
        page("teaching:quiz", TEACHER, s.held_quiz),
        page("teaching:quiz", TEACHER, s.draft_quiz),
        page("teaching:settings", TEACHER, quiz, post=settings),
        action("teaching:publish", TEACHER, s.draft_quiz),
        action("teaching:unpublish", TEACHER, quiz),
        action("teaching:preview", TEACHER, quiz),
        action("teaching:release", TEACHER, s.held_quiz, post={"what": "solutions"}),
        action("teaching:duplicate", TEACHER, quiz, post={"course": s.course}),
        action("teaching:delete", TEACHER, s.draft_quiz),
        page("teaching:questions", TEACHER, s.draft_quiz),
        page("teaching:sample", TEACHER, quiz, s.own),
        action("teaching:add-template", TEACHER, quiz, post={"template": s.shared}),
        action("teaching:add-pool", TEACHER, quiz, post={"topic": s.topic, **amounts}),
        action("teaching:change-item", TEACHER, quiz, s.item, post={"part": "total", **amounts}),
        action("teaching:move-item", TEACHER, quiz, s.item, post={"way": "down"}),
        action("teaching:remove-item", TEACHER, quiz, s.item),
        page("teaching:monitor", TEACHER, s.open_quiz),
        page("teaching:attempt", TEACHER, s.running),
        page("teaching:attempt", TEACHER, s.ended),
        page("teaching:attempt", NOBODY, s.self_made),
        action("teaching:extend", TEACHER, s.running, post={"minutes": 5}),
        action("teaching:reopen", TEACHER, s.held, post={"minutes": 5}),
        action("teaching:dismiss", TEACHER, s.ended, post={"late": s.late_save}),
        action("teaching:keep-for-quizzes", TEACHER, s.held_quiz),
        action("teaching:hold", TEACHER, s.held_quiz),
        action("teaching:accept", TEACHER, s.ended, post={"late": s.late_save}),
    ]


def _dashboards(s):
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


def _regrading(s):
    def approved(name, who, *args, **choice):
        """The preview of a repair, with the form that applies it."""
        plainly = {key: plain(value) for key, value in choice.items()}
        preview = Previewed(getattr(s, who[0]), page(name, who, *args).url, **plainly)
        return page(name, who, *args, query=choice, post=preview.approval())

    return [
        page("regrading:report", OWNER, s.running.questions.first().variant, post={"message": "?"}),
        page("regrading:reports", SIGNED_IN),
        page("regrading:inbox", INSTRUCTORS),
        page("regrading:course", TEACHER, s.course),
        page("regrading:handle", TEACHER, s.report, post={"reply": "It is right."}),
        page("regrading:handle", ADMINISTRATOR, s.site_report, post={"reply": "It is right."}),
        page("regrading:course-regrades", TEACHER, s.course),
        page("regrading:quiz", TEACHER, s.quiz),
        page("regrading:template", TEACHER, s.own),
        page("regrading:repair", TEACHER, s.course, s.own),
        approved("regrading:repair", TEACHER, s.course, s.built_in, remedy="award", quiz=s.quiz),
        page("regrading:override", TEACHER, s.question),
        approved("regrading:override", TEACHER, s.question, remedy="override", marks="1/2"),
        page("regrading:logged", TEACHER, s.repair),
        page("regrading:site", ADMINISTRATOR),
        page("regrading:site-repair", ADMINISTRATOR, s.built_in),
    ]


def _bank(s):
    own, draft, text = s.own, s.draft, {"source": s.draft.source + "\n"}
    typed = {"part": "product", "typed": "1/2"}
    return [
        page("authoring:bank", INSTRUCTORS),
        page("authoring:drafts", INSTRUCTORS),
        page("authoring:reference", INSTRUCTORS, query={"q": "gini"}),
        page("authoring:topics", INSTRUCTORS, post={"title": "Thermodynamics"}),
        page("authoring:rename-topic", TEACHER, s.topic.slug, post={"title": "Totals"}),
        action("authoring:remove-topic", TEACHER, s.unused_topic.slug),
        page("authoring:template", TEACHER, own),
        fetch("authoring:template", INSTRUCTORS, s.shared),
        page("authoring:version", TEACHER, own, 2),
        action("authoring:preview", TEACHER, own.current, post={"seed": 2}, stores=False),
        fetch("authoring:reading", INSTRUCTORS, s.shared.current, 1, query=typed),
        fetch("authoring:reading", TEACHER, own.current, 1, query=typed | {"part": "total"}),
        action("authoring:copy", TEACHER, own),
        action("authoring:copy", INSTRUCTORS, s.shared),
        action("authoring:revise", TEACHER, s.shared),
        action("authoring:revise", NOBODY, s.built_in),
        action("authoring:audience", TEACHER, s.shared, post={"quiz_only": "on"}),
        action("authoring:retire", TEACHER, s.shared),
        action("authoring:restore", TEACHER, own, 1),
        page("authoring:new", INSTRUCTORS, post={"kind": "number"}),
        page("authoring:edit", TEACHER, draft),
        action("authoring:save", TEACHER, draft, post={"revision": 0, **text}),
        action("authoring:set-aside", INSTRUCTORS, post=text),
        action("authoring:draft-preview", TEACHER, draft, post={"seed": 2, **text}, stores=False),
        fetch("authoring:draft-reading", TEACHER, draft, 1, query=typed),
        action("authoring:check", TEACHER, draft, post=text, stores=False),
        action("authoring:publish", TEACHER, draft, post={"revision": 0}),
        action("authoring:discard", TEACHER, draft),
    ]


def _files(s):
    export = {"post": {"target": "moodle", "variants": 1}, "stores": False}
    return [
        fetch("authoring:download", TEACHER, s.own, 1),
        fetch("authoring:download-zip", INSTRUCTORS),
        page("authoring:upload", INSTRUCTORS),
        action("authoring:upload-files", INSTRUCTORS, stores=False),
        page("exchange:exports", TEACHER, s.course),
        fetch("exchange:spreadsheet", TEACHER, s.course, "gradebook", "csv"),
        fetch("exchange:spreadsheet", TEACHER, s.course, "answers", "xlsx"),
        page("question_exchange:choose", INSTRUCTORS),
        page("question_exchange:template", TEACHER, s.own, **export),
        page("question_exchange:topic", INSTRUCTORS, s.topic, **export),
        page("question_exchange:quiz", TEACHER, s.quiz, **export),
        page("question_exchange:import", INSTRUCTORS, post={"topic": s.topic}, stores=False),
        page("question_exchange:print", TEACHER, s.quiz, post={"count": 1}),
        page("question_exchange:papers", TEACHER, s.papers),
        page("question_exchange:key", TEACHER, s.papers),
        page("question_exchange:solutions", TEACHER, s.papers),
    ]
# fmt: on
