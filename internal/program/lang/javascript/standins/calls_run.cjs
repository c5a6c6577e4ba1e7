// Makes the calls of a request, by the protocol of package call, in the modules that calls_build.cjs prepared.
"use strict";
const fs = require("fs");
const path = require("path");
const vm = require("vm");

// A statement at the top level may go round loops this often: ample to fill a table, and soon spent by a game.
const MOST_TURNS = 1000000;
// No board is nested more deeply, and an array that holds itself must not be followed for ever.
const MOST_DEPTH = 3;

const reply = fs.openSync(".lifecheck/reply", "w");
const exit = process.exit.bind(process);
let unsent = "";

function say(word, text) {
  unsent += word + (text === undefined ? "" : " " + String(text).replace(/\r?\n|\r/g, "\t")) + "\n";
  if (["ready", "call", "end", "broken"].includes(word)) {
    fs.writeFileSync(reply, unsent);
    unsent = "";
  }
}

say("ready");
const { Plan: plan, Classes: classes, modules } = JSON.parse(fs.readFileSync(".lifecheck/prepared.json", "utf8"));
// The lines that say what the files had to do without, and what was done for the call in hand.
const lacks = [];
const notes = new Set();
let usedWindow = false;
// The signs that the call in hand wants a board of another type.
const doubts = new Set();

// A function, class or field is absent.
class Missing extends Error {}
// The student's code has failed, as opposed to the driver's.
class Raised extends Error {}
// The machine lacks something that the student's code asks for.
class Lacking extends Error {}
// The student's code asks a question.
class Unanswered extends Lacking {}
const wordFor = (error) => (error instanceof Unanswered ? "asks" : "lacks");

const fold = (name) => name.replace(/_/g, "").toLowerCase();
const summary = (error) => (error instanceof Lacking ? error.message : String(error?.message ? error : `"${error}"`));

// Runs code of the student's.
function attempt(work) {
  try {
    return work();
  } catch (error) {
    const isLack = error instanceof Lacking || error?.code === "MODULE_NOT_FOUND";
    if (isLack) say(wordFor(error), error.message.split("\n")[0]);
    if (usedWindow) say("lacks", "a browser's window");
    const frames = String(error?.stack).split("\n").map((line) => /([^ (]+:\d+):\d+\)?$/.exec(line)?.[1]);
    const place = frames.find((at) => at && modules.some((m) => m.path.endsWith(at.replace(/:\d+$/, ""))));
    throw new Raised(summary(error) + (place ? ` (${place})` : ""));
  }
}

// Stands for a browser's document and everything in it, and does nothing.
const blank = new Proxy(function () {}, {
  get(_, name) {
    usedWindow = true;
    if (name === Symbol.iterator) return function* () {};
    return name === Symbol.toPrimitive ? () => "" : blank;
  },
  set: () => true,
  apply: () => blank,
  construct: () => blank,
});

function supplyGlobals() {
  Object.assign(globalThis, { window: globalThis, document: blank, alert() {} });
  globalThis.prompt = () => { throw new Unanswered("an answer to a prompt"); };
  // A print in a function that is called for every cell must not run into the limit on output.
  for (const name of ["log", "info", "debug", "warn", "error", "table", "clear"]) console[name] = () => {};
  process.exit = (status) => { throw new Error(`the program ended itself with status ${status ?? 0}`); };
  // In a browser, a script sees what the others declare.
  for (const file of modules) {
    for (const name of file.names.filter((one) => !(one in globalThis))) {
      const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
      Object.defineProperty(globalThis, name, { get: () => load(file).scope[name], set, configurable: true });
    }
  }
}

let turnsLeft = Infinity;

// Is called at each turn of each loop of the student's.
function $turn() {
  if (--turnsLeft < 0) throw new Lacking("no end");
}

// Runs a file's statements, once. One that fails is passed over, since no call may need it.
function load(file) {
  if (file.error) throw new SyntaxError(file.error);
  if (file.module) return file;
  Object.assign(file, { module: { exports: {} }, scope: {} });
  function $run(line, isNeeded, statement) {
    const before = turnsLeft;
    turnsLeft = MOST_TURNS;
    try {
      return statement();
    } catch (error) {
      const lack = `what ${file.path}:${line} sets up, which gave ${summary(error).split("\n")[0]}`;
      if (isNeeded) lacks.push([wordFor(error), lack]);
      return undefined;
    } finally {
      turnsLeft = before;
    }
  }
  const given = { exports: file.module.exports, require: (name) => imported(file, name), module: file.module, $run };
  Object.assign(given, { $turn, __filename: file.path, __dirname: path.dirname(file.path) });
  const code = `return (function () {${file.code}\n}).call(exports);`;
  file.scope = vm.compileFunction(code, Object.keys(given), { filename: file.path })(...Object.values(given));
  return file;
}

function imported(from, name) {
  const stem = (at) => at.toLowerCase().replace(/(\/index)?\.[cm]?js$/, "");
  if (!name.startsWith(".")) return require(name);
  const wanted = path.posix.join(path.posix.dirname(from.path), name);
  const file = modules.find((m) => stem(m.path) === stem(wanted)) ??
    modules.find((m) => path.basename(stem(m.path)) === path.basename(stem(wanted)));
  return file ? load(file).module.exports : require(path.resolve(wanted));
}

