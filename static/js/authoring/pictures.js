// Uploads a picture while its author says what it shows.

import { csrfToken } from "../site.js";

const dialog = document.getElementById("picture-dialog");
const shown = document.getElementById("picture-shown");
const alt = document.getElementById("picture-alt");
const insert = dialog.querySelector("[value=insert]");

export const isPicture = (file) => file.type.startsWith("image/");

async function upload(file) {
  const body = new FormData();
  body.append("picture", file);
  try {
    const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
    const response = await fetch(dialog.dataset.url, { method: "POST", headers, body });
    if (response.ok) return await response.json();
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) return { refusal: await response.text() };
  } catch {
    // said below
  }
  return { refusal: "The picture did not reach the server. Cancel, and try again." };
}

// Resolves to the picture as it is written in a text, or to null.
export async function askForPicture(file) {
  const closed = new Promise((resolve) => dialog.addEventListener("close", () => resolve({}), { once: true }));
  shown.replaceChildren("Uploading…");
  shown.className = "";
  dialog.returnValue = alt.value = "";
  insert.disabled = true;
  dialog.showModal();
  const { name, refusal } = await Promise.race([upload(file), closed]);
  if (name) shown.replaceChildren(Object.assign(new Image(), { src: `/pictures/${name}`, alt: "Your picture" }));
  else Object.assign(shown, { textContent: refusal, className: "notice bad" });
  insert.disabled = !name;
  await closed;
  const words = alt.value.trim().replace(/[[{]/g, "(").replace(/[\]}]/g, ")").replace(/[`\\]/g, "").replaceAll("$", "＄");
  return dialog.returnValue === "insert" ? `![${words}](${name})` : null;
}
