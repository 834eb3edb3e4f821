"""The site as one thing: every URL of tests/support/routes, as everyone, and with bad input."""

import re
from dataclasses import replace

from django.db.models import Model
from django.urls import get_resolver, resolve, reverse
from django.utils import timezone

from quizbank.answers.models import Ruling
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses.models import Course
from quizbank.quizzes.models import Quiz, Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.regrading import reports
from tests.quizzes.sitting import change, make_quiz, right_answers, sit
from tests.regrading.repairing import preview, repair
from tests.support.bank import CHAIN, PRODUCT
from tests.support.cast import signed_in
from tests.support.full_site import ELSEWHERE, MARKUP, renamed
from tests.support.routes import routes_of
from tests.support.routes.route import (
    ANYONE,
    OWNER,
    SIGNED_IN,
    STAFF,
    STUDENTS,
    TEACHER,
    action,
    fetch,
    page,
    patterns_in,
)
from tests.support.walker import undone

MASTHEAD = re.compile(r'<header class="masthead">.*?</header>', re.DOTALL)
JUNK = ["", "9" * 30, "a\0b", "٣²", "x" * 6000]
QUERY_NAMES = [
    *("page", "q", "show", "sort", "role", "next", "zone", "topic", "tag", "kind", "difficulty"),
    *("group", "part", "typed", "quiz", "since", "until", "student", "template", "mistake"),
    *("measure", "remedy", "version", "tolerance", "marks"),
]
LEAVE_AN_ARCHIVE_ALONE = ("teaching:preview", "gradebook:copy")  # though they store something
PRIVATE = re.compile(r"Week \d|Tripled|Drafted")  # the course's quizzes and unshared templates


def methods_of(route):
    return ["GET"] * bool(route.get) + ["POST"] * (route.post is not None)


def test_the_table_knows_every_url(site):
    known = {resolve(route.url.split("?")[0]).route for route in routes_of(site)}
    assert set(patterns_in(get_resolver())) == known


def faults_in(reply, who, method, route):
    if method not in methods_of(route):
        if reply.writes or not (who in route.who or reply.refused or reply.status == 405):
            yield "the wrong method had an effect"
    elif who not in route.open_to(method):
        if not reply.refused or reply.writes:
            yield "was not refused"
    elif reply.refused or reply.status >= 400:
        yield "was refused"
    elif reply.writes and (method == "GET" or not route.stores):
        yield "changed something"
    if who not in STUDENTS + STAFF and PRIVATE.search(reply.text):
        yield "shows what is private to the course"
    if "no-store" not in reply.caching:
        yield "may be kept by the browser"
    if reply.is_html and MARKUP in reply.text:
        yield "shows someone's text as markup"
    if reply.status == 200 and who in SIGNED_IN and (masthead := MASTHEAD.search(reply.text)):
        marked = re.findall(r'aria-current="page">(\w+)', masthead[0])
        if route.who != ANYONE and len(marked) != 1:
            yield f"marks {marked} in the masthead"


def test_every_url_opens_to_its_own_people_and_changes_nothing_for_others(site, walker):
    faults = []
    for route in routes_of(site):
        stored = False
        for who in ANYONE:
            for method in ("GET", "POST"):
                reply = walker.send(who, method, route)
                stored |= bool(reply.writes)
                faults += [
                    f"{method} {route.url} as {who} {fault}: {reply.status} {reply.writes}"
                    for fault in faults_in(reply, who, method, route)
                ]
        if route.who and route.post is not None and route.stores and not stored:
            faults.append(f"The form for {route.url} stores nothing, so its refusals prove nothing")
    assert not faults, "\n".join(faults)


def test_no_form_changes_an_archived_course_and_its_pages_still_open(site, walker):
    of_the_course = [
        route
        for route in routes_of(site)
        if route.who in (TEACHER, STAFF)
        and not route.name.startswith("authoring:")
        and route.name not in LEAVE_AN_ARCHIVE_ALONE
    ]
    Course.objects.update(archived_at=site.now)
    changed = [r.name for r in of_the_course if walker.send("instructor", "POST", r).writes]
    assert changed == []
    to_read = [route for route in of_the_course if route.get and route.who == STAFF]
    assert [r.name for r in to_read if walker.send("assistant", "GET", r).refused] == []


def test_a_closed_book_quiz_pauses_every_url_that_it_does_not_need(site, walker):
    Quiz.objects.update(open_book=False)
    still_open = {
        route.name
        for route in routes_of(site)
        for method in methods_of(route)
        for reply in [walker.send("student", method, route)]
        if "paused" not in reply.text or reply.status != 403 or reply.writes
    }
    assert {name for name in still_open if not name.startswith(("accounts:", "manual:"))} == {
        *("today:manifest", "today:worker"),
        *("quizzes:quiz", "quizzes:start", "quizzes:attempt", "quizzes:save", "quizzes:worker"),
        *("lti:login", "lti:launch", "lti:enter"),
        *("answers:reading", "picture", "regrading:report"),
    }


def each_replaced(route, replacements):
    """The route with one argument, query value or form field changed at a time."""
    for place, value in enumerate(route.args):
        for new in replacements("args", value):
            yield replace(route, args=(*route.args[:place], new, *route.args[place + 1 :]))
    for where in ("query", "post"):
        values = getattr(route, where)
        for name, value in values.items() if isinstance(values, dict) else ():
            for new in replacements(where, value):
                yield replace(route, **{where: values | {name: new}})


