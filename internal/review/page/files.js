"use strict";
// The left pane: a student's files as they were handed in.

let openPath = null;

function showFiles(detail) {
  const paths = detail.files;
  byId("file-tabs").replaceChildren(...paths.map(path => button(path, () => openFile(path), "tab")));
  if (paths.length === 0) {
    fill(byId("file"), () => [html("p", { class: "empty" }, detail.noFiles)]);
    return;
  }
  // Whoever is reading descriptions, one student after another, gets the next description.
  const extension = path => path?.split(".").pop().toLowerCase();
  const alike = paths.find(path => extension(path) === extension(openPath));
  openFile(detail.faults[0]?.file ?? alike ?? paths[0]);
}

function openFile(path) {
  openPath = path;
  for (const tab of byId("file-tabs").children) tab.setAttribute("aria-pressed", tab.textContent === path);
  const { id, faults } = current;
  fill(byId("file"), () => fileNodes(id, path, faults.filter(fault => fault.file === path)));
}

function stepFile(by) {
  const paths = current.files;
  if (paths.length > 0) openFile(paths.at((paths.indexOf(openPath) + by) % paths.length));
}

async function fileNodes(id, path, faults = []) {
  const file = await get("file", { id, path });
  const nodes = [];
  if (file.note) {
    const save = html("a", { href: address("original", { id, path }), download: "" }, "Save the file");
    nodes.push(html("p", { class: "note" }, file.note, " ", save));
  }
  for (const fault of faults.filter(f => f.line === 0)) {
    nodes.push(html("p", { class: "note" }, `${fault.place}: ${fault.text}`));
  }
  if (file.isPage) {
    // An empty sandbox allows nothing: no script, no form, no other page.
    nodes.push(html("iframe", { sandbox: "", title: path, src: address("description", { id, path }) }));
  }
  for (const [i, src] of (file.pictures ?? []).entries()) {
    nodes.push(html("img", { src, alt: `Page ${i + 1} of ${path}` }));
  }
  if (file.prose) nodes.push(html("div", { class: "prose said" }, file.prose));
  if (file.lines) nodes.push(codeNode(file.lines, faults));
  return nodes;
}

function codeNode(lines, faults) {
  const code = html("div", { class: "code" });
  for (const [i, pieces] of lines.entries()) {
    const spans = pieces.map(piece => piece.colour ? html("span", { class: piece.colour }, piece.text) : piece.text);
    const line = html("div", { class: "line", "data-number": i + 1 }, html("span", {}, ...spans));
    code.append(line);
    for (const fault of faults.filter(f => f.line === i + 1)) {
      line.classList.add("at");
      code.append(html("p", { class: "fault" }, fault.text));
    }
  }
  return code;
}
