"use strict";
// Draws boards. Text goes into the page only as text nodes, never as markup.

const packedBoards = JSON.parse(document.getElementById("boards").textContent);
// A board with a longer side than this is shown in part, around its wrong cells.
const LONGEST_SIDE = 64;
const PART_SIDE = 40;

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// unpack is the inverse of pack in gallery.go. It gives null for no board. states are the named ones, if any.
function unpack(number, states) {
  if (number < 0) return null;
  const fields = packedBoards[number].split(" ");
  const [rows, columns, bits] = fields.map(Number);
  const bytes = atob(fields[3]);
  const get = (row, column) => {
    if (row >= rows || column >= columns) return 0;
    const offset = (row * columns + column) * bits;
    return (bytes.charCodeAt(offset >> 3) >> (offset & 7)) & ((1 << bits) - 1);
  };
  return { rows, columns, get, states };
}

// stack makes a triangle of boards that are one row each. A row that is null is unknown.
function stack(lines, generations) {
  if (!lines.some(Boolean)) return null;
  const get = (row, column) => lines[row]?.get(0, column) ?? 0;
  return { rows: lines.length, columns: extent(lines).columns, get, generations, lacks: row => !lines[row] };
}

// differs is false in a row of a triangle that only one side has.
const differs = (a, b, row, column) => !a.lacks?.(row) && !b.lacks?.(row) && a.get(row, column) !== b.get(row, column);

function extent(boards) {
  const present = boards.filter(Boolean);
  return { top: 0, left: 0, rows: Math.max(...present.map(b => b.rows)), columns: Math.max(...present.map(b => b.columns)) };
}

function* cellsOf(box) {
  for (let row = box.top; row < box.top + box.rows; row++) {
    for (let column = box.left; column < box.left + box.columns; column++) yield [row, column];
  }
}

function cellsWhere(box, test) {
  const found = [];
  for (const cell of cellsOf(box)) if (test(...cell)) found.push(cell);
  return found;
}

const wrongCells = (expected, actual) =>
  expected && actual ? cellsWhere(extent([expected, actual]), (r, c) => differs(expected, actual, r, c)) : [];

const isLarge = box => Math.max(box.rows, box.columns) > LONGEST_SIDE;

function around(whole, cell = [0, 0]) {
  if (!isLarge(whole)) return whole;
  const rows = Math.min(whole.rows, PART_SIDE), columns = Math.min(whole.columns, PART_SIDE);
  const start = (at, length, all) => Math.max(0, Math.min(at - (length >> 1), all - length));
  return { top: start(cell[0], rows, whole.rows), left: start(cell[1], columns, whole.columns), rows, columns };
}

// enclosing is a box around some cells, with a margin, that is wide enough to look like a board.
function enclosing(whole, cells) {
  if (cells.length === 0) return whole;
  const span = (axis, all, least) => {
    const first = cells.reduce((n, cell) => Math.min(n, cell[axis]), all), last = cells.reduce((n, cell) => Math.max(n, cell[axis]), 0);
    const length = Math.min(all, Math.max(last - first + 3, least));
    return [Math.max(0, Math.min((first + last + 1 - length) >> 1, all - length)), length];
  };
  const [top, rows] = span(0, whole.rows, 5), [left, columns] = span(1, whole.columns, Math.max(rows, 10));
  return { top, left, rows, columns };
}

// The shape of each kind of cell. A wrong one differs in shape as well as in colour.
const SHAPES = {
  alive: (x, y) => `M${x + 0.08} ${y + 0.08}h.84v.84h-.84z`,
  dying: (x, y) => SHAPES.alive(x, y),
  extra: (x, y) => `M${x} ${y}h1v1h-1z`,
  cross: (x, y) => `M${x + 0.25} ${y + 0.25}l.5 .5m0 -.5l-.5 .5`,
  missing: (x, y) => `M${x + 0.16} ${y + 0.5}a.34 .34 0 1 0 .68 0a.34 .34 0 1 0 -.68 0`,
  other: (x, y) => `M${x + 0.08} ${y + 0.08}h.84v.84h-.84z`,
  misnamed: (x, y) => `M${x} ${y}h1v1h-1z`,
  unknown: (x, y) => `M${x} ${y}h1v1h-1z`,
};

// The first three are Wireworld's customary blue, red and yellow. Later ones go round by the golden angle.
const hueOf = state => [215, 12, 48][state - 1] ?? (state * 137.5) % 360;

// namedLayers draws each named state as its glyph on its colour, and rings the wrong cells.
function namedLayers(board, expected, box) {
  const paths = [], glyphs = [];
  let wrong = "";
  for (const [row, column] of cellsOf(box)) {
    const state = board.get(row, column), x = column - box.left, y = row - box.top;
    if (expected && differs(board, expected, row, column)) wrong += SHAPES.misnamed(x, y);
    if (state === 0) continue;
    paths[state] = (paths[state] ?? "") + SHAPES.alive(x, y);
    if (!isLarge(box)) glyphs.push(svg("text", { class: "glyph", x: x + 0.5, y: y + 0.76 }, board.states[state]?.glyph ?? state));
  }
  const colours = paths.flatMap((d, state) => svg("path", { class: "named", fill: `hsl(${hueOf(state)} 85% 55%)`, d }));
  return [...colours, ...glyphs, svg("path", { class: "misnamed", d: wrong })];
}

