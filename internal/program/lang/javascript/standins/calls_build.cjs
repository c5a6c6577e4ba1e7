// Turns each of the student's files into the body of a function, with only the statements that the calls need.
//
// A file's menu, tests and prints are no part of its functions. So a statement at the top level is kept only
// if it declares a function, or may change a name that the called code reads. Lines keep their numbers.
// A first file that does not parse ends the build. Anything on standard output is a failure of this script.
"use strict";
const fs = require("fs");

const PREPARED = ".lifecheck/prepared.json";
const fold = (name) => name.replace(/_/g, "").toLowerCase();
const isFunction = (node) => /Function/.test(node?.type);
const isDefinition = (node) => isFunction(node) || /^Class/.test(node?.type);

function children(node) {
  const isName = (field) => (field === "property" || field === "key") && !node.computed;
  return Object.keys(node).filter((field) => !isName(field)).flatMap((field) => node[field]).filter((n) => n?.type);
}

// The names in a pattern such as {rows, cells: [first]}.
function bound(pattern) {
  if (pattern.type === "Identifier") return [pattern.name];
  return (pattern.type === "AssignmentPattern" ? [pattern.left] : children(pattern)).flatMap(bound);
}

// Has "grid" for grid[0].cells.
function base(node) {
  while (node?.type === "MemberExpression") node = node.object;
  return node?.type === "Identifier" ? [node.name] : [];
}

// The global names that a node reads, binds and may change, and every name that it gives to a value.
function namesOf(node, names = { reads: new Set(), binds: new Set(), changes: new Set(), gives: new Set() }) {
  const add = (set, list) => list.forEach((name) => set.add(name));
  if (node.type === "Identifier") names.reads.add(node.name);
  if (/Declarator$|Declaration$/.test(node.type) && node.id) add(names.binds, bound(node.id));
  if (/^Import.*Specifier$/.test(node.type)) names.binds.add(node.local.name);
  if (/^(Assignment|Update)Expression$/.test(node.type)) add(names.changes, base(node.left ?? node.argument));
  if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
    // cells.push(...), or Object.assign(Life.prototype, ...)
    add(names.changes, base(node.callee.object.name === "Object" ? node.arguments[0] : node.callee));
  }
  const label = node.id ?? node.key ?? node.left?.property ?? node.left;
  if (label?.name && [node, node.value, node.init, node.right].some(isDefinition)) names.gives.add(fold(label.name));
  if (!isFunction(node)) {
    children(node).forEach((child) => namesOf(child, names));
    return names;
  }
  const inner = namesOf({ type: "Scope", parts: [...node.params, node.body] });
  const local = new Set([...inner.binds, ...node.params.flatMap(bound)]);
  add(names.reads, [...inner.reads].filter((name) => !local.has(name)));
  add(names.changes, [...inner.changes].filter((name) => !local.has(name)));
  add(names.gives, [...inner.gives]);
  return names;
}

function parse(acorn, text) {
  const options = { ecmaVersion: "latest", locations: true, allowHashBang: true, allowReturnOutsideFunction: true };
  try {
    return acorn.parse(text, { ...options, sourceType: "script" });
  } catch (asScript) {
    try {
      return acorn.parse(text, { ...options, sourceType: "module" });
    } catch (asModule) {
      throw asModule.pos > asScript.pos ? asModule : asScript;
    }
  }
}

// Puts a call of $turn at the start of the body of each loop.
function withTurns(tree, text) {
  const bodies = (node) => [/^(For|While|DoWhile)/.test(node.type) ? node.body.start : [], children(node).map(bodies)];
  const places = bodies(tree).flat(Infinity).sort((a, b) => b - a);
  return places.reduce((done, at) => `${done.slice(0, at)} if ($turn()); else ${done.slice(at)}`, text);
}

// Splits a file into its statements, with each declarator by itself.
function statementsOf(tree, text) {
  return tree.body.flatMap((outer) => {
    const node = outer.declaration ?? outer;
    const parts = node.type === "VariableDeclaration" ? node.declarations : [node];
    const isMain = node.type === "IfStatement" && /require\.main|import\.meta|module\.parent/.test(
      text.slice(node.test.start, node.test.end));
    return isMain ? [] : parts.map((part) => ({ node: part, outer, kind: node.kind, ...namesOf(part) }));
  });
}

function markNeeded(sought, everything) {
  const defines = (s) => isDefinition(s.node) || isDefinition(s.node.init);
  const definitions = new Map(everything.filter(defines).flatMap((s) => [...s.binds].map((name) => [name, s])));
  for (const s of everything) {
    // "setup()" changes what that function does, but "console.log()" and "Life.demo()" change nothing.
    const reached = new Set(defines(s) ? [] : [s]);
    for (const other of reached) {
      other.reads.forEach((name) => definitions.has(name) && reached.add(definitions.get(name)));
    }
    const callee = s.node.expression?.callee;
    const isPlainCall = callee && callee.object?.name !== "Object";
    const counts = (name) => !(name in globalThis) && !(isPlainCall && definitions.has(name));
    const changes = [...reached].flatMap((other) => [...other.changes]).filter(counts);
    // The variables of a loop or a block are its own.
    const declares = /Declarat/.test(s.node.type);
    s.writes = [...(declares ? s.binds : []), ...changes.filter((name) => declares || !s.binds.has(name))];
    const exports = s.outer.type.startsWith("Export") && !s.kind || s.changes.has("module") || s.changes.has("exports");
    s.needed = [...s.gives, ...[...s.binds].map(fold)].some((name) => sought.has(name));
    s.kept = exports || defines(s);
  }
  for (let more = true; more; ) {
    // Another file may take any variable that is exported.
    const imports = everything.some((s) => s.needed && (s.reads.has("require") || s.node.source));
    const users = everything.filter((s) => s.needed || imports && s.outer.type !== "FunctionDeclaration" && s.kept);
    const names = new Set(users.flatMap((s) => [...s.reads]));
    const fresh = everything.filter((s) => !s.needed && s.writes.some((name) => names.has(name)));
    fresh.forEach((s) => (s.needed = true));
    more = fresh.length > 0;
  }
}

