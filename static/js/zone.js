// Tells the server this browser's time zone, in each form that has a field for it.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[name=zone], [name=time_zone]")) field.value = zone;
