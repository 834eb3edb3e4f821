import re

from tests.quizzes.sitting import make_quiz


def test_each_printed_paper_starts_a_page_and_the_site_is_left_off(
    visit, course, instructor, small_bank
):
    quiz = make_quiz(course, [small_bank["chain"]])
    page = visit(f"/questions/print/quiz/{quiz.pk}/", instructor)
    page.get_by_label("Different papers").fill("3")
    page.get_by_role("button", name="Draw a set of papers").click()
    page.get_by_role("button", name="Print the papers").wait_for()
    page.wait_for_load_state()

    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 3
    page.emulate_media(media="print")
    assert re.match(r"Paper \d+-1\b", page.inner_text("main"))
