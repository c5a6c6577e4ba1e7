"use strict";
// Talks to lifecheck, and holds what the page knows of the class.
// Users' text goes into the page only as text nodes, by html() of boards.js.

const byId = id => document.getElementById(id);

// course is the answer to "class", and students has its rows by id.
let course = null;
const students = new Map();

async function send(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error("lifecheck review has stopped. Start it again, and open the address that it prints.");
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

const address = (path, query = {}) => `${path}?${new URLSearchParams(query)}`;
const get = async (path, query) => (await send(address(path, query))).json();
const post = async (path, body) => (await send(path, { method: "POST", body: JSON.stringify(body) })).json();

function complain(error) {
  byId("trouble").firstChild.textContent = error.message;
  byId("trouble").hidden = false;
}

async function loadClass() {
  course = await get("class");
  students.clear();
  for (const student of course.students) students.set(student.id, student);
}

function button(label, action, kind = "button") {
  const node = html("button", { type: "button", class: kind }, ...[label].flat());
  node.addEventListener("click", action);
  return node;
}

// fill shows what make() gives, unless the place has been given to something else meanwhile.
async function fill(place, make) {
  const turn = place.turn = {};
  const slow = setTimeout(() => {
    if (place.turn === turn) place.replaceChildren(html("p", { class: "empty" }, "Working…"));
  }, 200);
  let nodes;
  try {
    nodes = await make();
  } catch (error) {
    nodes = [html("p", { class: "empty problem" }, error.message)];
  }
  clearTimeout(slow);
  if (place.turn !== turn) return;
  place.replaceChildren(...nodes);
  place.scrollTo(0, 0);
  useBoards(place.querySelector(".account"));
  showBoards(place);
  place.querySelector(".at")?.scrollIntoView({ block: "center" });
  place.querySelector("[data-focus]")?.focus();
}

// accountNode shows why a student has their mark. The server's templates have escaped all users' text in it.
function accountNode(account) {
  const node = html("div", { class: "account" });
  node.innerHTML = account.html;
  node.boards = account.boards;
  return node;
}

// Boards are numbered within one account, so boards.js is given that account's before it draws any.
function useBoards(account) {
  if (account) packedBoards.splice(0, Infinity, ...account.boards);
}

for (const name of ["toggle", "input"]) {
  window.addEventListener(name, event => useBoards(event.target.closest(".account")), true);
}
