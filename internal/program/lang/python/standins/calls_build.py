"""Compiles the driver, and those statements of the student's files that the calls need.

A file's menu, tests and prints are no part of its functions. So a statement at the top level is kept
only if it defines or imports something, or may change a name that the called code reads.
Each finding is printed as "note TEXT" or "python2 NAME". A file that does not compile ends the build."""
import ast
import builtins
import importlib
import json
import marshal
import sys

FOLDER = ".lifecheck/"
PYTHON2_NAMES = {"raw_input", "xrange", "unicode", "unichr", "basestring", "long", "execfile"}
# LeetCode imports these modules, and all that is in them, before a solution.
IMPLIED = "typing collections itertools functools copy math heapq bisect operator random string re sys".split()
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# With this flag annotations are not worked out, so List[int] needs no import.
LAZY_ANNOTATIONS = importlib.import_module("__future__").annotations.compiler_flag


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def base(node: ast.AST) -> set:
    """Has "grid" for grid[0].cells, and "config" and "SIZE" for config.SIZE."""
    while isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.value, ast.Name):
        node = node.value
    return {node.value.id} if isinstance(node, (ast.Attribute, ast.Subscript)) else set()


class Names:
    """The global names that a statement reads, binds and may change, within its functions too."""

    def __init__(self, node: ast.AST) -> None:
        self.reads, self.binds, self.changes, self.declared, self.attributes = set(), set(), set(), set(), set()
        self.visit(node)

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, DEFINITIONS):
            self.binds.add(node.name)
        if isinstance(node, FUNCTIONS + (ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
            self.enter(node)
        else:
            self.record(node)

    def enter(self, scope: ast.AST) -> None:
        inner = Names(ast.Pass())
        inner.record(scope)
        # A class's own names are hidden from its methods.
        local = set() if isinstance(scope, ast.ClassDef) else inner.binds - inner.declared
        self.reads |= inner.reads - local
        self.changes |= (inner.changes | inner.binds & inner.declared) - local
        self.attributes |= {(owner, name) for owner, name in inner.attributes if owner not in local}

    def record(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            (self.reads if isinstance(node.ctx, ast.Load) else self.binds).add(node.id)
        elif isinstance(node, ast.arg):
            self.binds.add(node.arg)
        elif isinstance(node, ast.alias):
            self.binds.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Global):
            self.declared.update(node.names)
        elif isinstance(node, ast.Call):
            self.changes |= base(node.func)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            self.changes |= base(node)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            self.attributes.add((node.value.id, node.attr))
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                    self.visit(child)


class Statement(Names):
    """One statement at the top level of a file."""

    def __init__(self, node: ast.stmt) -> None:
        super().__init__(node)
        self.node = node
        self.defines = isinstance(node, DEFINITIONS)
        self.members = {n.name for n in node.body if isinstance(n, DEFINITIONS)} if self.defines else set()
        self.imports_all = isinstance(node, IMPORTS) and "*" in self.binds
        if isinstance(node, ast.ImportFrom):
            self.reads |= {alias.name for alias in node.names}


def statements_of(path: str) -> list:
    with open(path, "rb") as file:
        source = file.read()
    if path.lower().endswith(".ipynb.py"):
        jupyter = importlib.import_module("runpy").run_path(FOLDER + "jupyter.py")
        source = jupyter["as_python"](source.decode())
    statements = []
    for node in ast.parse(source, path).body:
        # if __name__ == "__main__":
        is_main = isinstance(node, ast.If) and "__name__" in Names(node.test).reads
        statements += map(Statement, node.orelse if is_main else [node])
    return statements


def needed_by(sought: set, everything: list) -> set:
    """Returns the statements that the sought names depend on."""
    bodies = {s.node.name: s for s in everything if isinstance(s.node, FUNCTIONS)}
    imported = {name for s in everything if isinstance(s.node, IMPORTS) for name in s.binds}
    classes = {s.node.name for s in everything if isinstance(s.node, ast.ClassDef)}
    writes = {}
    for s in everything:
        # "setup()" changes what the function does, but "time.sleep(1)" and "Life.demo()" change nothing.
        reached, pending = {s}, [] if s.defines else [s]
        while pending:
            more = {bodies[name] for name in pending.pop().reads if name in bodies} - reached
            reached |= more
            pending += more
        changes = set() if s.defines else set().union(*(other.changes for other in reached))
        writes[s] = s.binds | changes - (imported | classes if isinstance(s.node, ast.Expr) else imported) - {"*"}
    needed = {s for s in everything if sought & {fold(name) for name in s.binds | s.members}}
    while True:
        names = set().union(*(s.reads | s.binds for s in needed))
        names |= {name for s in needed for owner, name in s.attributes if owner in imported}
        more = {s for s in everything if writes[s] & names} - needed
        if not more:
            return needed
        needed |= more


def implied_imports(names: set) -> list:
    lines = []
    for name in sorted(names):
        owner = next((m for m in IMPLIED if name in IMPLIED or hasattr(importlib.import_module(m), name)), None)
        if name in PYTHON2_NAMES:
            print("python2", name)
        elif owner:
            lines.append("import " + name if name in IMPLIED else "from %s import %s" % (owner, name))
            print("note supplied the line `%s`" % lines[-1])
    return lines


def members_named(statement: ast.stmt) -> set:
    """Returns the members that a statement gives to a type of the student's."""
    nodes = list(ast.walk(statement))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    if isinstance(statement, ast.ClassDef):
        return names.union(*(Names(member).binds for member in statement.body))
    # Board = namedtuple("Board", "rows, cells")
    if any("namedtuple" in (getattr(node, "id", ""), getattr(node, "attr", "")) for node in nodes):
        texts = [node.value for node in nodes if isinstance(getattr(node, "value", None), str)]
        return set(" ".join(texts).replace(",", " ").split())
    return names


def compiled(path: str, statements: list, needed: set) -> dict:
    """Returns a file's module as calls_run.py reads it."""
    known = set(dir(builtins)).union(*(s.binds | s.changes & s.declared for s in statements), {"__file__"})
    unknown = set().union(*(s.reads for s in statements if s in needed and not isinstance(s.node, IMPORTS))) - known
    code = [(compile(line, path, "exec"), 0, "import", False) for line in implied_imports(unknown)]
    for s in statements:
        is_future = isinstance(s.node, ast.ImportFrom) and s.node.module == "__future__"
        if (s in needed or s.defines or s.imports_all) and not is_future:
            kind = "definition" if s.defines else "import" if isinstance(s.node, IMPORTS) else "other"
            unit = compile(ast.Module([s.node], []), path, "exec", LAZY_ANNOTATIONS)
            code.append((unit, s.node.lineno, kind, s in needed or s.imports_all and bool(unknown)))
    return {
        "path": path, "code": code, "error": "", "unknown": sorted(unknown),
        "names": sorted({name for s in statements for name in s.binds if not isinstance(s.node, IMPORTS)}),
        "members": {s.node.name: sorted(s.members) for s in statements if isinstance(s.node, ast.ClassDef)},
        "own_members": sorted({name for s in statements for name in members_named(s.node)}),
        "fields": sorted({name for s in statements for n in ast.walk(s.node) for name in [getattr(n, "attr", "")]}),
    }


def describe(error: Exception) -> str:
    return "".join(importlib.import_module("traceback").format_exception_only(type(error), error))


def main() -> None:
    with open(FOLDER + "plan.json", encoding="utf-8") as file:
        prepared = json.load(file)
    files, errors = {}, {}
    for path in prepared["Files"]:
        try:
            files[path] = statements_of(path)
        except (SyntaxError, ValueError, RecursionError) as error:
            files[path], errors[path] = [], describe(error)
    needed = needed_by(set(map(fold, prepared["Names"])), [s for statements in files.values() for s in statements])
    prepared["Modules"] = []
    for path, statements in files.items():
        try:
            module = compiled(path, statements, needed)
        except SyntaxError as error:
            module, errors[path] = compiled(path, [], needed), describe(error)
        prepared["Modules"].append(dict(module, error=errors.get(path, "")))
    # The first file is the student's work. A fault in another matters only if it is imported.
    if prepared["Modules"][0]["error"]:
        sys.exit(prepared["Modules"][0]["error"])
    with open(FOLDER + "calls_run.py", encoding="utf-8") as source, open(FOLDER + "driver.bin", "wb") as out:
        marshal.dump((compile(source.read(), "<lifecheck>", "exec", LAZY_ANNOTATIONS), prepared), out)


try:
    main()
except Exception as failure:  # Any other ending would be taken for the student's.
    print("broken", describe(failure))