// Lists the names that an object has, with those of its classes.
function membersOf(owner) {
  const isRoot = owner === null || owner === undefined || [Object.prototype, Function.prototype].includes(owner);
  return isRoot ? [] : [...Object.getOwnPropertyNames(owner), ...membersOf(Object.getPrototypeOf(owner))];
}

// Returns the name, or one that differs only in case or underscores, or undefined.
function match(name, names) {
  if (names.includes(name)) return name;
  const alike = names.find((other) => fold(other) === fold(name));
  if (alike) notes.add(`took ${alike} for ${name}`);
  return alike;
}

function spell({ Kind: kind, Text: text, Operands: operands }) {
  if (kind !== "function" && kind !== "method") return text;
  return `${text}(${(operands ?? []).slice(kind === "method" ? 1 : 0).map(spell).join(", ")})`;
}

function signature(name, value) {
  if (typeof value !== "function") return name;
  const list = isClass(value) ? /constructor\s*\(([^)]*)/ : /^[^(=]*\(([^)]*)|^(\w+)\s*=>/;
  const [, several, single] = list.exec(String(value)) ?? [];
  return `${name}(${(several ?? single ?? "").trim().replace(/\s+/g, " ")})`;
}

// The nearest name is the one that has most of the sought name's pairs of letters.
function missing(expr, owner, names) {
  const sought = fold(expr.Text);
  const pairs = [...sought.slice(1)].map((letter, i) => sought[i] + letter);
  const shared = (name) => pairs.filter((pair) => fold(name).includes(pair)).length;
  const alike = names.filter((name) => name !== "constructor" && shared(name) > 1);
  const near = alike.sort((a, b) => shared(b) - shared(a))[0];
  const hint = near ? `; the nearest is ${signature(near, attempt(() => owner[near]))}` : "";
  return new Missing(`found no ${spell(expr)}${hint}`);
}

const isClass = (value) => typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));
const found = new Map();

// Seeks a function or a class in each file: at its top level, among its exports, and in its classes and objects.
function seek(name) {
  const mayHave = (m) => m === modules[0] || [...m.gives, ...m.names.map(fold)].includes(fold(name));
  for (const file of modules.filter(mayHave)) {
    const { scope, module: { exports } } = attempt(() => load(file));
    const lone = [exports, exports?.default].find((value) => typeof value === "function");
    const own = Object.values(scope).filter((value) => isClass(value) || value?.constructor === Object);
    for (const owner of [scope, exports, lone ? { [lone.name]: lone } : {}, ...own]) {
      const member = match(name, membersOf(owner));
      if (member && typeof owner[member] === "function") return { owner, value: owner[member] };
    }
    for (const maker of own.filter((value) => isClass(value) && value.length === 0)) {
      const member = match(name, membersOf(maker.prototype));
      if (member) return { maker, value: maker.prototype[member] };
    }
    const isOwnGlobal = Object.getOwnPropertyDescriptor(globalThis, name)?.value && file.gives.includes(fold(name));
    if (isOwnGlobal) return { value: globalThis[name] };
  }
  return undefined;
}

function find(name) {
  if (!found.has(name)) found.set(name, seek(name));
  return found.get(name);
}

// JavaScript takes any number of arguments, so the signature is in doubt only once the call has failed.
function invoke(expr, value, count, work) {
  if (value.length > count) notes.add(`${signature(expr.Text, value)} takes more than ${spell(expr)} gives it`);
  try {
    return attempt(work);
  } catch (error) {
    const takesFewer = value.length > 0 && value.length < count && !/=|\.\.\./.test(signature("", value));
    throw value.length > count || takesFewer ? missing(expr, { [expr.Text]: value }, [expr.Text]) : error;
  }
}

const hasMethod = (maker, name) => membersOf(maker.prototype).map(fold).includes(fold(name));

function callFunction(expr, args) {
  const { owner, maker, value } = find(expr.Text) ?? {};
  if (!value) {
    const isMethod = (m) => Object.values(m.scope ?? {}).some((one) => isClass(one) && hasMethod(one, expr.Text));
    if (modules.some(isMethod)) say("unfit", `${expr.Text} is a method of a class`);
    const { scope, names } = modules[0];
    throw missing(expr, scope, names.filter((name) => typeof scope[name] === "function"));
  }
  const makes = isClass(value) || value.prototype && classes?.some((one) => one.Name === expr.Text);
  const takesNoBoard = maker && value.length < args.length && expr.Operands.some((one) => one.Text === "board");
  if (takesNoBoard) doubts.add(`${expr.Text} is a method, and takes no board`);
  const work = () => (makes ? new value(...args) : value.apply(maker ? new maker() : owner, args));
  return invoke(expr, value, args.length, work);
}

function findMember(expr, owner) {
  const name = expr.Text in Object(owner) ? expr.Text : match(expr.Text, membersOf(owner));
  if (!name) throw missing(expr, owner, membersOf(owner));
  return name;
}

