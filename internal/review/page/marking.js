"use strict";
// The marks of the open student, rulings on a group, and undo.
// A change names the value that it replaces, so that the server can refuse to overwrite somebody else's.

const MOST_SUGGESTIONS = 6;
const USUAL_HINT = "Press m to start marking. Enter saves a field and goes to the next.";

// saving ends when all that has been asked for is saved. Saves go one at a time, in order.
let saving = Promise.resolve();
let unsaved = 0;
let refusedCell = null;
const undoable = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");

// inTurn gives whether the save succeeded. A failure is shown by report, along with the file as it now is.
function inTurn(save, report = complain) {
  unsaved++;
  byId("status").textContent = "Saving…";
  return saving = saving.then(save).then(() => true, async error => {
    report(error);
    await refresh().catch(() => {});
    return false;
  }).then(saved => {
    unsaved--;
    if (!saved) byId("status").textContent = "Not saved";
    else if (unsaved === 0) byId("status").textContent = `Saved in ${course.marksFile}`;
    return saved;
  });
}

async function refresh() {
  await loadClass();
  takeRows(course.students);
  offerLostEdits();
}

function remember(step) {
  if (step) undoable.push(step);
  sessionStorage.setItem(location.pathname, JSON.stringify(undoable));
  byId("undo").disabled = undoable.length === 0;
}

function saveChanges(changes, report) {
  return inTurn(async () => {
    const saved = await post("marks", { changes });
    takeRows(saved.rows);
    if (saved.undo.length > 0) remember({ path: "marks", body: { changes: saved.undo }, id: changes[0].id });
  }, report);
}

async function undo() {
  let step;
  await inTurn(async () => {
    step = undoable.pop();
    remember();
    if (!step) return;
    const answer = await post(step.path, step.body);
    takeRows(answer.rows ?? answer);
  });
  if (step) openStudent(step.id);
}

const change = (student, column, to) => ({ id: student.id, column, from: student.cells[column] ?? "", to });
const fields = () => [...byId("fields").querySelectorAll("input, textarea")];
const fieldFor = column => fields().find(field => field.name === column);

function fieldNode({ column, label, hint, most }) {
  const isComment = column === "comment";
  const control = isComment ? html("textarea", { name: column, rows: 1 }) : html("input", { name: column });
  const range = most === undefined ? [] : [html("span", { class: "quiet" }, ` / ${most}`)];
  const node = html("label", { class: "field", title: hint, "data-column": column },
    html("span", {}, label, ...range), control);
  if (isComment) suggestComments(control, node);
  return node;
}

// suggestComments offers the class's earlier comments, the commonest first, that have the words typed so far.
function suggestComments(control, parent) {
  const list = html("div", { class: "suggestions", role: "listbox", hidden: "" });
  parent.append(list);
  let chosen = -1;
  const take = text => {
    control.value = text;
    list.hidden = true;
  };
  const show = () => {
    const words = control.value.toLowerCase().split(/\s+/);
    const fits = text => text !== control.value && words.every(word => text.toLowerCase().includes(word));
    const earlier = tally([...students.values()].map(s => s.cells.comment).filter(Boolean)).map(([text]) => text);
    list.replaceChildren(...earlier.filter(fits).slice(0, MOST_SUGGESTIONS).map(t => html("p", { role: "option" }, t)));
    list.hidden = list.children.length === 0;
    chosen = -1;
  };
  control.addEventListener("focus", show);
  control.addEventListener("input", show);
  control.addEventListener("blur", () => { list.hidden = true; });
  list.addEventListener("mousedown", event => {
    event.preventDefault();
    if (event.target.role === "option") take(event.target.textContent);
  });
  control.addEventListener("keydown", event => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key], options = [...list.children];
    if (list.hidden) return;
    if (by) {
      event.preventDefault();
      chosen = Math.max(-1, Math.min(options.length - 1, chosen + by));
      options.forEach((option, i) => option.setAttribute("aria-selected", i === chosen));
    } else if (event.key === "Enter" && chosen >= 0) {
      take(options[chosen].textContent);
    }
  });
}

function buildFields() {
  byId("fields").replaceChildren(...course.fields.map(fieldNode));
  byId("hint").textContent = USUAL_HINT;
  byId("fields").addEventListener("focusout", event => {
    byId("hint").textContent = USUAL_HINT;
    saveField(event.target);
  });
  byId("fields").addEventListener("focusin", event => {
    byId("hint").textContent = event.target.parentNode.title;
    if (event.target.matches("input")) event.target.select();
  });
  byId("fields").addEventListener("keydown", event => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    moveOn(event.target);
  });
  byId("marking").addEventListener("submit", event => event.preventDefault());
}

// A field's cell is the file's text when the person began to type, and shown is how the field spelled that.
const isEdited = field => field.value !== field.shown;