// Returns the code for one statement. $run passes over one that fails or does not end.
function rewritten(s, text) {
  const { node, outer } = s;
  const source = (n) => text.slice(n.start, n.end);
  const run = (code) => `$run(${node.loc.start.line}, ${Boolean(s.needed)}, () => ${code})`;
  const awaits = (n) => n.type === "AwaitExpression" || n.await || !isFunction(n) && children(n).some(awaits);
  const value = (n) => (awaits(n) ? run("{ throw new Error('it waits'); }") : run(`(${source(n)})`));
  const exported = (names) => (outer.type.startsWith("Export") ? names : []).map(
    (name) => `exports.${outer.type === "ExportDefaultDeclaration" ? "default" : name} = ${name};`).join("");
  const nameOf = (n) => JSON.stringify(n.name ?? n.value);
  if (node.type === "VariableDeclarator") {
    const init = isFunction(node.init) ? source(node.init) : node.init && value(node.init);
    const isWanted = s.needed || s.kept;
    const names = bound(node.id);
    if (!isWanted || !init) return `let ${names.join(", ")};`.replace(/^let/, s.kind === "var" ? "var" : "let");
    return `${s.kind} ${source(node.id)} = ${init}${node.id.name ? "" : " ?? []"};${exported(names)}`;
  }
  if (node.type === "FunctionDeclaration" && node.id) return source(node) + exported([node.id.name]);
  if (node.type === "ClassDeclaration" && node.id) {
    return `let ${node.id.name} = ${value(node)};${exported([node.id.name])}`;
  }
  if (node.directive) return source(node) + ";";
  if (node.type === "ImportDeclaration") {
    return node.specifiers.map((one) => {
      const whole = `require(${source(node.source)})`;
      const part = one.imported ? `${whole}[${nameOf(one.imported)}]` : `${whole}.default ?? ${whole}`;
      return `const ${one.local.name} = ${s.needed ? run(part) : "undefined"};`;
    }).join("");
  }
  if (outer.type === "ExportDefaultDeclaration") return `exports.default = ${value(node)};`;
  if (outer.type.startsWith("Export")) {
    const from = node.source && `require(${source(node.source)})`;
    const each = node.specifiers?.map((one) => `exports[${nameOf(one.exported)}] = ${
      from ? `${from}[${nameOf(one.local)}]` : one.local.name};`);
    return run(`{ ${each?.join("") ?? `Object.assign(exports, ${from});`} }`) + ";";
  }
  return (s.needed || s.kept) && !awaits(node) ? run(`{ ${source(node)} }`) + ";" : "";
}

function moduleOf(file) {
  let code = file.isModule ? '"use strict";' : "";
  let line = 1;
  for (const s of file.statements) {
    const text = "\n".repeat(Math.max(s.node.loc.start.line - line, 0)) + rewritten(s, file.Text);
    line += text.split("\n").length - 1;
    code += text.replace(/\bimport\.meta\b/g, "({})");
  }
  const names = [...new Set(file.statements.filter((s) => /Declarat/.test(s.node.type)).flatMap(
    (s) => (s.node.id ? bound(s.node.id) : [])))];
  code += `\nreturn {${names.map((name) => `get ${name}() { return ${name}; }`).join(", ")}};`;
  return { path: file.Path, error: file.error, code, names, gives: file.statements.flatMap((s) => [...s.gives]) };
}

function main() {
  const acorn = require("internal/deps/acorn/acorn/dist/acorn");
  const { Files: files, ...prepared } = JSON.parse(fs.readFileSync(PREPARED, "utf8"));
  for (const file of files) {
    let tree = { body: [] };
    try {
      file.Text = withTurns(parse(acorn, file.Text), file.Text);
      tree = parse(acorn, file.Text);
    } catch (error) {
      if (!error.loc) throw error;
      const line = file.Text.split("\n")[error.loc.line - 1];
      file.error = `${file.Path}:${error.loc.line}\n${line}\n\nSyntaxError: ${error.message}`;
    }
    file.isModule = tree.sourceType === "module";
    file.statements = statementsOf(tree, file.Text);
  }
  // The first file is the student's work. A fault in another matters only if it is imported.
  if (files[0].error) {
    console.error(files[0].error);
    process.exit(1);
  }
  markNeeded(new Set(prepared.Names.map(fold)), files.flatMap((file) => file.statements));
  fs.writeFileSync(PREPARED, JSON.stringify({ ...prepared, modules: files.map(moduleOf) }));
}

try {
  main();
} catch (error) {
  console.log(error.stack);
}
