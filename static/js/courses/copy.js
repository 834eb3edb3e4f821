const button = document.getElementById("copy-link");

// Browsers offer the clipboard only on HTTPS and loopback.
button.hidden = !navigator.clipboard;
button.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.getElementById("join-link").textContent);
  button.textContent = document.getElementById("announcer").textContent = "Link copied";
});
