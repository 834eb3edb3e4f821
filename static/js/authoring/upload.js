// Django turns away too many files before any view can say why.

const input = document.getElementById("files");

input.addEventListener("change", () => {
  const { most } = input.dataset;
  input.setCustomValidity(input.files.length > most ? `Choose at most ${most} files, or zip them.` : "");
  input.reportValidity();
});
