from random import Random

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import models
from django.test import Client
from django.utils import timezone

from quizbank.accounts.models import Role, User
from quizbank.accounts.roles import set_role
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template, Topic
from quizbank.bank.versions import publish
from quizbank.courses import enrolment, staff
from quizbank.courses.models import Course, RosterLine
from quizbank.quizzes.teaching import building
from quizbank.rosters import invitations
from tests.homework.doing import Working, day, make_homework, pool, read, send
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import CHAIN, PRODUCT, Practising
from tests.support.cast import PASSWORD, add_instructor, make_user, signed_in
from tests.support.rosters import put_on_roster

# erasure.py gives these a new owner. Any other protected relation would block a deletion.
HANDED_OVER = {"bank.Template.owner", "bank.Topic.owner"}
# These say only who acted on something that is not theirs.
BLANKED = {
    "bank.Draft.saved_by",
    "bank.Version.author",
    "answers.Ruling.author",
    "regrading.Report.owner",
    "regrading.Report.replied_by",
}


def delete(user, password=PASSWORD, **more):
    return signed_in(user).post(
        "/account/delete/", {"password": password, "understood": "on", **more}
    )


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def everything():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


def relations_reached_from(model, seen):
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and str(relation.field) not in seen:
            seen[str(relation.field)] = relation
            if relation.on_delete is models.CASCADE:
                relations_reached_from(relation.related_model, seen)
    return seen


def test_no_relation_blocks_a_deletion_or_keeps_personal_rows():
    """If this fails for a new table, make its key cascade, or list it above with good reason."""
    kept = {
        name: relation.on_delete
        for name, relation in relations_reached_from(User, {}).items()
        if relation.on_delete is not models.CASCADE
    }
    assert kept == dict.fromkeys(HANDED_OVER, models.PROTECT) | dict.fromkeys(
        BLANKED, models.SET_NULL
    )


def test_nothing_of_a_student_is_left_in_any_table(course, classmate, small_bank):
    asha, now = make_user("Asha Rao"), timezone.now()
    put_on_roster(course, [("s17@example.edu", "Rao, Asha"), (asha.email, "Asha")], now)
    invitations.take(RosterLine.objects.get(email="s17@example.edu"), asha, now)
    invitations.revoke(RosterLine.objects.all())
    quiz = make_quiz(course, small_bank.values())
    sit(quiz, asha, right=[0])
    sit(quiz, classmate, right=[0])
    phone, neighbour = signed_in(asha), signed_in(classmate)
    Practising(phone, small_bank["product"]).answer(product="424242")
    phone.get("/progress/")
    Client().post("/account/sign-in/", {"username": asha.email.upper(), "password": "wrong"})
    assert AccessAttempt.objects.exists()

    enrolment.remove_student(course, asha, now)
    assert delete(asha).url == "/"
    assert not any(trace in everything().lower() for trace in ("asha", "s17@", "'424242'"))
    assert Session.objects.get().pk == neighbour.session.session_key
    assert (quiz.attempts.get().score, classmate.answers.count()) == (2, 4)


def test_a_stranger_cannot_destroy_an_invitation_by_deleting_an_account(course, outsider):
    put_on_roster(course, [(outsider.email, "The real one")], timezone.now())
    delete(outsider)
    assert not exists(outsider)
    assert RosterLine.objects.open(timezone.now()).exists()


@pytest.mark.parametrize("form", [{"password": "wrong"}, {"understood": ""}])
def test_it_needs_the_password_and_the_tick(student, form):
    assert delete(student, **form).status_code == 200
    assert exists(student)


def test_the_last_administrator_stays(administrator):
    assert "only administrator" in delete(administrator).text
    make_user("Second", Role.ADMINISTRATOR)
    delete(administrator)
    assert not exists(administrator)


def test_colleagues_and_students_keep_the_templates(
    course, instructor, colleague, student, outsider, topics
):
    add_instructor(course, colleague)
    template = publish(PRODUCT, owner=instructor).template
    sit(make_quiz(course, [template]), student, right=[0])
    delete(instructor)
    assert instructor.email not in everything()
    template.refresh_from_db()
    assert not template.owner.has_usable_password()
    assert template in Template.objects.editable_by(colleague)
    assert template.pk in catalogue_for(student).entries
    assert template.pk not in catalogue_for(outsider).entries
    assert student.attempts.get().score == 2


