// A link to one question of the results opens it, from this page or from another.

function openLinked() {
  const tile = [...document.querySelectorAll("#scores a")].find(({ hash }) => hash === location.hash);
  if (tile && document.querySelector(tile.hash).hidden) tile.click();
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches(".reviewed")) target.focus({ preventScroll: true });
});
addEventListener("hashchange", openLinked);
addEventListener("load", openLinked);
