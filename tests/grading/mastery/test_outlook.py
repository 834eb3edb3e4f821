import math
from random import Random
from statistics import fmean, stdev

import pytest

from benchmarks.mastery import Row, forecast_quality
from grading.mastery import Belief, Learner, Observation, Shared
from grading.mastery.learner import Ability
from grading.mastery.outlook import FORM_VARIANCE, Asked, Outlook, outlook, reach_of


def chance(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def test_the_mean_and_spread_agree_with_drawing_students_and_papers():
    shared, rng = Shared(Belief(0.4, 0.5), Belief(-0.2, 0.05)), Random(1)
    paper = [Asked(topic, shared, count=5, marks=2) for topic in "abcd"]
    found = outlook(Learner(Ability(0.3, 0.2, form=3)), paper, 0)

    def sit():
        day = rng.gauss(0.1 + 0.3, math.sqrt(0.2 + FORM_VARIANCE))
        skills = [rng.gauss(day - 0.2, math.sqrt(0.3 + 0.05)) for _ in paper]
        odds = [rng.gauss(skill + 0.4, math.sqrt(0.5)) for skill in skills * 5]
        return 2 * sum(rng.random() < chance(each) for each in odds)

    marks = [sit() for _ in range(4000)]
    assert found.out_of == 40
    assert found.mean == pytest.approx(fmean(marks), abs=0.3)
    assert found.deviation == pytest.approx(stdev(marks), rel=0.05)


def test_a_range_is_whole_marks_on_the_paper():
    assert Outlook(21.2, 4, 49).likely(1.3) == (16, 26)
    assert Outlook(48.6, 4, 49).likely(1.3) == (44, 49)
    assert Outlook(0.4, 0.1, 49).likely(1.3) == (0, 0)


def test_the_reach_starts_near_the_normal_laws_and_follows_the_errors():
    assert reach_of([]) == pytest.approx(1.28, abs=0.1)
    assert reach_of([at / 250 for at in range(1000)]) == pytest.approx(3.2, abs=0.05)


@pytest.mark.parametrize("mood", [0, 1.5], ids=["steady", "streaky"])
def test_the_range_holds_four_runs_in_five_for_students_unlike_the_model(mood):
    rng, rows = Random(2), []
    for student in range(60):
        ability = rng.gauss(0.5, 1)
        for at in range(210):
            if at % 15 == 0:
                today = rng.gauss(ability, mood)
            item = rng.randrange(50)
            correct = rng.random() < chance(today + item / 25 - 1)
            rows.append(
                Row(str(student), Observation(str(item % 5), str(item), "", correct, at), True)
            )
    found = forecast_quality(rows)
    assert found["runs"] == 600
    assert 0.75 <= found["coverage"] <= 0.85