def test_another_courses_ids_reach_nothing_even_beside_ones_own(site, elsewhere, walker):
    def foreign(_, value):
        return [elsewhere[type(value)]] if type(value) in elsewhere else []

    taught = [route for route in routes_of(site) if route.who in (TEACHER, STAFF)]
    mixed = [each for route in taught for each in each_replaced(route, foreign)]
    assert len(mixed) > 80
    faults = [
        f"{method} {route.url} {route.post}: {reply.status} {reply.writes}"
        for route in mixed
        for method in methods_of(route)[-1:]
        for reply in [walker.send("instructor", method, route)]
        if reply.writes or ELSEWHERE in reply.text
    ]
    assert not faults, "\n".join(faults)


def test_a_student_cannot_practise_a_template_kept_for_quizzes(site, elsewhere, walker):
    client, kept = signed_in(site.student), elsewhere[type(site.own)]
    reply = client.post(reverse("practice:next"), {"template": kept.pk}, follow=True)
    assert reply.status_code == 200
    assert ELSEWHERE not in reply.text


def test_a_title_given_after_a_template_was_withdrawn_shows_to_its_author_alone(site, walker):
    repair(site.instructor, site.course, site.own, "award", quiz=site.quiz.pk)
    routes = [*routes_of(site), page("regrading:logged", TEACHER, Ruling.objects.latest("pk"))]
    Template.objects.filter(pk=site.own.pk).update(owner=site.colleague)
    publish(renamed(CHAIN, "chain", "Unannounced", "sums"), owner=site.colleague)
    shown_to = {
        (who, route.name)
        for route in routes
        for who in route.who
        if "Unannounced" in walker.send(who, methods_of(route)[0], route).text
    }
    assert ("colleague", "authoring:bank") in shown_to
    assert [each for each in shown_to if each[0] != "colleague"] == []


def with_junk(route):
    def junk(where, value):
        if where != "args":
            return JUNK
        return [10**30] if isinstance(value, Model | int) else []

    for each in each_replaced(route, junk):
        yield methods_of(each)[-1], each
    for value in JUNK:
        if route.get:
            yield "GET", replace(route, query=dict.fromkeys(QUERY_NAMES, value))
        if isinstance(route.post, str):
            yield "POST", replace(route, post=value)


def test_junk_in_an_address_or_a_form_is_never_a_server_error(site, walker):
    one_of_each = {route.name: route for route in routes_of(site) if route.who}
    faults = []
    for route in one_of_each.values():
        for method, each in with_junk(route):
            try:
                walker.send(route.who[0], method, each)
            except AssertionError as fault:
                faults.append(str(fault))
    assert not faults, "\n".join(faults)


def test_held_results_look_the_same_everywhere_whether_right_or_wrong(site, walker, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: site.now)
    student, held = site.student, dict.fromkeys(["show_scores", "show_solutions"], Release.HELD)
    large = PRODUCT.replace("integer(101, 199)", "integer(10000001, 19999999)")
    template = publish(large.replace("id: product", "id: large"), owner=site.instructor).template
    quiz = make_quiz(site.course, [template], **held)
    attempt = sit(quiz, student, now=site.now, submit=False)
    question = questions_of(attempt)[0]
    served, key = question.variant, right_answers(question)["product"]
    mistake = str(sum(served.reopen().values[name] for name in "ab"))
    reports.send(served, "Is it right?", site.now)
    reports.reply(served.reports.all(), site.instructor, f"It is {key}.", site.now, early=False)
    widening = {"ranged_part": "product", "tolerance": "2", "quiz": quiz.pk}
    preview(site.instructor, site.course, template, "widen", **widening).apply(f"Near {key}.")

    looks = [
        *(r for r in routes_of(site) if "student" in r.who and r.get and r.who != ANYONE),
        *(page(f"quizzes:{name}", OWNER, attempt) for name in ("attempt", "review", "breakdown")),
        page("quizzes:review", OWNER, attempt, query={"all": 1}),
        fetch("quizzes:reviewed", OWNER, attempt, 1),
        *(action(f"quizzes:{name}", OWNER, attempt) for name in ("practise-again", "count-late")),
        action("quizzes:save", OWNER, attempt, post="{}"),
        page("quizzes:quiz", OWNER, quiz),
        page("practice:question", OWNER, served),
        page("regrading:report", OWNER, served),
        fetch("answers:reading", OWNER, served, query={"part": "product", "typed": "1"}),
        action("own_data:download", OWNER),
    ]

    def seen_after_typing(typed, released=False):
        with undone():
            attempt.refresh_from_db()
            save(attempt, [change(0, site.now, product=typed)], site.now, submit=True)
            settle(attempt, site.now)
            if released:
                release(quiz, site.now, solutions=True)
            replies = {r.url: walker.send("student", methods_of(r)[0], r) for r in looks}
        own_words = re.compile(rf"\b(\w{{64}}|{typed})\b")  # and the CSRF token
        return {url: (r.status, own_words.sub("", r.text)) for url, r in replies.items()}

    def showing_the_key(seen):
        return [url for url, (_, text) in seen.items() if key in re.sub(r"[,\s]", "", text)]

    right, wrong = seen_after_typing(key), seen_after_typing(mistake)
    assert [url for url in right if right[url] != wrong[url]] == []
    assert showing_the_key(wrong) == []

    # Released, the same comparison does notice.
    right, wrong = seen_after_typing(key, True), seen_after_typing(mistake, True)
    assert reverse("quizzes:reviewed", args=[attempt.pk, 1]) in showing_the_key(wrong)
    assert right[reverse("dashboards:student")] != wrong[reverse("dashboards:student")]
