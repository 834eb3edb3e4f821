from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from quizbank.courses.models import Course
from tests.support.cast import PASSWORD


def test_a_newcomer_follows_a_join_link_through_signing_up(visit, course):
    page = visit(f"/courses/join/{course.shown_code}/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.wait_for_url("**/sign-up/**")
    expect(page.get_by_label("Name")).to_be_focused()
    for text in ["Asha Rao", "Asha@example.org", PASSWORD]:
        page.keyboard.insert_text(text)
        page.keyboard.press("Tab")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.get_by_label("Password").press("Enter")
    page.get_by_role("button", name="Join the course").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(course.name)
    assert course.memberships.students().filter(user__email="asha@example.org").exists()


def test_a_form_still_works_after_signing_in_again_in_another_tab(visit, course, instructor):
    page = visit(f"/courses/{course.pk}/settings/", instructor)
    page.get_by_label("Course name").fill("Sent by htmx")
    send_by_htmx = """() => htmx.ajax("POST", location.pathname,
        {source: document.querySelector("main form"), swap: "none"})"""
    Session.objects.all().delete()
    page.evaluate(send_by_htmx)
    expect(page.get_by_role("alert")).to_contain_text("Sign in in another tab")

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Email address").fill(instructor.email)
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    expect(other.get_by_label("Course name")).to_be_visible()

    page.evaluate(send_by_htmx)
    assert Course.objects.get().name == "Sent by htmx"
    page.get_by_label("Course name").fill("Sent by the form")
    page.get_by_role("button", name="Save name").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sent by the form")


def test_a_second_press_is_ignored_a_refusal_is_in_sight_and_an_error_leads_back(visit, instructor):
    page = visit("/courses/new/", instructor)
    page.get_by_label("Course name").fill("Once")
    sent = page.evaluate(
        """() => {
          const sent = [];
          addEventListener("submit", (event) => {
            sent.push(!event.defaultPrevented);
            event.preventDefault();
          });
          for (const _ of [1, 2]) document.querySelector("main button").click();
          return sent;
        }"""
    )
    assert sent == [True, False]

    visit("/no-such-page/").get_by_role("button", name="Go back").click()
    page.wait_for_url("**/courses/new/")

    page.set_viewport_size({"width": 360, "height": 200})
    page.get_by_label("Course name").fill(" ")
    page.get_by_label("Course name").press("Enter")
    expect(page.get_by_text("This field is required")).to_be_in_viewport()
