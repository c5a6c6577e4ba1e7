"use strict";
// The list of students. Its order is fixed until a filter changes, so that nobody moves while they are marked.

const FILTERS = ["find", "mistake", "section", "share"];
const MOST_SHARES = 8;
// SAME_CODE is listed with the mistakes, and groups the queue by code.
const SAME_CODE = "Same code";

// order has the ids that the queue shows, from the top, and entries their buttons.
let order = [];
const entries = new Map();

function offer(select, all, choices) {
  select.replaceChildren(html("option", { value: "" }, all),
    ...choices.map(([value, label]) => html("option", { value }, label)));
  select.hidden = choices.length === 0;
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function offerFilters(chosen) {
  const all = [...students.values()];
  const counted = ([value, count]) => [value, `${value} (${count})`];
  const mistakes = tally(all.flatMap(s => s.mistakes)).map(counted), copies = all.filter(s => s.sameCode).length;
  if (copies > 0) mistakes.unshift(counted([SAME_CODE, copies]));
  offer(byId("mistake"), "Any mistake", mistakes);
  offer(byId("section"), "Every section", tally(all.map(s => s.cells.section).filter(Boolean)).sort().map(counted));
  const shares = [];
  for (let count = 2; count <= MOST_SHARES; count++) {
    for (let part = 1; part <= count; part++) shares.push([`${part}/${count}`, `Share ${part} of ${count}`]);
  }
  offer(byId("share"), "Whole class", shares);
  for (const name of FILTERS) {
    byId(name).value = chosen.get(name) ?? "";
    if (byId(name).selectedIndex < 0) byId(name).value = "";
  }
}

function passesFilters(student) {
  const [find, mistake, section, share] = FILTERS.map(name => byId(name).value);
  const [part, count] = share.split("/").map(Number);
  if (share && student.lot % count !== part - 1) return false;
  if (mistake === SAME_CODE ? !student.sameCode : mistake && !student.mistakes.includes(mistake)) return false;
  if (section && student.cells.section !== section) return false;
  return `${student.name} ${student.id}`.toLowerCase().includes(find.trim().toLowerCase());
}

function showQueue() {
  const shown = [...students.values()].filter(passesFilters);
  const byCode = byId("mistake").value === SAME_CODE;
  const groupOf = student => byCode ? `${SAME_CODE}: group ${student.sameCode}` : student.group;
  const byGroup = (a, b) => byCode ? a.sameCode - b.sameCode : a.rank - b.rank || a.group.localeCompare(b.group);
  shown.sort((a, b) => byGroup(a, b) || a.name.localeCompare(b.name));
  order = shown.map(student => student.id);
  entries.clear();
  const groups = [...Map.groupBy(shown, groupOf)].map(([title, members]) => {
    const rule = button("Rule on all", () => openRuling(title, members.map(student => student.id)), "link");
    rule.hidden = members.length < 2;
    const heading = html("h2", {}, html("span", {}, title), html("span", { class: "quiet" }, members.length), rule);
    return html("section", {}, heading, ...members.map(newEntry));
  });
  if (groups.length === 0) groups.push(html("p", { class: "empty" }, "Nobody fits these filters."));
  byId("queue").replaceChildren(...groups);
  showProgress();
}

function newEntry(student) {
  const entry = button([], () => openStudent(student.id), "entry");
  entry.dataset.id = student.id;
  entries.set(student.id, entry);
  showEntry(student);
  return entry;
}

function showEntry(student) {
  const entry = entries.get(student.id);
  if (!entry) return;
  entry.classList.toggle("final", student.final);
  entry.setAttribute("aria-current", student.id === current?.id);
  entry.title = student.final ? "Final" : student.group;
  const tags = student.sameCode ? [html("span", { class: "tag" }, "same code")] : [];
  entry.replaceChildren(html("span", { class: "name" }, student.name), ...tags,
    html("span", { class: "figure" }, student.mark ?? "–"));
}

function showProgress() {
  const final = order.filter(id => students.get(id)?.final).length;
  Object.assign(byId("progress"), { max: Math.max(order.length, 1), value: final });
  byId("count").textContent = `${final} of ${order.length} final`;
}

// takeRows shows students as the server now has them.
function takeRows(rows) {
  for (const row of rows) {
    students.set(row.id, row);
    showEntry(row);
  }
  showProgress();
  if (rows.some(row => row.id === current?.id)) showMarks();
}

function step(by) {
  const id = order[order.indexOf(wanted) + by];
  if (id !== undefined) openStudent(id);
}

// nextUnfinished looks on from the open student, and then from the top.
function nextUnfinished() {
  const at = order.indexOf(current?.id);
  return [...order.slice(at + 1), ...order.slice(0, Math.max(at, 0))].find(id => !students.get(id).final);
}

// keepPlace puts the student and the filters in the address, for a reload or for an assistant's tab.
function keepPlace() {
  const place = FILTERS.map(name => [name, byId(name).value]).filter(([, value]) => value);
  if (current) place.push(["id", current.id]);
  history.replaceState(null, "", `#${new URLSearchParams(place)}`);
}
