// The Settings tab.

const attempts = document.querySelector("[name=attempts_allowed]");

function showCounting() {
  document.getElementById("counting").hidden = attempts.value === "1";
}

attempts.addEventListener("input", showCounting);
showCounting();

document.querySelector("[aria-invalid]")?.focus();
