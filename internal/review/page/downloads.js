"use strict";
// The gradebooks and the feedback. A platform's own export is chosen, and comes back filled in.

async function openDownloads() {
  await saving;
  await refresh().catch(complain);
  if (byId("lost").open) return;
  const waiting = course.students.filter(student => !student.final).length;
  const lead = byId("downloads-lead");
  lead.className = waiting > 0 ? "void" : "good";
  lead.textContent = waiting > 0
    ? `${waiting} of ${course.students.length} marks are still held. A gradebook gets nothing for those students.`
    : "Every mark is final.";
  byId("download-list").replaceChildren(...course.downloads.map(downloadNode));
  byId("download-notes").textContent = "";
  byId("downloads").showModal();
}

function downloadNode(offered) {
  const chooser = html("input", { type: "file", hidden: "" });
  chooser.addEventListener("change", async () => {
    await download(offered, chooser.files[0]);
    chooser.value = "";
  });
  const action = offered.fillsIn
    ? button("Choose the export…", () => chooser.click())
    : button("Download", () => download(offered));
  return html("div", { "data-download": offered.name },
    html("p", {}, html("b", {}, offered.title), html("span", { class: "quiet" }, offered.help)), action, chooser);
}

async function download(offered, upload) {
  const notes = byId("download-notes");
  notes.classList.remove("problem");
  notes.textContent = "Working…";
  try {
    const response = await send(address("download", { name: offered.name }), { method: "POST", body: upload });
    const made = await response.json();
    const bytes = Uint8Array.from(atob(made.data), character => character.charCodeAt(0));
    const name = upload ? upload.name.replace(/(\.\w+)?$/, "-filled$1") : offered.name;
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    notes.textContent = [`Downloaded ${name}.`, ...made.notes].join("\n");
  } catch (error) {
    notes.classList.add("problem");
    notes.textContent = error.message;
  }
}
