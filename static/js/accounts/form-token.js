// Signing in again in another tab renews the CSRF token. Send the new one, so that this page still works.

function renew(setToken) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) setToken(token);
}

document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) renew((token) => { field.value = token; });
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") renew((token) => { detail.parameters.csrfmiddlewaretoken = token; });
});
