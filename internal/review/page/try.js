"use strict";
// "Try again": runs a student's program with other settings, and keeps them in the scenario.

function labelled(label, control, hint) {
  return html("label", { class: "field" }, html("span", {}, label), control,
    ...(hint ? [html("small", { class: "quiet" }, hint)] : []));
}

function choice(name, value, usual, choices) {
  const select = html("select", { name });
  offer(select, usual ? `(${usual})` : "(as the class)", choices.map(text => [text, text]));
  select.value = value;
  return select;
}

function tryNodes(detail) {
  return detail.settings.map((settings, i) => {
    const form = tryForm(detail.id, settings);
    if (i === 0) form.elements.stdin.dataset.focus = "";
    if (detail.settings.length > 1) form.prepend(html("h3", {}, settings.scenario));
    return form;
  });
}

function tryForm(id, { scenario, own, usual }) {
  const text = (name, placeholder) => html("input", { name, value: own[name], placeholder, spellcheck: false });
  const area = (name, value, placeholder, rows) =>
    html("textarea", { name, rows, placeholder, spellcheck: false }, value);
  const lines = settings => (settings.args ?? []).join("\n");
  const outcome = html("div", { class: "outcome" });
  const form = html("form", { class: "try", autocomplete: "off" },
    labelled("Answers on standard input", area("stdin", own.stdin, usual.stdin, 3),
      "One to a line. {{.Generations}}, {{.Rows}}, {{.Columns}} and {{.Input}} stand for each case's own."),
    html("div", { class: "row" },
      labelled("Command that starts it", text("run", usual.run || "such as: java Main")),
      labelled("Arguments, one to a line", area("args", lines(own), lines(usual), 1))),
    html("div", { class: "row" },
      labelled("Input file", text("file", usual.file)),
      labelled("Its format", choice("format", own.format, usual.format, course.formats)),
      labelled("Rows count from", choice("base", own.base, usual.base, ["0", "1"]))),
    html("div", { class: "actions start" }, html("button", { class: "button primary" }, "Run"),
      html("span", { class: "quiet" }, "Nothing changes until you keep the result.")),
    outcome);
  form.addEventListener("keydown", event => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", event => {
    event.preventDefault();
    const to = Object.fromEntries(new FormData(form));
    to.args = to.args.split("\n").filter(Boolean);
    if (to.stdin && !to.stdin.endsWith("\n")) to.stdin += "\n";
    fill(outcome, () => outcomeNodes({ id, scenario, from: own, to }));
  });
  return form;
}

async function outcomeNodes(request) {
  const tried = await post("try", request);
  const keep = button("Keep these settings", () => keepSettings(request), "button primary keep");
  keep.dataset.focus = "";
  const summary = html("p", { class: tried.final ? "good" : "void" }, tried.summary, keep);
  return [summary, accountNode(tried.account), html("h3", {}, "Output"), ...tried.runs.map(runNode)];
}

async function keepSettings(request) {
  const back = { ...request, from: request.to, to: request.from };
  await inTurn(async () => {
    takeRows(await post("keep", request));
    remember({ path: "keep", body: back, id: request.id });
  });
  if (current.id === request.id) openStudent(request.id);
}
