// A button copies the text of the element that its data-copy names.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard; // browsers offer it only on HTTPS and loopback
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = document.getElementById("announcer").textContent = "Copied";
  });
}
