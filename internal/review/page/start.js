"use strict";
// The keys, and the start of the page.

function openNextUnfinished() {
  const id = nextUnfinished();
  if (id !== undefined) openStudent(id);
}

const KEYS = {
  j: ["The next student", () => step(1)],
  k: ["The student before", () => step(-1)],
  n: ["The next student who needs you", openNextUnfinished],
  m: ["Mark: go to the first field that is waiting", focusFirstField],
  s: ["Set the program's score", () => fieldFor("score").focus()],
  a: ["Accept the score that the runs earned", accept],
  l: ["Set the days late", () => fieldFor("days late")?.focus()],
  c: ["Write a comment", () => fieldFor("comment").focus()],
  u: ["Undo", undo],
  f: ["The next file", () => stepFile(1)],
  d: ["The diagnosis and the boards", () => showView("diagnosis")],
  o: ["The whole output", () => showView("output")],
  t: ["Try again with other settings", () => showView("try")],
  x: ["The same code from somebody else", () => showView("same")],
  "/": ["Find a student", () => byId("find").focus()],
  "?": ["These keys", () => byId("keys").showModal()],
};

// These keys are no part of a number, so they work in a field for one too.
const LOOKING_KEYS = ["f", "d", "o", "x"];
const NUMBER_FIELD = '#fields input:not([name="same as"])';
// PAGE_SHARE leaves a few lines in view from one page to the next.
const PAGE_SHARE = 0.85;

function onKey(event) {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (isChord || document.querySelector("dialog[open]")) return;
  const pages = { PageDown: 1, PageUp: -1 }[event.key];
  if (pages && !event.target.closest("#view, #side")) {
    event.preventDefault();
    byId("file").scrollBy(0, pages * byId("file").clientHeight * PAGE_SHARE);
    return;
  }
  const looksWhileMarking = LOOKING_KEYS.includes(event.key) && event.target.matches(NUMBER_FIELD);
  if (event.target.matches("input:not([type=range], [type=checkbox]), textarea, select") && !looksWhileMarking) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (!current || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  // While a student is opening, a key that changes marks could reach the wrong one.
  if (wanted === current.id || "jk".includes(event.key)) KEYS[event.key][1]();
}

function onFilter() {
  showQueue();
  keepPlace();
  if (order.length > 0 && !order.includes(current?.id)) openStudent(order[0]);
}

async function start() {
  byId("trouble").lastChild.addEventListener("click", () => { byId("trouble").hidden = true; });
  await loadClass();
  const place = new URLSearchParams(location.hash.slice(1));
  byId("title").textContent = course.title;
  byId("key-list").append(...Object.entries(KEYS).flatMap(([key, [meaning]]) =>
    [html("dt", {}, html("kbd", {}, key)), html("dd", {}, meaning)]));
  offerFilters(place);
  buildFields();
  showQueue();
  remember();
  offerLostEdits();

  document.addEventListener("keydown", onKey);
  byId("filters").addEventListener("input", onFilter);
  byId("undo").addEventListener("click", undo);
  byId("open-keys").addEventListener("click", () => byId("keys").showModal());
  byId("open-downloads").addEventListener("click", openDownloads);
  for (const close of document.querySelectorAll(".close")) {
    close.addEventListener("click", () => close.closest("dialog").close());
  }
  // Whoever comes back from a spreadsheet or another tab sees what they did there.
  window.addEventListener("focus", () => { saving = saving.then(refresh).catch(complain); });
  // A click on a description would take the keys into its frame, where nothing listens.
  window.addEventListener("blur", () => setTimeout(() => {
    if (document.activeElement.matches("iframe")) byId("file").focus();
  }));
  window.addEventListener("beforeunload", event => {
    saveFocusedField();
    if (unsaved > 0) event.preventDefault();
  });
  const id = students.has(place.get("id")) ? place.get("id") : order[0];
  if (id !== undefined) await openStudent(id);
}

start().catch(complain);
