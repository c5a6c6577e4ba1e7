"use strict";
// Opens a student, and fills the right pane: the diagnosis, the runs, or the same code from somebody else.

// current is the answer to "student" for the one who is open.
let current = null;
let wanted = null;
let openView = "diagnosis";

const VIEWS = {
  diagnosis: { label: "Diagnosis", key: "d", make: diagnosisNodes },
  output: { label: "Output", key: "o", make: outputNodes },
  try: { label: "Try again", key: "t", make: detail => tryNodes(detail) },
  same: { label: "Same code", key: "x", make: sameCodeNodes },
};

async function openStudent(id) {
  wanted = id;
  saveFocusedField();
  let detail;
  try {
    await saving;
    detail = await get("student", { id });
  } catch (error) {
    wanted = current?.id;
    complain(error);
    return;
  }
  if (wanted !== id) return;
  const before = current, isAnother = before?.id !== id;
  // What was typed while the answer was on its way was meant for the student on the screen.
  if (isAnother) saveFocusedField();
  current = detail;
  if (isAnother) {
    if (students.has(before?.id)) showEntry(students.get(before.id));
    resetFields();
    takeRows([detail.row]);
  }
  entries.get(id)?.scrollIntoView({ block: "nearest" });
  document.title = `${detail.row.name}: ${course.title} | lifecheck`;
  keepPlace();
  showFiles(detail);
  showView(openView === "output" ? openView : "diagnosis");
}

function showView(name) {
  const offered = view => view === "diagnosis" || (view === "same" ? current.sameCode : current.settings).length > 0;
  openView = offered(name) ? name : "diagnosis";
  byId("view-tabs").replaceChildren(...Object.entries(VIEWS).filter(([view]) => offered(view)).map(([view, v]) => {
    const tab = button([v.label, html("kbd", {}, v.key)], () => showView(view), "tab");
    tab.dataset.view = view;
    tab.setAttribute("aria-pressed", view === openView);
    return tab;
  }));
  fill(byId("view"), () => VIEWS[openView].make(current));
}

function diagnosisNodes(detail) {
  const account = accountNode(detail.account);
  const extras = detail.faults.map(fault => button(`Show ${fault.place}`, () => openFile(fault.file)));
  if (detail.canLocate) extras.push(button("Find the line at fault", event => locate(event.target), "button locate"));
  if (extras.length > 0) {
    const place = account.querySelector(".diagnosis") ?? account;
    place.append(html("div", { class: "actions start" }, ...extras));
  }
  return [account];
}

async function locate(pressed) {
  const id = current.id;
  Object.assign(pressed, { disabled: true, textContent: "Searching…" });
  try {
    const faults = await post("locate", { id });
    pressed.textContent = "No single line could be proved to be the cause";
    if (faults.length > 0 && current.id === id) openStudent(id);
  } catch (error) {
    pressed.remove();
    complain(error);
  }
}

async function outputNodes(detail) {
  const runs = await get("runs", { id: detail.id });
  return runs.length > 0 ? runs.map(runNode) : [html("p", { class: "empty" }, "The program was never run.")];
}

function runNode(run, index) {
  const streams = run.streams.map(stream => {
    const part = html("details", { class: "raw" }, html("summary", {}, stream.title),
      html("pre", { tabindex: 0 }, stream.text));
    part.open = !stream.given;
    return part;
  });
  const heading = html("summary", { class: "case" }, html("span", { class: "name" }, run.name),
    html("span", { class: "quiet" }, run.status));
  const node = html("details", { class: "cases run" }, heading, html("div", { class: "inside" }, ...streams));
  node.open = index === 0;
  return node;
}

function sameCodeNodes(detail) {
  const other = html("select", { "aria-label": "Student to compare with" },
    ...detail.sameCode.map(id => html("option", { value: id }, students.get(id)?.name ?? id)));
  const files = html("div", { class: "twin" });
  const show = () => fill(files, async () => {
    const id = other.value, twin = await get("student", { id }), nodes = [];
    for (const path of twin.sources) nodes.push(html("h3", {}, path), ...await fileNodes(id, path));
    return nodes;
  });
  other.addEventListener("change", show);
  show();
  const lead = html("p", { class: "quiet" }, "The same but for names, comments and white space. This changes no mark.");
  const everybody = [detail.id, ...detail.sameCode];
  const rule = button(`Rule on all ${everybody.length}`, () => openRuling("Same code", everybody));
  return [html("div", { class: "actions start" }, other, rule), lead, files];
}
