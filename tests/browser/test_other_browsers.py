"""The student's main path in Firefox and WebKit. The other tests here cover it in Chromium."""

import json

import pytest

from quizbank.answers.models import Answer
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from tests.quizzes.sitting import make_quiz
from tests.support.cast import PASSWORD
from tests.support.other_browsers import Line, eventually, firefox, webkit

pytestmark = pytest.mark.own_site

DISTANCE = r"""
id: distance
title: A distance
topic: knn
question: |
  The distance between two points is $\sqrt{\frac{2\Delta x^2 + 2\Delta y^2}{2}}$.

  {{ scatter([[1, 1], [4, 5]]) }}
parts:
  - name: distance
    ask: How far is it from (1, 1) to (4, 5)?
    answer: 5
    decimals: 0
solution: The sides are 3 and 4.
"""
# In one script, since the page may be replaced between two. Until it has loaded, it hears no key.
FIRST_SHOWN = """
const found = document.evaluate(%s, document, null, XPathResult.ORDERED_NODE_ITERATOR_TYPE);
let each = found.iterateNext();
while (each && !each.checkVisibility({ visibilityProperty: true })) each = found.iterateNext();
return document.readyState === "complete" ? each : null;
"""


class Student:
    """Scripts only read. Every click and key goes through the browser's own input.

    Firefox answers None for a script whose page is replaced while it runs.
    """

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        self.driver.get(self.url + path)

    def find(self, xpath):
        return eventually(lambda: self.driver.execute_script(FIRST_SHOWN % json.dumps(xpath)))

    def press(self, name):
        self.find(f"//button[normalize-space()='{name}']").click()

    def type(self, field, text):
        self.find(f"//input[{field}]").send_keys(text)

    def sees(self, words):
        script = f"return document.body?.innerText.includes({json.dumps(words)})"
        eventually(lambda: self.driver.execute_script(script))

    def box_of(self, selector):
        script = f"return document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_question_and_a_quiz_through_a_lost_connection(
    start, live_server, tmp_path, topics, course, student
):
    template = publish(DISTANCE, owner=None).template
    quiz = make_quiz(course, [template])
    with Line(live_server.url) as line, start(tmp_path) as driver:
        them = Student(driver, line.url)
        them.open("/account/sign-in/?next=/practice/")
        them.type("@name='username'", student.email)
        them.type("@name='password'", PASSWORD)
        them.press("Sign in")

        them.find("//button[@value='knn']").click()
        them.sees("How far is it")
        top, bottom = them.box_of("mfrac > :first-child"), them.box_of("mfrac > :last-child")
        assert top["bottom"] <= bottom["top"] + 1
        assert them.box_of("figure svg")["width"] > 200
        them.type("@name='part-distance'", "sqrt(25)")
        them.find("//output//*[local-name()='msqrt']/ancestor::output")
        them.press("Check")
        them.sees("The sides are 3 and 4")
        assert Answer.objects.get().status == "correct"

        them.open(f"/quizzes/{quiz.pk}/")
        them.press("Start the quiz")
        them.sees("Saved")
        line.is_cut = True
        them.type("@type='text'", "10/2")
        them.sees("Not saved yet")
        assert "10/2" not in str(Attempt.objects.get().sheet)
        line.is_cut = False
        eventually(lambda: "10/2" in str(Attempt.objects.get().sheet))
        them.press("Finish and submit")
        them.press("Submit")
        them.sees("2 / 2")
