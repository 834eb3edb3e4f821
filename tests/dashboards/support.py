"""Reading the dashboards as a user would, and the same figures worked out from the raw log."""

from collections import Counter

from django.urls import reverse

from quizbank.answers.mastery import rebuild_mastery
from quizbank.answers.models import Answer
from quizbank.answers.worth import Worth
from tests.support.bank import Practising
from tests.support.cast import signed_in

RIGHT = ("correct", "follow_through")


def browser_of(user):
    """Each person signs in once a test."""
    if not hasattr(user, "browser"):
        user.browser = signed_in(user)
    return user.browser


def page(user, name, *args, **query):
    return browser_of(user).get(reverse(f"dashboards:{name}", args=args), query)


def practise(student, template, *, right):
    """Answer `product`, rightly or with its named mistake."""
    question = Practising(browser_of(student), template)
    a, b = question.values["a"], question.values["b"]
    question.answer(product=a * b if right else a + b)
    return question


def regrade_as_right(answers):
    """What a regrade does to the log."""
    for answer in list(answers):
        Answer.objects.filter(pk=answer.pk).update(replaced=True)
        answer.pk, answer.status, answer.diagnosis = None, "correct", ""
        answer.save()
        rebuild_mastery(answer.student_id)
        if answer.variant.in_quiz:
            _rescore(answer.variant.question)


def _rescore(question):
    statuses = dict(question.variant.answers.current().values_list("part", "status"))
    question.score = Worth(question.marks).earned(question.variant.reopen(), statuses)
    question.save()
    question.attempt.claim(score=sum(each.score for each in question.attempt.questions.all()))


def first_tries(course):
    enrolled = {place.user_id for place in course.memberships.students()}
    return [
        answer
        for answer in Answer.objects.select_related("variant")
        if answer.student_id in enrolled
        and answer.variant.course_id in (None, course.pk)
        and answer.try_number == 1
        and not answer.replaced
        and answer.status != "awarded"
    ]


def logged_cells(answers):
    """By student and topic: how many answers, and how many of them right."""
    given = Counter((each.student_id, each.topic_id) for each in answers)
    right = Counter((each.student_id, each.topic_id) for each in answers if each.status in RIGHT)
    return {cell: (count, right[cell]) for cell, count in given.items()}


def logged_mastery(answers, day):
    taken = [each for each in answers if each.step and each.effective_at.date() <= day]
    taken = [each for each in taken if each.status in ("correct", "incorrect")]
    taken.sort(key=lambda each: each.step)
    return {(each.student_id, each.topic_id): each.score for each in taken}


def shown(cohort):
    """The two tables above, as a page's cohort has them."""
    cells, mastery = {}, {}
    for row, student in enumerate(cohort.students):
        for column, topic in enumerate(cohort.topics):
            if count := cohort.tally.answers[row, column]:
                cells[student.id, topic.pk] = (count, cohort.tally.right[row, column])
            if (score := cohort.mastery[row, column]) >= 0:
                mastery[student.id, topic.pk] = score
    return cells, mastery
