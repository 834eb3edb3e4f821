import gzip
import json
from random import Random

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks import adaptive, mastery
from grading.mastery import Observation

HEADER = "student,topic,item,correct,split"


@pytest.fixture
def replay(tmp_path, capsys):
    def run(lines):
        source, output = tmp_path / "answers.csv.gz", tmp_path / "predictions"
        source.write_bytes(gzip.compress("\n".join(lines).encode()))
        mastery.main([str(source), "--predictions", str(output), "--json"])
        return json.loads(capsys.readouterr().out), np.loadtxt(output)

    return run


def test_the_model_comes_close_to_the_true_chances_of_simulated_students(replay):
    rng = np.random.default_rng(1)
    students, items = rng.integers(50, size=4000), rng.integers(40, size=4000)
    truth = expit(rng.normal(0.5, 1, 50)[students] + rng.normal(0, 1.2, 40)[items])
    outcomes = (rng.random(4000) < truth).astype(int)
    splits = np.where(students % 2, "test", "train")
    rows = zip(students, items, outcomes, splits, strict=True)
    figures, chances = replay([HEADER, *(f"é{s},t {i % 5},q{i},{y},{x}" for s, i, y, x in rows)])
    test = splits == "test"
    assert figures["auc"] == pytest.approx(roc_auc_score(outcomes[test], chances[test]))
    assert figures["auc"] > roc_auc_score(outcomes[test], truth[test]) - 0.05
    assert figures["auc"] > figures["percent_correct"]["auc"] + 0.05
    assert figures["calibration_error"] < 0.05


def test_each_prediction_is_made_before_its_outcome_is_seen(replay):
    def chances(second_outcome):
        outcomes = enumerate([1, second_outcome, 0])
        return replay([f"{HEADER},time", *(f"s,t,q,{y},test,{at}" for at, y in outcomes)])[1]

    after_right, after_wrong = chances(1), chances(0)
    assert list(after_right[:2]) == list(after_wrong[:2])
    assert after_right[2] > after_wrong[2]


def test_calibration_error_weights_each_bin_by_its_rows():
    # Three rows predict 0.95 and see 2/3; one predicts 0.15 and sees 1.
    error = mastery.calibration_error(np.array([1, 1, 0, 1]), np.array([0.95, 0.95, 0.95, 0.15]))
    assert error == pytest.approx(0.75 * (0.95 - 2 / 3) + 0.25 * 0.85)


def test_a_large_file_can_be_scored():
    wrong, right = (mastery.Row("s", Observation("t", "q", "", y, 0), True) for y in (False, True))
    figures = mastery.quality([wrong, right] * 150_000, [0.25, 0.75] * 150_000)
    assert figures == pytest.approx({"auc": 1, "calibration_error": 0.25})


def test_no_figure_is_given_without_test_rows(replay):
    figures, _ = replay([HEADER, "s,t,q,1,train"])
    assert (figures["auc"], figures["calibration_error"]) == (None, None)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["student,topic,correct"], "missing columns: item, split"),
        ([HEADER, "s,t,q,2,x"], "line 2"),
    ],
)
def test_a_faulty_file_is_refused_with_the_reason(replay, capsys, lines, message):
    with pytest.raises(SystemExit):
        replay(lines)
    assert message in capsys.readouterr().err


def test_the_policies_tie_when_simulated_students_learn_nothing():
    result = adaptive.compare(lambda chance: 0, forgets=True, students=3, days=3, seed=1)
    assert result["exam_percent"]["difference"] == 0
    assert result["bank_met_percent"]["difference"] != 0


def test_a_simulated_student_forgets_half_of_what_they_learnt_in_a_half_life():
    bank = adaptive.make_bank(Random(1))
    student = adaptive.Student(bank, adaptive.GAINS["equal"], True, Random(1))
    student.learnt["0"] = 1
    student.rest(adaptive.HALF_LIFE_DAYS)
    assert student.learnt["0"] == 0.5


def test_the_simulation_says_that_it_is_one_and_repeats_exactly(capsys):
    for _ in range(2):
        adaptive.main(["--students", "2", "--days", "1", "--json"])
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    assert first["simulated"] is True
