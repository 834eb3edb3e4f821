"""A small site with something behind every URL, and names that try escaping and wrapping."""

from datetime import timedelta
from random import Random
from secrets import token_hex
from types import SimpleNamespace

import pytest
from django.utils import timezone

from quizbank.accounts.models import PendingSignUp, Role, SetupLink, User
from quizbank.answers.models import Ruling
from quizbank.bank import pictures
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish
from quizbank.courses import staff, writing
from quizbank.courses.models import Course, Membership, RosterLine
from quizbank.lms_files.printing import draw_set
from quizbank.lti.models import Platform
from quizbank.quizzes import starting
from quizbank.quizzes.models import Item, Release
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.regrading import reports
from tests.homework.doing import Working, goal, make_homework, pool
from tests.homework.doing import question as named
from tests.quizzes.sitting import change, make_quiz, sit
from tests.regrading.repairing import repair
from tests.support.bank import CHAIN, PRODUCT, Practising
from tests.support.cast import add_instructor, make_user, signed_in
from tests.support.pictures import picture_file

MARKUP = "<blink>"
LONG_WORD = "Thiruvananthapuramvenkatanarasimharajuvaripeta"
ELSEWHERE = "Elsewhere"  # in the name of everything that belongs to the other course


def awkward(text):
    return f"{text} {MARKUP}&' {LONG_WORD}"


def renamed(source, slug, title, topic):
    """One of the small bank's templates, whose first three lines are these."""
    return f"id: {slug}\ntitle: {title}\ntopic: {topic}\n" + source.split("\n", 3)[3]


@pytest.fixture
def site(
    small_bank,
    course,
    student,
    classmate,
    outsider,
    instructor,
    colleague,
    administrator,
    assistant,
):
    site = SimpleNamespace(
        now=timezone.now(),
        course=course,
        student=student,
        classmate=classmate,
        outsider=outsider,
        instructor=instructor,
        colleague=colleague,
        assistant=assistant,
        administrator=administrator,
        built_in=small_bank["product"],
        choice=small_bank["pick"],
    )
    for add in (
        _people,
        _bank,
        _practice,
        _quizzes,
        _homework,
        _staff,
        _reports,
        _invitations,
        _lms,
    ):
        add(site)
    return site


def _people(site):
    site.removed, site.demoted = make_user("Removed"), make_user("Demoted")
    site.forgetful = make_user("Forgetful")  # never signs in, which would end a reset link
    Membership.objects.create(course=site.course, user=site.removed, removed_at=site.now)
    Membership.objects.create(course=site.course, user=site.demoted, role="instructor")
    site.added_to = Course.objects.create(name="Deep Learning")
    site.added_to.memberships.create(
        user=site.instructor, role="instructor", shares_templates=False
    )
    site.course.memberships.filter(user=site.student).update(time_factor=2)
    for each in (site.course, site.student, site.instructor, site.removed):
        each.name = awkward(each.name)
        each.save()
    User.objects.filter(pk=site.student.pk).update(email=f"{LONG_WORD.lower()}@example.org")
    site.setup_link = SetupLink.objects.create(pk=1, token="left-over")


def _bank(site):
    owner = site.instructor
    site.topic = Topic.objects.create(slug="sums", title=awkward("Sums"), owner=owner)
    site.unused_topic = Topic.objects.create(slug="unused", title="Unused", owner=owner)
    first = renamed(CHAIN, "chain", awkward("Tripled"), "sums")
    publish(first, owner=owner)
    site.own = publish(first.replace("Take", "Start from"), owner=owner).template
    site.shared = publish(renamed(PRODUCT, "product", "Shared", "sums"), owner=owner).template
    Template.objects.filter(pk=site.shared.pk).update(shared=True)
    for topic in (site.topic, site.built_in.topic, site.choice.topic):
        site.course.schedule.create(topic=topic, taught_from=site.now.date() - timedelta(days=2))
    site.picture = pictures.store(owner, "dot.png", picture_file().read())
    site.picture.versions.add(publish(renamed(PRODUCT, "drawn", "Drawn", "sums"), owner=owner))
    Template.objects.filter(slug="drawn").update(retired=True)
    site.draft = create_draft(owner, renamed(PRODUCT, "drafted", awkward("Drafted"), "sums"))


def _practice(site):
    client = signed_in(site.student)
    for _ in range(2):  # a mistake counts as a habit the second time
        question = Practising(client, site.built_in)
        question.answer(product=str(question.values["a"] + question.values["b"]))
    site.practised = question.served
    question = Practising(client, site.own)
    question.answer(total=str(question.values["a"] + question.values["b"]), triple="1")
    site.unfinished = question.served