const sign = (...shapes) => svg("svg", { class: "board sign", viewBox: "0 0 1 1", "aria-hidden": "true" }, ...shapes);

// stateKey names each colour and glyph.
const stateKey = states => states.map(({ name }, state) => html("span", { "data-state": name },
  sign(svg("rect", { class: "ground", width: 1, height: 1 }), ...namedLayers({ get: () => state, states }, null, { top: 0, left: 0, rows: 1, columns: 1 })), name));

function kindsOf(state, expected) {
  const plain = state === 0 ? [] : [state === 1 ? "alive" : "dying"];
  if (state === expected) return plain;
  if (expected === 0) return ["extra", "cross"];
  return state === 0 ? ["missing"] : [...plain, "other"];
}

function cellLayers(board, expected, box) {
  if (board.states) return namedLayers(board, expected, box);
  const paths = {}, states = [];
  for (const [row, column] of cellsOf(box)) {
    const state = board.get(row, column), x = column - box.left, y = row - box.top;
    const right = expected && differs(board, expected, row, column) ? expected.get(row, column) : state;
    for (const kind of board.lacks?.(row) ? ["unknown"] : kindsOf(state, right)) (paths[kind] ??= []).push(SHAPES[kind](x, y));
    if (state > 1 && !isLarge(box)) states.push(svg("text", { class: "state", x: x + 0.5, y: y + 0.72 }, state));
  }
  return [...Object.keys(SHAPES).filter(kind => paths[kind]).map(kind => svg("path", { class: kind, d: paths[kind].join("") })), ...states];
}

// picture draws the part of a board that is in box, marked against expected if that is given.
function picture(board, expected, box, label) {
  const side = Math.max(box.rows, box.columns), font = side <= 12 ? Math.max(side, 7) / 22 : side / 26;
  const step = side <= 12 ? 1 : 5 * Math.ceil(side / 50);
  const generations = (board ?? expected)?.generations, rowNumber = row => generations?.[row] ?? row + 1;
  const left = font * (0.7 + 0.62 * String(rowNumber(box.top + box.rows - 1)).length), top = font * 1.5;
  const image = svg("svg", {
    class: side <= 12 ? "board few" : "board", role: "img", "aria-label": label, "font-size": font,
    viewBox: `${-left} ${-top} ${box.columns + left + font} ${box.rows + top + font / 2}`,
  }, svg("rect", { class: "ground", width: box.columns, height: box.rows }));
  let lines = "";
  const ticked = (n, first) => n % step === 0 || (n === 1 && first === 0);
  for (let x = 0; x < box.columns; x++) {
    lines += `M${x} 0v${box.rows}`;
    if (ticked(box.left + x + 1, box.left)) image.append(svg("text", { class: "column", x: x + 0.5, y: -font / 2 }, box.left + x + 1));
  }
  for (let y = 0; y < box.rows; y++) {
    lines += `M0 ${y}h${box.columns}`;
    const isTicked = generations ? (box.top + y) % step === 0 : ticked(box.top + y + 1, box.top);
    if (isTicked) image.append(svg("text", { class: "row", x: -font / 2, y: y + 0.5 + font / 3 }, rowNumber(box.top + y)));
  }
  if (!isLarge(box)) image.append(svg("path", { class: "lines", d: lines }));
  if (board) image.append(...cellLayers(board, expected, box));
  return image;
}

function panel(title, board, expected, box) {
  const figure = html("figure", {}, html("figcaption", {}, title), picture(board, expected, box, board ? title : `${title}: no board`));
  if (!board) {
    figure.classList.add("absent");
    figure.append(html("span", {}, "No board for this generation"));
  }
  return figure;
}

const LEGEND = { extra: "alive, should be dead", missing: "dead, should be alive", other: "in the wrong state" };

// groupsOf sorts wrong cells by what is wrong with them.
function groupsOf(expected, actual, wrong) {
  if (!actual.states) {
    const cellsOfKind = kind => wrong.filter(cell => kindsOf(actual.get(...cell), expected.get(...cell)).includes(kind));
    return Object.entries(LEGEND).map(([kind, meaning]) => ({ kind, meaning, cells: cellsOfKind(kind) })).filter(group => group.cells.length > 0);
  }
  const groups = {}, name = (board, cell) => board.states[board.get(...cell)]?.name ?? "in no state";
  for (const cell of wrong) {
    const meaning = `${name(actual, cell)}, should be ${name(expected, cell)}`;
    (groups[meaning] ??= { kind: "misnamed", meaning, cells: [] }).cells.push(cell);
  }
  return Object.values(groups);
}

