from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizbank.courses.wall_clock import instant_of, wall_time
from quizbank.quizzes.models import Quiz
from tests.quizzes.sitting import at, make_quiz, sit

USUAL = {
    "title": "Week 3",
    "minutes": "30",
    "zone": "UTC",
    "attempts_allowed": "1",
    "counting": "best",
    "scheme": "parts",
    "show_scores": "end",
    "show_solutions": "held",
}


def save(teacher, quiz, **changes):
    response = teacher.post("settings", quiz.pk, **USUAL | changes)
    quiz.refresh_from_db()
    return response.text


def test_the_end_of_a_line_counts_once_towards_the_limit_as_it_does_in_the_browser(teacher, draft):
    save(teacher, draft, instructions="a\r\n" * 2499 + "bc")
    assert draft.instructions == "a\n" * 2499 + "bc"


def test_every_setting_is_stored(teacher, draft):
    chosen = {
        "title": "Finals",
        "instructions": "No notes.",
        "minutes": 45,
        "attempts_allowed": 3,
        "counting": "last",
        "scheme": "whole",
        "gate_mode": True,
        "show_scores": "close",
        "show_solutions": "close",
    }
    save(teacher, draft, closes_at="2090-01-05T10:00", **chosen)
    assert {name: getattr(draft, name) for name in chosen} == chosen
    assert not draft.shuffled
    save(teacher, draft, minutes="", attempts_allowed="")
    assert (draft.minutes, draft.attempts_allowed, draft.closes_at) == (None, None, None)


@pytest.mark.parametrize(
    ("zone", "typed", "utc"),
    [
        ("Asia/Calcutta", "2031-02-01T09:00", "2031-02-01T03:30Z"),
        ("Europe/London", "2031-01-15T09:00", "2031-01-15T09:00Z"),
        ("Europe/London", "2031-07-15T09:00", "2031-07-15T08:00Z"),
        ("Pacific/Auckland", "2031-01-01T09:00", "2030-12-31T20:00Z"),
    ],
)
def test_a_time_is_read_and_shown_in_the_instructors_zone(teacher, draft, zone, typed, utc):
    save(teacher, draft, zone=zone, opens_at=typed)
    assert draft.opens_at == datetime.fromisoformat(utc)
    page = teacher.get("settings", draft.pk, zone=zone).text
    assert f'value="{typed}"' in page
    assert f"<strong>{zone}</strong>" in page


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"zone": "America/New_York", "opens_at": "2026-03-08T02:30"}, "clocks go forward"),
        ({"zone": "America/New_York", "opens_at": "2026-11-01T01:30"}, "comes twice"),
        ({"zone": "Australia/Lord_Howe", "closes_at": "2026-04-05T01:45"}, "comes twice"),
        ({"zone": "Nowhere/Land", "opens_at": "2031-01-01T09:00"}, "not recognised"),
        ({"zone": "Asia/Tokyo", "opens_at": "0001-01-01T00:00"}, "Give a year"),
        ({"opens_at": "2031-01-01"}, "both a date and a time"),
        ({"opens_at": "2090-01-01T09:00", "closes_at": "2090-01-01T09:00"}, "close after it opens"),
        ({"opens_at": "2090-01-01T09:00", "closes_at": "2090-01-01T09:20"}, "than the 20 min"),
        ({"closes_at": "2020-01-01T09:00"}, "That time has passed"),
        ({"show_solutions": "close"}, "no closing time"),
        ({"show_scores": "held", "show_solutions": "end"}, "before scores"),
        ({"minutes": "0"}, "greater than or equal to 1"),
        ({"minutes": "99999"}, "less than or equal to"),
    ],
)
def test_bad_settings_are_explained_and_what_was_typed_stays(teacher, quiz, changes, message):
    page = save(teacher, quiz, title="Renamed", **changes)
    assert message in page
    assert 'value="Renamed"' in page
    assert quiz.title == "Week 3"


@pytest.mark.parametrize("hour", [5, 6])
def test_saving_again_keeps_either_instant_of_a_repeated_hour(teacher, draft, hour):
    stored = datetime(2026, 11, 1, hour, 30, 15, tzinfo=UTC)
    Quiz.objects.update(opens_at=stored)
    assert "2026-11-01T01:30" in teacher.get("settings", draft.pk, zone="America/New_York").text
    save(teacher, draft, title="Again", zone="America/New_York", opens_at="2026-11-01T01:30")
    assert (draft.title, draft.opens_at) == ("Again", stored)


@given(
    st.integers(0, 365 * 96),
    st.sampled_from(["Asia/Kolkata", "Europe/Dublin", "Chile/Continental"]),
)
def test_no_time_shifts_on_its_way_through_the_form(quarters, name):
    stored = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=15 * quarters, seconds=7)
    assert instant_of(wall_time(stored, ZoneInfo(name)), ZoneInfo(name), stored) == stored


def test_an_open_quiz_can_be_closed_at_once(teacher, quiz):
    now = datetime.now(UTC)
    opened = now - timedelta(minutes=5)
    save(teacher, quiz, opens_at=f"{opened:%Y-%m-%dT%H:%M}", closes_at=f"{now:%Y-%m-%dT%H:%M}")
    assert quiz.dates.has_closed(now)


def test_gate_mode_is_refused_for_a_published_quiz_that_it_cannot_fill(teacher, course, formula):
    quiz = make_quiz(course, [formula])
    assert "the change was not made" in save(teacher, quiz, gate_mode="on", title="Renamed")
    assert (quiz.gate_mode, quiz.title) == (False, "Week 3")
    teacher.post("unpublish", quiz.pk)
    assert "GATE mode needs" in save(teacher, quiz, gate_mode="on")
    assert quiz.gate_mode


def test_a_new_setting_releases_what_it_now_allows(teacher, course, student, small_bank):
    quiz = make_quiz(course, small_bank.values(), show_scores="held", show_solutions="held")
    attempt = sit(quiz, student)
    save(teacher, quiz, show_scores="end")
    attempt.refresh_from_db()
    assert (attempt.scores_released, attempt.solutions_released) == (True, False)


def test_only_a_changed_setting_outranks_a_release_by_hand(teacher, quiz):
    Quiz.objects.update(show_scores="end", show_solutions="held", solutions_released=True)
    save(teacher, quiz)
    assert quiz.solutions_appear == "end"
    save(teacher, quiz, show_solutions="close", closes_at="2090-01-01T09:00")
    assert quiz.solutions_appear == "close"


@pytest.mark.parametrize(("minutes_left", "is_told"), [(10, True), (30, False)])
def test_the_overview_says_when_the_close_cuts_into_the_time_limit(
    teacher, course, small_bank, clock, minutes_left, is_told
):
    quiz = make_quiz(course, small_bank.values(), closes_at=at(minutes_left))
    assert (f"closes in {minutes_left} min" in teacher.get("quiz", quiz.pk).text) == is_told
