// Wait for the maths font, or roots and tall brackets would print in a stand-in.
document.querySelector("#print").addEventListener("click", async () => {
  await document.fonts.ready;
  window.print();
});