function evaluate(expr, values) {
  const { Kind: kind, Text: text } = expr;
  const operands = expr.Operands ?? [];
  const evaluated = (list) => list.map((operand) => evaluate(operand, values));
  if (kind === "given" || kind === "variable") return values.get(text);
  if (kind === "string") return text;
  if (kind === "number" || kind === "boolean") return JSON.parse(text);
  if (kind === "function") return callFunction(expr, evaluated(operands));
  const [maker, ...rest] = operands;
  if (kind === "method" && maker.Kind === "function" && !maker.Operands && !find(maker.Text)) {
    return callFunction({ ...expr, Kind: "function", Operands: rest }, evaluated(rest));
  }
  const [owner, ...args] = evaluated(operands);
  const name = findMember(expr, owner);
  const member = attempt(() => owner[name]);
  if (kind === "field") return member;
  if (typeof member !== "function") throw missing(expr, owner, [name]);
  return invoke(expr, member, args.length, () => member.apply(owner, args));
}

function perform(steps, values) {
  let value;
  for (const { Target: target, Value: expr } of steps) {
    value = evaluate(expr, values);
    if (target.Kind === "variable") values.set(target.Text, value);
    if (target.Kind === "field") {
      const owner = evaluate(target.Operands[0], values);
      // A field that the code reads need not have been set by the constructor.
      const isRead = modules.some((m) => new RegExp(`this\\.${target.Text}\\b`).test(m.code));
      const name = isRead ? target.Text : findMember(target, owner);
      attempt(() => (owner[name] = value));
    }
  }
  return value;
}

function plain(value, depth = 0) {
  if (value === undefined || value === null) return null;
  if (["string", "boolean"].includes(typeof value) || Number.isFinite(value)) return value;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  if (isList && depth < MOST_DEPTH) return Array.from(value, (item) => plain(item, depth + 1));
  return { type: String(typeof value === "number" ? value : value.constructor?.name) };
}

// An array with this prototype tells when it is taken for an object of the student's, as in board.cells.
const watchful = new Proxy(Object.create(Array.prototype), {
  get(target, name, board) {
    const isAbsent = typeof name === "string" && /^[A-Za-z_]\w*$/.test(name) && !(name in target);
    const isOwn = (m) => new RegExp(`this\\.${name}\\b|[\\s{,]${name}\\s*[(:,}]`).test(m.code);
    if (isAbsent && modules.some(isOwn)) doubts.add(`an object of its own, with ${name}`);
    return Reflect.get(target, name, board);
  },
});

function makeCall(steps, given, start, dead, margin) {
  const uses = (names) => new RegExp(`"given","Text":"(${names})"`).test(JSON.stringify(steps));
  const [eachCell, wantsBlank] = [uses("row0?|column0?"), uses("blank")];
  const asGiven = (board) => (plan.Cells.InRow ? board[0] : board);
  const [first, rows, columns] = eachCell ? [margin, given.rows - margin, given.columns - margin] : [0, 1, 1];
  for (let row0 = first; row0 < rows; row0++) {
    for (let column0 = first; column0 < columns; column0++) {
      const board = start.map((cells) => cells.slice());
      const values = new Map(Object.entries({ ...given, row0, column0, row: row0 + 1, column: column0 + 1 }));
      values.set("board", asGiven(board));
      // Such an array is slower, and the first cell tells enough.
      if (row0 === first && column0 === first) Object.setPrototypeOf(asGiven(board), watchful);
      values.set("size", [given.rows, given.columns]);
      if (wantsBlank) values.set("blank", asGiven(start.map((cells) => cells.map(() => dead))));
      const value = perform(steps, values);
      say("value", JSON.stringify(attempt(() => plain(value))));
      const isSame = (cells, r) => board[r]?.length === cells.length && cells.every((cell, c) => board[r][c] === cell);
      if (board.length !== start.length || !start.every(isSame)) say("changed");
    }
  }
}

function serve() {
  const [input, ...lines] = fs.readFileSync(".lifecheck/request", "utf8").split("\n");
  const [rows, columns, generations, margin, ...rest] = lines.join(" ").trim().split(/\s+/).map(Number);
  const cells = plan.Cells.Values.map((value) => evaluate(value));
  const start = Array.from({ length: rows }, (_, r) => rest.slice(r * columns, (r + 1) * columns).map((s) => cells[s]));
  for (const index of rest.slice(rows * columns + 1)) {
    say("call", index);
    usedWindow = false;
    doubts.clear();
    try {
      makeCall(plan.Calls[index].Steps, { rows, columns, generations, input }, start, cells[0], margin);
    } catch (error) {
      if (!(error instanceof Missing || error instanceof Raised)) throw error;
      say(error instanceof Missing ? "missing" : "raised", error.message);
    }
    lacks.forEach(([word, text]) => say(word, text));
    doubts.forEach((text) => say("unfit", text));
    notes.forEach((text) => say("note", text));
    say("end");
  }
}

try {
  supplyGlobals();
  serve();
} catch (error) {
  say("broken", error.stack);
}
// The student's timers are no part of any call.
exit(0);