def test_a_course_is_closed_only_by_consent(course, instructor, student, small_bank):
    quiz = make_quiz(course, small_bank.values())
    sit(quiz, student, right=[0])
    assert "has no other instructor" in delete(instructor).text
    delete(instructor, close_courses="on")
    assert not exists(instructor)
    quiz.refresh_from_db()
    assert quiz.dates.has_closed(timezone.now())
    assert enrolment.course_with_code(course.join_code) is None
    assert signed_in(student).get(f"/courses/{course.pk}/").status_code == 200
    assert student.attempts.get().score == 2


def test_what_nobody_else_needs_goes_with_its_author(colleague, topics):
    Topic.objects.create(slug="theirs", title="Theirs", owner=colleague)
    private = publish(PRODUCT.replace("gini", "theirs"), owner=colleague).template
    Practising(signed_in(colleague), private).answer(product="7")
    make_quiz(enrolment.create_course("Empty", colleague), [private])
    create_draft(colleague, PRODUCT)
    publish(CHAIN, owner=colleague)
    Template.objects.filter(slug="chain").update(shared=True)
    delete(colleague)
    assert not Course.objects.exists()
    assert not Topic.objects.filter(slug="theirs").exists()
    assert list(Template.objects.values_list("slug", "owner__name")) == [
        ("chain", "Former instructor")
    ]


def test_a_template_that_others_answered_outlives_its_course(course, instructor, student, topics):
    template = publish(PRODUCT, owner=instructor).template
    question = Practising(signed_in(student), template)
    question.answer(product="7")
    course.memberships.students().update(removed_at=timezone.now(), left=True)
    delete(instructor)
    assert not exists(instructor)
    assert not Course.objects.exists()
    assert Template.objects.get().current_id == template.current_id
    assert "What is their product?" in question.page()


def test_a_draft_that_a_colleague_saved_last_stays_with_them(course, instructor, colleague, topics):
    course.memberships.create(user=colleague, role="instructor")
    _, shared = create_draft(instructor, CHAIN), create_draft(instructor, PRODUCT)
    Draft.objects.filter(pk=shared.pk).update(saved_by=colleague)
    delete(instructor)
    assert list(Draft.objects.editable_by(colleague)) == list(Draft.objects.all()) == [shared]


def test_a_published_pool_outlives_an_author_who_has_left(course, colleague, student, topics):
    course.memberships.create(user=colleague, role="instructor")
    publish(PRODUCT, owner=colleague)
    quiz = make_quiz(course, [], published=False)
    quiz.items.create(marks=2)
    building.publish(quiz, timezone.now(), Random(1))
    staff.remove(course, colleague, timezone.now())
    delete(colleague)
    assert (exists(colleague), sit(quiz, student, right=[0]).score) == (False, 2)


def test_a_demoted_instructors_course_is_kept_for_them(instructor, colleague):
    course = enrolment.create_course("Next term", instructor)
    add_instructor(course, colleague)
    set_role(instructor, Role.STUDENT)
    delete(colleague, close_courses="on")
    set_role(instructor, Role.INSTRUCTOR)
    assert (exists(colleague), list(Course.objects.taught_by(instructor))) == (False, [course])


def test_a_former_instructor_cannot_be_given_a_role(instructor, administrator, topics):
    publish(PRODUCT, owner=instructor)
    Template.objects.update(shared=True)
    delete(instructor)
    path = f"/account/people/{Template.objects.get().owner_id}/role/"
    page = signed_in(administrator).post(path, {"role": Role.ADMINISTRATOR}, follow=True)
    assert "cannot be given a role" in page.text
    assert Template.objects.get().owner.role == Role.STUDENT


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize("way_out", ["removal", "archiving", "a year"])
def test_a_running_course_keeps_a_students_marks(
    course, instructor, student, small_bank, clock, has_left, way_out
):
    sit(make_quiz(course, small_bank.values()), student, wrong=[0])
    if has_left:
        send(student, "courses:leave", course.pk)
    clock.now = day(364)
    refusal = delete(student).text
    assert all(words in refusal for words in ("Machine Learning", "remove you", "2 Mar 2027"))
    assert exists(student)
    assert student.pk in read(instructor, "gradebook:gradebook", course.pk).context["page"]
    if way_out == "removal":
        send(instructor, "courses:remove-student", course.pk, student.pk)
    elif way_out == "archiving":
        send(instructor, "courses:archive", course.pk)
    else:
        clock.now = day(365)
    delete(student)
    assert not exists(student)


def test_homework_is_kept_too_but_practice_holds_nobody(course, student, classmate, small_bank):
    Working(student, make_homework(course, pool("gini", 1))).miss()
    Practising(signed_in(classmate), small_bank["product"]).answer(product="1")
    delete(student)
    delete(classmate)
    assert (exists(student), exists(classmate)) == (True, False)
