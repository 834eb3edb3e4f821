// So that work due at 23:59 here is still due at 23:59 after the clocks change.
document.querySelector("[name=zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
