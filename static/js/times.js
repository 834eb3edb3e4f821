// The server shows the times in this browser's zone and reads them back in it, by one set of rules.

const times = document.getElementById("times");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (times && !("typed" in times.dataset) && zone !== times.querySelector("[name=zone]").value) {
  times.inert = true; // or something typed meanwhile would be replaced
  const swap = { source: times, target: times, select: "#times > *", values: { zone } };
  htmx.ajax("GET", location.pathname + location.search, swap).catch(() => {}).finally(() => { times.inert = false; });
}