// verdictLine counts the wrong cells of each kind, beside their signs.
function verdictLine(expected, actual, wrong) {
  if (!expected || !actual) return [];
  const parts = [];
  if (expected.rows !== actual.rows || expected.columns !== actual.columns) {
    parts.push(html("span", {}, `The size is ${actual.rows}x${actual.columns}, expected ${expected.rows}x${expected.columns}.`));
  } else if (wrong.length === 0) {
    return [html("span", { class: "pill good" }, "every cell agrees")];
  }
  for (const { kind, meaning, cells } of groupsOf(expected, actual, wrong)) {
    const shapes = (kind === "extra" ? [kind, "cross"] : [kind]).map(shape => svg("path", { class: shape, d: SHAPES[shape](0, 0) }));
    const [row, column] = cells[0], line = actual.generations ? `generation ${actual.generations[row]}` : `row ${row + 1}`;
    const first = `${cells.length > 1 ? "first at " : ""}${line}, column ${column + 1}`;
    parts.push(html("span", { "data-kind": kind }, sign(...shapes),
      html("b", {}, cells.length), ` ${meaning} `, html("span", { class: "quiet" }, `(${first})`)));
  }
  return parts;
}

function showViewer(root) {
  const frames = root.dataset.frames.split(" ").map(frame => {
    const [generation, left, right] = frame.split(":");
    return { generation, left: Number(left), right: Number(right) };
  });
  const states = root.dataset.states?.split("\n").map(([glyph, ...name]) => ({ glyph, name: name.join("") }));
  const isTriangle = "triangle" in root.dataset;
  const shown = side => isTriangle
    ? stack(frames.map(f => unpack(f[side])), frames.map(f => f.generation))
    : unpack(frames[slider.value][side], states);
  const compared = frames.some(f => f.left >= 0);
  const firstWrong = frames.findIndex(f => f.left >= 0 && f.right >= 0 && f.left !== f.right);
  const slider = html("input", { type: "range", min: 0, max: frames.length - 1, "aria-label": "Generation" });
  slider.value = firstWrong >= 0 ? firstWrong : frames.findLastIndex(f => f.right >= 0);
  slider.hidden = frames.length === 1 || isTriangle;
  const label = html("output", {}), panels = html("div", { class: "panels" }), legend = html("p", { class: "legend", "aria-live": "polite" });
  const whole = html("input", { type: "checkbox" }), wholeLabel = html("label", {}, whole, " Whole board");
  const draw = () => {
    const frame = frames[slider.value], left = shown("left"), right = shown("right");
    const wrong = wrongCells(left, right), all = extent([left, right]);
    const box = whole.checked || wrong.length === 0 ? all : around(all, wrong[0]);
    wholeLabel.hidden = !isLarge(all) || wrong.length === 0;
    label.value = isTriangle ? `Generations ${frames[0].generation} to ${frames.at(-1).generation}` : `Generation ${frame.generation}`;
    slider.setAttribute("aria-valuetext", label.value);
    panels.replaceChildren(...(compared ? [panel(root.dataset.left, left, null, box)] : []), panel(root.dataset.right, right, left, box));
    legend.replaceChildren(...verdictLine(left, right, wrong));
  };
  slider.addEventListener("input", draw);
  whole.addEventListener("change", draw);
  root.replaceChildren(html("div", { class: "controls" }, label, slider, wholeLabel), panels, legend);
  if (states) root.append(html("p", { class: "legend" }, ...stateKey(states)));
  draw();
}

function showExample(root) {
  const [start, expected, actual] = root.dataset.boards.split(" ").map(n => unpack(Number(n)));
  const wrong = wrongCells(expected, actual), all = extent([start, expected, actual]);
  const cells = cellsWhere(all, (r, c) => start.get(r, c) || expected.get(r, c) || actual?.get(r, c));
  let box = enclosing(all, cells);
  if (isLarge(box)) box = around(all, wrong[0] ?? cells[0]);
  const part = box.rows < all.rows || box.columns < all.columns ? `Part of the ${all.rows}x${all.columns} board.` : "";
  root.replaceChildren(
    html("div", { class: all.rows === 1 ? "panels rows" : "panels three" }, panel("Start", start, null, box), panel("Expected", expected, null, box), panel("Your program", actual, expected, box)),
    html("p", { class: "legend" }, ...verdictLine(expected, actual, wrong), html("span", { class: "quiet" }, part)));
}

// showBoards draws what has come into view under root. The rest waits until it is opened.
function showBoards(root) {
  for (const node of root.querySelectorAll(".viewer:not(.ready), .example:not(.ready)")) {
    if (node.closest("details:not([open])")) continue;
    node.classList.add("ready");
    (node.matches(".viewer") ? showViewer : showExample)(node);
  }
}

document.addEventListener("toggle", event => showBoards(event.target), true);
showBoards(document);

// Paper cannot be clicked, so a student's cases are all open while the page is printed.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll(".cases > details:not([open])")].filter(node => !node.closest("#checks"));
  for (const node of closed) node.open = true;
  showBoards(document);
  addEventListener("afterprint", () => closed.forEach(node => node.open = false), { once: true });
});