function saveField(field) {
  if (!current || !isEdited(field)) return saving.then(() => true);
  const edit = { id: current.id, column: field.name, from: field.cell, to: field.value.trim() };
  field.shown = field.value;
  field.cell = edit.to;
  // A complaint quotes what was typed, so that it is not lost, and stays until that cell has been saved.
  const cell = `${edit.id} ${edit.column}`, name = students.get(edit.id).name;
  const report = error => {
    complain(new Error(`Not saved for ${name}, under ${edit.column}: ${edit.to}\n${error.message}`));
    refusedCell = cell;
  };
  // Until this save is answered, the answer to an earlier one must not put the old text back.
  field.saves++;
  const opened = field.opened;
  return saveChanges([edit], report).then(saved => {
    if (field.opened === opened) field.saves--;
    showMarks();
    if (saved && refusedCell === cell) byId("trouble").hidden = true;
    return saved;
  });
}

function saveFocusedField() {
  if (fields().includes(document.activeElement)) saveField(document.activeElement);
}

function resetFields() {
  for (const field of fields()) Object.assign(field, { value: "", shown: "", cell: "", saves: 0, opened: {} });
}

const awaitedFields = () => fields().filter(field => students.get(current.id).awaits.includes(field.name));

function focusFirstField() {
  (awaitedFields()[0] ?? fields()[0]).focus();
}

// moveOn goes to the next field that the student's mark waits for, then to the comment, then to the next student.
async function moveOn(field) {
  const all = fields(), isLater = other => all.indexOf(other) > all.indexOf(field);
  const saved = saveField(field);
  if (field.name !== "comment") {
    (awaitedFields().find(isLater) ?? fieldFor("comment")).focus();
    if (!await saved) field.focus();
    return;
  }
  field.blur();
  if (!await saved) return;
  const id = nextUnfinished();
  if (id === undefined) {
    if (students.get(current.id).final) byId("open-downloads").focus();
    return;
  }
  await openStudent(id);
  focusFirstField();
}

function showMarks() {
  const student = students.get(current.id);
  for (const field of fields()) {
    field.parentNode.classList.toggle("awaited", student.awaits.includes(field.name));
    if (isEdited(field) || field.saves > 0) continue;
    field.value = field.cell = student.cells[field.name] ?? "";
    field.shown = field.value;
    if (field === document.activeElement && field.matches("input")) field.select();
  }
  fieldFor("score").placeholder = student.earned ?? "";
  const state = html("span", { class: `pill ${student.final ? "good" : "void"}` }, student.final ? "final" : "held");
  byId("total").replaceChildren(html("p", {}, student.name),
    html("b", {}, student.mark ?? "–"), html("span", {}, ` / ${student.most}`), state);
  showNotice(student);
}

function showNotice(student) {
  const notice = byId("notice");
  notice.hidden = false;
  if (student.resubmitted) {
    notice.replaceChildren("The files have changed since these marks were given. Look again, then:",
      button(["These marks stand", html("kbd", {}, "a")], accept));
  } else if (student.awaits.includes("score") && student.earned !== null) {
    notice.replaceChildren("The program's score is not proven. Try again with other settings, type a score, or:",
      button([`Accept ${student.earned}`, html("kbd", {}, "a")], accept));
  } else {
    notice.hidden = true;
  }
}

function accept() {
  const student = students.get(current.id);
  if (byId("notice").hidden) return;
  const [column, to] = student.resubmitted ? ["files", student.files] : ["score", student.earned];
  saveChanges([change(student, column, to)]);
}

function openRuling(title, ids) {
  const dialog = byId("ruling"), form = dialog.querySelector("form"), problem = form.querySelector(".problem");
  // The ruling is on the cells as they are seen now.
  const members = ids.map(id => students.get(id)).filter(Boolean);
  // Those who have been marked meanwhile are left out at first, unless that is everybody.
  const allFinal = members.every(student => student.final);
  const boxes = members.map(s => Object.assign(html("input", { type: "checkbox" }), { checked: allFinal || !s.final }));
  const keep = byId("ruling-keep").firstChild;
  const isHeld = student => student.awaits.includes("score") && student.earned !== null;
  byId("ruling-title").textContent = title;
  byId("ruling-students").replaceChildren(...members.map((s, i) => html("label", {}, boxes[i], " ", s.name)));
  byId("ruling-fields").replaceChildren(...course.fields.filter(f => f.column !== "same as").map(fieldNode));
  byId("ruling-keep").hidden = !members.some(isHeld);
  keep.checked = false;
  problem.textContent = "";
  form.onsubmit = async event => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([column, value]) => [column, value.trim()]).filter(([, value]) => value);
    const changes = members.filter((_, i) => boxes[i].checked).flatMap(student => {
      const cells = new Map(typed);
      if (keep.checked && isHeld(student)) cells.set("score", student.earned);
      return [...cells].map(([column, to]) => change(student, column, to));
    });
    const report = error => { problem.textContent = error.message; };
    if (changes.length === 0 || await saveChanges(changes, report)) dialog.close();
  };
  dialog.showModal();
  byId("ruling-fields").querySelector("input").focus();
}
