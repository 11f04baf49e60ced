// One box that ticks every new class of an import, or none.

const all = document.getElementById("add-all");
const boxes = [...document.querySelectorAll("[name=add]")];

function reflect() {
  all.checked = boxes.every((box) => box.checked);
  all.indeterminate = !all.checked && boxes.some((box) => box.checked);
}

if (boxes.length > 1) {
  all.closest("label").hidden = false;
  all.addEventListener("input", () => {
    for (const box of boxes) box.checked = all.checked;
  });
  all.form.addEventListener("change", reflect);
  reflect();
}
