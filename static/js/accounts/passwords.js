// A password is typed only once, so let the person see what they typed.

for (const input of document.querySelectorAll("input[type=password]")) {
  const toggle = Object.assign(document.createElement("button"), { type: "button", className: "quiet small reveal" });
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    toggle.textContent = shown ? "Hide" : "Show";
    toggle.ariaLabel = `${toggle.textContent} what you typed`;
  };
  show(false);
  input.spellcheck = false;
  input.autocapitalize = "none";
  toggle.addEventListener("click", () => show(input.type === "password"));
  // Browsers keep the contents of text boxes in their form history.
  input.form.addEventListener("submit", () => show(false));
  input.after(toggle);
}

const firstToFill = document.querySelector("form[method=post] [aria-invalid=true]")
  ?? document.querySelector("form[method=post]:not([data-read-first]) input[required]:not([value])");
// On a slow line the person may be typing already, and a password must not land in another box.
if (document.activeElement === document.body) firstToFill?.focus();
