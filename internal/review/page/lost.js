"use strict";
// Offers to restore the page's edits after a spreadsheet has saved an older copy of the marks file over them.

function offerLostEdits() {
  const dialog = byId("lost"), lost = course.lost ?? [];
  if (lost.length === 0) return dialog.close();
  const shown = text => text === "" ? "empty" : `“${text}”`;
  byId("lost-title").textContent = `${course.marksFile} has lost changes that were made here`;
  byId("lost-list").replaceChildren(...lost.map(({ id, column, from, to }) =>
    html("li", {}, `${students.get(id).name}: ${column} was ${shown(to)}, and is ${shown(from)} again`)));
  const settle = async changes => {
    dialog.close();
    await saveChanges(changes);
  };
  byId("lost-restore").onclick = () => settle(lost);
  byId("lost-keep").onclick = () => settle(lost.map(edit => ({ ...edit, to: edit.from })));
  if (!dialog.open) dialog.showModal();
}