def _quizzes(site):
    course, earlier = site.course, site.now - timedelta(hours=3)
    templates = [site.own, site.built_in, site.choice]
    site.quiz = make_quiz(course, templates, title=awkward("Week 1"), attempts_allowed=2)
    site.item = site.quiz.items.first()
    site.ended = sit(site.quiz, site.student, right=[0], wrong=[1, 2], now=earlier)
    sit(site.quiz, site.classmate, right=[0, 1, 2], now=earlier)
    site.question = questions_of(site.ended)[0]
    save(site.ended, [change(1, site.now, product=MARKUP + LONG_WORD)], site.now)
    site.late_save = site.ended.late_saves.get()
    site.papers = draw_set(site.quiz, 2, Random(1))

    site.held_quiz = make_quiz(
        course, templates, title="Week 2", show_scores=Release.HELD, show_solutions=Release.HELD
    )
    site.held = sit(site.held_quiz, site.student, right=[1], wrong=[0], now=earlier)

    site.open_quiz = make_quiz(
        course, templates, title=awkward("Week 3"), instructions=awkward(""), open_book=True
    )
    site.running = sit(site.open_quiz, site.student, right=[1], now=site.now, submit=False)
    gate_quiz = make_quiz(course, templates, title="Week 4", gate_mode=True, open_book=True)
    site.gate = sit(gate_quiz, site.student, now=site.now, submit=False)

    site.draft_quiz = make_quiz(course, templates, title="Week 5", published=False)
    Item.objects.create(quiz=site.draft_quiz, position=3, topic=site.topic)

    own = starting.start_practice(site.student, "Quick", plan_of(site.quiz), 5, earlier, Random(1))
    site.self_made = settle(own, site.now)
    save(site.self_made, [change(1, site.now, product="7")], site.now)


def _homework(site):
    due = {"closes_at": site.now + timedelta(days=2), "instructions": awkward("")}
    tasks = pool("gini", 2), named(site.own), goal("sums")
    site.homework = make_homework(site.course, *tasks, title=awkward("Week 6"), **due)
    site.homework.other_dates.create(student=site.classmate, closes_at=site.now + timedelta(days=4))
    working = Working(site.student, site.homework)
    working.solve()
    site.homework_variant = working.served
    site.draft_homework = make_homework(
        site.course, pool("f1", 1), title="Week 7", published=False, **due
    )
    site.course.grade_groups.create(number=1, name=MARKUP, weight="33.33", dropped=1)
    site.course.grade_groups.create(number=2, name="Quizzes", weight="66.67")


def _staff(site):
    course = site.course
    site.heir = make_user("Heir", Role.INSTRUCTOR)
    add_instructor(course, site.heir)
    staff.invite(course, site.instructor, f"{LONG_WORD}@example.edu", "assistant", "", site.now)
    site.staff_invitation = course.staff_invitations.get()
    to = writing.recipients(course, [site.student.pk], [])
    site.class_mail = writing.send(
        course, site.instructor, to, awkward("News"), awkward(""), site.now
    )


def _reports(site):
    for served in (site.question.variant, site.practised, site.unfinished):
        reports.send(served, awkward("Is the key right?"), site.now)
    site.report, site.site_report, answered = site.student.reports.order_by("pk")
    to_answer = site.student.reports.filter(pk=answered.pk)
    reports.reply(to_answer, site.instructor, awkward("It is."), site.now, early=False)
    repair(site.instructor, site.course, site.choice, "award", quiz=site.quiz.pk)
    site.ruling = Ruling.objects.get()


def invite(course, name, expires_at, **state):
    email = f"{name.split()[0].lower()}@example.org"
    link = {"invitation": "unused", "token": token_hex(16), "expires_at": expires_at}
    return RosterLine.objects.create(course=course, name=name, email=email, **link | state)


def _lms(site):
    at = {f"{name}_url": f"https://lms.example/{name}" for name in ("auth", "token", "keys")}
    site.platform = Platform.objects.create(
        name=awkward("LMS"), issuer="https://lms.example", client_id="c", deployments=["1"], **at
    )
    link = site.platform.links.create(
        course=site.course, title=awkward("Linked"), scores_due_at=site.now
    )
    site.column = link.columns.create(url="https://lms.example/1", quiz=site.quiz)
    place = site.course.memberships.get(user=site.classmate)
    line = RosterLine.objects.create(course=site.course, place=place, lms_id="17", proof="lms")
    site.column.scores.create(line=line, marks=1, out_of=2, finished=True, arrived_at=site.now)


def _invitations(site):
    site.pending = PendingSignUp.objects.create(
        email="pending@example.org", name=awkward("Pending"), made_at=site.now
    )
    site.identity = site.student.identities.create(
        issuer="https://lms.example", subject="17", provider=awkward("LMS"), joined_at=site.now
    )
    later = site.now + timedelta(days=9)
    site.invitation = invite(site.course, awkward("Invited"), later)
    invite(site.course, "Expired", site.now)
    place = site.course.memberships.get(user=site.removed)
    held = {"place": place, "proof": "invitation", "matched_at": site.now, "section": "Lab A"}
    site.taken_line = invite(site.course, "Taken", later, invitation="taken", **held)


@pytest.fixture
def elsewhere(site):
    """One thing of each kind from another instructor's course, which the student takes too."""
    course = Course.objects.create(name=ELSEWHERE)
    teacher, stranger = make_user(ELSEWHERE, Role.INSTRUCTOR), make_user(f"{ELSEWHERE} Too")
    for person in (teacher, stranger, site.student):
        Membership.objects.create(
            course=course, user=person, role="owner" if person == teacher else "student"
        )
    version = publish(renamed(PRODUCT, "product", ELSEWHERE, "gini"), owner=teacher)
    Template.objects.filter(pk=version.template_id).update(quiz_only=True)
    quiz = make_quiz(course, [version.template], title=ELSEWHERE)
    attempt = sit(quiz, site.student, wrong=[0], now=site.now - timedelta(hours=1))
    save(attempt, [change(0, site.now, product="8")], site.now)
    things = [
        *(course, stranger, version, version.template, quiz, quiz.items.get()),
        *(questions_of(attempt)[0].variant, attempt.late_saves.get()),
        invite(course, ELSEWHERE, site.now + timedelta(days=1)),
    ]
    return {type(thing): thing for thing in things}
