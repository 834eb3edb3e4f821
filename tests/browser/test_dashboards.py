from random import Random

from django.utils import timezone
from playwright.sync_api import expect

from quizbank.dashboards import digests
from quizbank.demo.term import simulate_term


def test_from_a_phone_a_cell_leads_to_its_variant_and_a_task_to_a_question(
    visit, page, instructor, small_bank, monkeypatch
):
    course = simulate_term(instructor, 3, 250, timezone.now(), Random(1), a_pool=1)
    monkeypatch.setattr(digests, "PAGE_SECONDS", 0)
    monkeypatch.setattr(digests, "STUDENTS_A_BATCH", 2)
    page.set_viewport_size({"width": 360, "height": 740})

    visit(f"/courses/{course.pk}/dashboard/", instructor)
    expect(page.get_by_role("link", name="250", exact=True)).to_be_visible()  # it caught up
    page.get_by_role("link", name="Heat map").click()
    page.get_by_label("Name or address").fill("02")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Student 02 ML0002"])
    page.locator("td a[title]").first.click()
    page.get_by_role("link", name="A product").first.click()
    expect(page.get_by_label("What is their product?")).not_to_be_editable()

    visit("/progress/", course.memberships.students()[0].user)
    page.get_by_role("button", name="Gini impurity").click()
    expect(page.get_by_label("What is their product?")).to_be_editable()
