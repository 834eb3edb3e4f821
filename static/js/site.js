// What every page does: local times, focus after a swap, forms, and connection trouble.

import "./once.js";
import { cookie } from "./privacy.js";

const localTime = new Intl.DateTimeFormat("en-GB", {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const trouble = document.getElementById("trouble");
const announcer = document.getElementById("announcer");

function enhance(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = localTime.format(new Date(time.dateTime));
  }
  // On a phone, focusing a text box would cover the question with the keyboard.
  const target = root.querySelector("[data-focus]");
  const tooLate = root === document && document.activeElement !== document.body;
  if (target && !tooLate && (hasKeyboard || target.type !== "text")) target.focus({ preventScroll: true });
  const news = [...root.querySelectorAll("[data-announce]")];
  if (news.length) announcer.textContent = news.map((node) => node.textContent).join(" ");
}

function showTrouble(message) {
  trouble.textContent = message;
  trouble.hidden = false;
}

enhance(document);
// On a phone, a form that comes back refused may have its reason out of sight.
if (!scrollY) document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
document.addEventListener("htmx:afterSettle", (event) => enhance(event.target));
document.addEventListener("htmx:beforeRequest", () => {
  trouble.hidden = true;
  announcer.textContent = ""; // so that the same news is spoken again
});
trouble.addEventListener("click", () => { trouble.hidden = true; });

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, () => showTrouble("The server could not be reached. What you typed is still here: try again."));
}
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(plain ? xhr.responseText : "That did not go through. What you typed is still here: try again, or reload the page.");
});

// Signing in again in another tab renews the CSRF token, so it is read at each send.
export const csrfToken = () => cookie("csrftoken");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
});

document.addEventListener("submit", (event) => {
  const tokenField = event.target.elements.csrfmiddlewaretoken;
  if (tokenField) tokenField.value = csrfToken() ?? tokenField.value;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// A link to a piece of the page that is fetched on request opens it, from this page or from another.
function openLinked() {
  const link = [...document.querySelectorAll("a[hx-get]")].find(({ hash }) => hash && hash === location.hash);
  if (link && document.querySelector(link.hash).hidden) link.click();
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches(".reviewed")) target.focus({ preventScroll: true });
});
addEventListener("hashchange", openLinked);
addEventListener("load", openLinked);
