// A search looks in every group, so choosing a group ends it.

document.getElementById("group").addEventListener("input", () => {
  document.getElementById("look-up").value = "";
});
