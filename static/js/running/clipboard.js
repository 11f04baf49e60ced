// Sends the clipboard's HTML beside a pasted page, for as long as the box holds just that paste.

const box = document.querySelector("#thread");
const html = box.form.elements.html;
let pasted = "";

box.addEventListener("paste", ({ clipboardData }) => {
  const outside = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  pasted = outside.trim() ? "" : clipboardData.getData("text/html");
});

box.addEventListener("input", () => {
  html.value = pasted.length <= Number(html.dataset.most) ? pasted : "";
  document.querySelector("#with-html").hidden = !html.value;
  pasted = "";
});
