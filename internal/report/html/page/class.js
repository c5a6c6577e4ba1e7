// Filters and sorts the class table, and opens a student's account.

const byId = id => document.getElementById(id);
const table = byId("class"), search = byId("search"), verdict = byId("verdict"), dialog = byId("student");
// A held student's row has each of its reasons in data-held, and "*", which stands for any.
const reason = byId("reason");
const chips = [...document.querySelectorAll("[data-filter]")];
// Searching ignores accents and letter case, and takes a hyphen or a slash for a space.
const fold = text => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[-/]/g, " ").toLowerCase();
const rows = [...table.tBodies[0].rows];
const accountOf = row => byId(`account-${row.dataset.student}`).content;
const searchedParts = row => [
  ...row.querySelectorAll("th, td:not(.figure)"),
  ...accountOf(row).querySelectorAll(".diagnosis li, .facts, .notes li, .said, .message"),
];
const searched = new Map(rows.map(row => [row, fold(searchedParts(row).map(part => part.textContent).join(" "))]));
const headings = [...table.tHead.rows[0].cells];
const shownRows = () => [...table.tBodies[0].rows].filter(row => !row.hidden);
const isPressed = chip => chip.getAttribute("aria-pressed") === "true";
let current = null;

function filter() {
  const words = fold(search.value).split(/\s+/).filter(Boolean), pressed = chips.filter(isPressed);
  for (const row of rows) {
    row.hidden = !(words.every(word => searched.get(row).includes(word)) &&
      (!verdict.value || row.dataset.verdict === verdict.value) &&
      (!reason.value || row.dataset.held.split(" ").includes(reason.value)) &&
      pressed.every(chip => row.dataset[chip.dataset.filter].split(" ").includes(chip.dataset.value)));
  }
  const shown = shownRows().length, filtered = [...words, ...pressed, verdict.value, reason.value].some(Boolean);
  byId("shown").textContent = filtered ? `${shown} of ${rows.length} students` : `${rows.length} students`;
  byId("clear").hidden = !filtered;
  byId("nobody").hidden = shown > 0;
}

function refilter() {
  filter();
  keepPlace();
}

function showOnly(heldFor) {
  search.value = verdict.value = "";
  reason.value = heldFor;
  for (const chip of chips) chip.setAttribute("aria-pressed", false);
  refilter();
}

// With no heading, sortBy restores the order in which the page was written.
function sortBy(heading, descending) {
  for (const other of headings) other.removeAttribute("aria-sort");
  if (!heading) return table.tBodies[0].append(...rows);
  const sign = descending ? -1 : 1;
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const keyed = rows.map(row => {
    const cell = row.cells[heading.cellIndex];
    return { row, number: Number(cell.dataset.key ?? 0), text: "key" in cell.dataset ? "" : cell.textContent };
  });
  keyed.sort((a, b) => sign * (a.number - b.number || collator.compare(a.text, b.text)));
  const sorted = document.createDocumentFragment();
  for (const { row } of keyed) sorted.append(row);
  table.tBodies[0].append(sorted);
}

function showStudent(row) {
  current = row;
  const account = byId("account"), shown = shownRows();
  const lostFocus = account.contains(document.activeElement);
  account.replaceChildren(accountOf(row).cloneNode(true));
  showBoards(account);
  byId("place").textContent = `${shown.indexOf(row) + 1} of ${shown.length}`;
  if (!dialog.open) dialog.showModal();
  if (lostFocus) byId("close").focus();
  dialog.scrollTop = 0;
}

function openStudent(row) {
  showStudent(row);
  keepPlace();
}

const placeInAddress = () => new URLSearchParams(location.hash.slice(1));

// keepPlace writes what is shown into the address. Opening or closing a student is a step that Back undoes.
function keepPlace() {
  const sorted = headings.find(heading => heading.hasAttribute("aria-sort"));
  const place = new URLSearchParams([
    ["search", search.value], ["verdict", verdict.value], ["held", reason.value],
    ...chips.filter(isPressed).map(chip => [chip.dataset.filter, chip.dataset.value]),
    ["sort", sorted && String(sorted.cellIndex + 1)], ["order", sorted?.getAttribute("aria-sort")],
    ["student", dialog.open && current.dataset.id],
  ].filter(([, value]) => value));
  const isStep = place.has("student") !== placeInAddress().has("student");
  history[isStep ? "pushState" : "replaceState"](null, "", `#${place}`);
}

// restorePlace passes over whatever the address names and this report lacks.
function restorePlace() {
  const place = placeInAddress();
  search.value = place.get("search") ?? "";
  for (const [menu, name] of [[verdict, "verdict"], [reason, "held"]]) {
    menu.value = place.get(name);
    if (menu.selectedIndex < 0) menu.value = "";
  }
  for (const chip of chips) chip.setAttribute("aria-pressed", place.get(chip.dataset.filter) === chip.dataset.value);
  sortBy(headings[place.get("sort") - 1], place.get("order") === "descending");
  filter();
  const row = rows.find(row => row.dataset.id === place.get("student"));
  if (row) showStudent(row);
  else dialog.close();
}

function neighbour(row, step) {
  const shown = shownRows();
  return shown[shown.indexOf(row) + step];
}

function turn(step) {
  const row = neighbour(current, step);
  if (row) openStudent(row);
}

const focusRow = row => row?.querySelector("button").focus();

for (const bar of document.querySelectorAll(".bar")) bar.style.setProperty("--part", bar.dataset.part / bar.dataset.whole || 0);
for (const chip of chips) {
  chip.addEventListener("click", () => {
    const press = !isPressed(chip);
    for (const other of chips) if (other.dataset.filter === chip.dataset.filter) other.setAttribute("aria-pressed", other === chip && press);
    refilter();
  });
}
search.addEventListener("input", refilter);
verdict.addEventListener("change", refilter);
reason.addEventListener("change", refilter);
byId("clear").addEventListener("click", () => {
  showOnly("");
  search.focus();
});
// From the list of held marks, Next and Previous go through those with the same reason.
for (const entry of document.querySelectorAll("#held button")) {
  entry.addEventListener("click", () => {
    showOnly(entry.dataset.reason);
    openStudent(rows[entry.dataset.student]);
  });
}
table.addEventListener("click", event => {
  const heading = event.target.closest("thead th"), row = event.target.closest("tbody tr");
  if (heading) {
    sortBy(heading, heading.getAttribute("aria-sort") === "ascending");
    keepPlace();
  }
  if (row) openStudent(row);
});
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  focusRow(current);
  keepPlace();
});
// Only the backdrop is outside both of the dialog's children.
dialog.addEventListener("click", event => event.target === dialog && dialog.close());

function act(key, target) {
  if (dialog.open) return { j: () => turn(1), k: () => turn(-1) }[key];
  if (target === search) return { ArrowDown: () => focusRow(shownRows()[0]), Enter: () => shownRows()[0] && openStudent(shownRows()[0]) }[key];
  if (key === "/") return () => search.focus();
  const row = target.closest("#class tbody tr"), step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
  return row && step && (() => focusRow(neighbour(row, step)));
}

document.addEventListener("keydown", event => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && act(event.key, event.target);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("popstate", restorePlace);
restorePlace();
