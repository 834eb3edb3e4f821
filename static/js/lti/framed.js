// The two steps for which an LMS waits: the choice going back, and the end of a registration.
document.getElementById("returning")?.submit();

document.getElementById("close")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
