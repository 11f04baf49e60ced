// Tells the portal the browser's zone, which a member's notices use until they choose another.

document.querySelector("#browser-zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
