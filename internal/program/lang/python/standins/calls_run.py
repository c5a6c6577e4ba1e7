"""Makes the calls of a request, by the protocol of package call, in the modules that calls_build.py compiled.

It imports only what Python has loaded already, since it starts once for every case."""
import os
import sys

Module = type(sys)
# A program may import these and open no window, so they are never loaded, installed or not.
WINDOW_LIBRARIES = set("pygame tkinter Tkinter turtle matplotlib pylab pyglet kivy PyQt5 PyQt6 wx curses".split())
# A statement at the top level may run this many lines: ample to fill a table, and soon spent by a game's loop.
MOST_LINES = 1_000_000
# No board is nested more deeply, and a list that holds itself must not be followed for ever.
MOST_DEPTH = 3

reply = open(".lifecheck/reply", "w", encoding="utf-8", errors="replace", newline="\n")
modules: list = []
loaded: dict = {}
# The lines that say what the files had to do without, and the window libraries that the call in hand has used.
lacks: list = []
windows_used: set = set()
notes: set = set()


def say(word: str, text: str = "") -> None:
    reply.write(word + (" " + "\t".join(text.splitlines()) if text else "") + "\n")
    if word in ("ready", "call", "end"):
        reply.flush()


class Missing(BaseException):
    """A function, class or field is absent. No student's "except Exception" catches it."""


class Abandoned(BaseException):
    """A statement at the top level does not end."""


class Unanswered(Abandoned):
    """The code asks a question."""


class Raised(BaseException):
    """The student's code has failed, as opposed to the driver's."""


class Blank(Module):
    """Stands for a window library and everything in it, and does nothing."""
    __all__, __path__ = [], []

    def __getattr__(self, name: str) -> Blank:
        if name.startswith("__"):
            raise AttributeError(name)
        windows_used.add(self.__name__.partition(".")[0])
        return self

    def itself(self, *_arguments: object, **_options: object) -> Blank:
        return self

    __call__ = __getitem__ = __setitem__ = __or__ = __enter__ = itself

    def __exit__(self, *_error: object) -> None:
        return None

    def __iter__(self) -> object:
        return iter(())

    def __mro_entries__(self, _bases: tuple) -> tuple:
        members = {"__init__": lambda *_, **__: None, "__getattr__": lambda _, name: getattr(self, name)}
        return (type(self.__name__, (), members),)


class Importer:
    """Serves the student's files, by the last parts of their paths, and the window libraries."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> object:
        wanted = "/" + name.replace(".", "/").lower()
        paths = {"/" + m["path"].lower(): m for m in reversed(modules)}
        found = [m for path, m in paths.items() if path.endswith((wanted + ".py", wanted + "/__init__.py"))]
        is_folder = any(wanted + "/" in path for path in paths)
        if not (found or is_folder or name.partition(".")[0] in WINDOW_LIBRARIES):
            return None
        return type(os.__spec__)(name, self, loader_state=found[-1] if found else None, is_package=True)

    def create_module(self, spec: object) -> Module:
        if spec.loader_state:
            return module_of(spec.loader_state)
        return (Blank if spec.name.partition(".")[0] in WINDOW_LIBRARIES else Module)(spec.name)

    def exec_module(self, module: Module) -> None:
        """Has nothing left to do."""


class WindowImporter(Importer):
    """Comes before Python's own importers, while the student's files come after them."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> object:
        return super().find_spec(name) if name.partition(".")[0] in WINDOW_LIBRARIES else None


def module_of(file: dict) -> Module:
    """Runs a file's statements, once. One that fails is passed over, since no call may need it."""
    path = file["path"]
    if file["error"]:
        raise SyntaxError(file["error"])
    if path not in loaded:
        name = path[:-len(".py")].replace("/", ".")
        # With the prefix, a student's random.py can import the library's.
        module = loaded[path] = sys.modules["student_" + name] = Module("student_" + name)
        module.__file__, module.__package__ = path, name.rpartition(".")[0]
        for code, line, kind, is_needed in file["code"]:
            # What "from tkinter import *" is to bring: Tk and Frame.
            Blank.__all__ = [unknown for unknown in file["unknown"] if unknown[0].isupper()]
            try:
                run_statement(code, vars(module), is_bounded=kind == "other")
            except BaseException as error:
                if is_needed:
                    word = "asks" if isinstance(error, Unanswered) else "lacks"
                    lacks.append((word, "what %s:%d sets up, which gave %s" % (path, line, summary(error))))
    return loaded[path]


def run_statement(code: object, names: dict, is_bounded: bool) -> None:
    lines = 0
    paths = {m["path"] for m in modules}

    def count(frame: object, _event: str, _argument: object) -> object:
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            raise Abandoned("no end")
        return count if frame.f_code.co_filename in paths else None

    before = sys.gettrace()
    sys.settrace(count if is_bounded else before)
    try:
        exec(code, names)
    finally:
        sys.settrace(before)


def ask(prompt: object = "") -> str:
    raise Unanswered("a question that nobody answers: %s" % prompt)


def summary(error: BaseException) -> str:
    return str(error) if isinstance(error, Abandoned) else "%s: %s" % (type(error).__name__, error)


def attempt(work: object, *arguments: object) -> object:
    """Runs code of the student's."""
    try:
        return work(*arguments)
    except BaseException as error:
        if isinstance(error, (ImportError, Abandoned)):
            say("asks" if isinstance(error, Unanswered) else "lacks", summary(error))
        # 'list' object has no attribute 'shape'
        if "numpy" in sys.modules and isinstance(error, (TypeError, AttributeError)) and "list" in str(error):
            say("unfit", "an array of numpy's")
        elif wants_object(error):
            say("unfit", "an object of its own: " + str(error))
        for library in sorted(windows_used):
            say("lacks", "a window for " + library)
        place, trace = "", error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in loaded:
                place = " (%s:%d, in %s)" % (code.co_filename, trace.tb_lineno, code.co_name)
            trace = trace.tb_next
        raise Raised(summary(error) + place) from None


def wants_object(error: BaseException) -> bool:
    """Tells whether a list was taken for an object of the student's: board.cells, or board["cells"]."""
    if isinstance(error, AttributeError) and str(error).startswith("'list' object has no attribute"):
        return any(str(error).endswith(" %r" % name) for file in modules for name in file["own_members"])
    return isinstance(error, TypeError) and str(error).startswith("list indices") and str(error).endswith("not str")


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def match(name: str, names: list) -> str:
    """Returns the name, or one that differs only in case or underscores, or ""."""
    if name in names:
        return name
    alike = sorted((other for other in names if fold(other) == fold(name)), key=lambda other: other.startswith("_"))
    if alike:
        notes.add("took %s for %s" % (alike[0], name))
    return alike[0] if alike else ""


def parameters(function: object) -> tuple:
    """Returns a function's parameters and how many it needs, or None for them where it takes any."""
    is_class = isinstance(function, type)
    if is_class and function.__init__ is object.__init__ and function.__new__ is object.__new__:
        return (), 0
    own = int(is_class or hasattr(function, "__func__"))
    function = function.__init__ if is_class else function
    code, takes_any = getattr(function, "__code__", None), 0x04  # CO_VARARGS
    if code is None or code.co_flags & takes_any:
        return None, 0
    return code.co_varnames[own:code.co_argcount], code.co_argcount - own - len(function.__defaults__ or ())


def signature(name: str, function: object) -> str:
    return "%s(%s)" % (name, ", ".join(parameters(function)[0] or ())) if callable(function) else name


def missing(expr: dict, candidates: dict) -> Missing:
    import difflib
    near = difflib.get_close_matches(expr["Text"], [name for name in candidates if not name.startswith("__")], 1, 0.4)
    hint = "; the nearest is " + signature(near[0], candidates[near[0]]) if near else ""
    return Missing("found no " + spell(expr) + hint)


def spell(expr: dict) -> str:
    if expr["Kind"] not in ("function", "method"):
        return expr["Text"]
    return "%s(%s)" % (expr["Text"], ", ".join(map(spell, (expr["Operands"] or [])[expr["Kind"] == "method":])))


def find_function(expr: dict) -> object:
    """Seeks a function or a class at the top level of each file, and then in each class that needs no arguments."""
    for file in modules:
        name = match(expr["Text"], file["names"])
        if name and callable(getattr(module_of(file), name, None)):
            return getattr(module_of(file), name)
    for file in modules:
        for class_name, members in file["members"].items():
            name = match(expr["Text"], members)
            owner = getattr(module_of(file), class_name, None) if name else None
            if owner and isinstance(vars(owner).get(name), (staticmethod, classmethod)):
                return getattr(owner, name)
            if owner and parameters(owner)[1] == 0:
                notes.add("called %s on a new %s" % (name, class_name))
                return getattr(attempt(owner), name)
            if owner:
                say("unfit", "%s is a method of %s" % (name, class_name))
    own = vars(module_of(modules[0]))
    raise missing(expr, {name: own[name] for name in modules[0]["names"] if callable(own.get(name))})


def find_member(expr: dict, owner: object) -> str:
    name = expr["Text"] if attempt(hasattr, owner, expr["Text"]) else match(expr["Text"], dir(owner))
    if not name:
        raise missing(expr, {name: attempt(getattr, owner, name, None) for name in dir(owner)})
    return name


def invoke(expr: dict, function: object, arguments: list) -> object:
    names, needs = parameters(function)
    has_board = expr["Kind"] == "function" and any(operand["Text"] == "board" for operand in expr["Operands"] or [])
    if not callable(function) or names is not None and not needs <= len(arguments) <= len(names):
        if hasattr(function, "__self__") and names is not None and len(names) == len(arguments) - 1 and has_board:
            say("unfit", "%s is a method, and takes no board" % expr["Text"])
        raise missing(expr, {getattr(function, "__name__", expr["Text"]): function})
    return attempt(function, *arguments)


def evaluate(expr: dict, values: dict) -> object:
    kind, text, operands = expr["Kind"], expr["Text"], expr["Operands"] or []
    if kind in ("given", "variable"):
        return values[text]
    if kind in ("number", "boolean", "string"):
        return int(text) if kind == "number" else text == "true" if kind == "boolean" else text
    if kind == "function":
        return invoke(expr, find_function(expr), [evaluate(operand, values) for operand in operands])
    maker = operands[0]
    names = [fold(name) for file in modules for name in file["names"]] if maker["Kind"] == "function" else None
    if kind == "method" and names and not maker["Operands"] and fold(maker["Text"]) not in names:
        notes.add("called %s without the class %s" % (text, maker["Text"]))
        return evaluate(dict(expr, Kind="function", Operands=operands[1:]), values)
    owner, *arguments = [evaluate(operand, values) for operand in operands]
    member = attempt(getattr, owner, find_member(expr, owner))
    return member if kind == "field" else invoke(expr, member, arguments)


def perform(steps: list, values: dict) -> object:
    for step in steps:
        value, target = evaluate(step["Value"], values), step["Target"]
        if target["Kind"] == "variable":
            values[target["Text"]] = value
        elif target["Kind"] == "field":
            owner = evaluate(target["Operands"][0], values)
            # A field that the code reads need not have been set by the constructor.
            is_read = any(target["Text"] in file["fields"] for file in modules)
            attempt(setattr, owner, target["Text"] if is_read else find_member(target, owner), value)
    return value


def as_json(value: object, depth: int = 0) -> str:
    if type(value) is int:
        return str(value)
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (int, float)) and value - value == 0:
        return repr(float(value))
    if isinstance(value, str):
        return '"%s"' % "".join(c if c.isprintable() and c not in '"\\' else "\\u%04x" % ord(c) for c in value)
    if isinstance(value, (list, tuple)) and depth < MOST_DEPTH:
        return "[%s]" % ",".join([as_json(item, depth + 1) for item in value])
    return '{"type":%s}' % as_json(type(value).__name__)


def mentions(expr: object, names: tuple) -> bool:
    if isinstance(expr, list):
        return any(mentions(item, names) for item in expr)
    if not isinstance(expr, dict):
        return False
    return expr.get("Kind") == "given" and expr["Text"] in names or mentions(list(expr.values()), names)


def make_call(steps: list, given: dict, start: list, dead: object, margin: int, in_row: bool) -> None:
    rows, columns = given["size"]
    places = [(0, 0)]
    if mentions(steps, ("row", "column", "row0", "column0")):
        places = [(r, c) for r in range(margin, rows - margin) for c in range(margin, columns - margin)]
    wants_blank = mentions(steps, ("blank",))
    for row, column in places:
        board = [cells[:] for cells in start]
        values = dict(given, row0=row, column0=column, row=row + 1, column=column + 1)
        values["board"] = board[0] if in_row else board
        if wants_blank:
            values["blank"] = [dead] * columns if in_row else [[dead] * columns for _ in range(rows)]
        say("value", attempt(as_json, perform(steps, values)))
        if is_changed(board, start):
            say("changed")


def is_changed(board: list, start: list) -> bool:
    try:
        return board != start
    except ValueError:  # A row has become an array of numpy's.
        return True


def serve(plan: dict) -> None:
    with open(".lifecheck/request", encoding="utf-8") as request:
        name = request.readline().rstrip("\n")
        rows, columns, generations, margin, *rest = map(int, request.read().split())
    cells = [evaluate(value, {}) for value in plan["Cells"]["Values"]]
    start = [[cells[state] for state in rest[r * columns:(r + 1) * columns]] for r in range(rows)]
    given = {"rows": rows, "columns": columns, "size": (rows, columns), "generations": generations, "input": name}
    for index in rest[rows * columns + 1:]:
        say("call", str(index))
        notes.clear()
        windows_used.clear()
        try:
            make_call(plan["Calls"][index]["Steps"], given, start, cells[0], margin, plan["Cells"]["InRow"])
        except (Missing, Raised) as failure:
            say("missing" if isinstance(failure, Missing) else "raised", str(failure))
        for word, text in lacks + [("note", note) for note in sorted(notes)]:
            say(word, text)
        say("end")


def main(prepared: dict) -> None:
    say("ready")
    try:
        modules.extend(prepared["Modules"])
        sys.meta_path[:] = [WindowImporter(), *sys.meta_path, Importer()]
        sys.modules["builtins"].input = ask
        # A print in a function that is called for every cell must not run into the limit on output.
        sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")
        serve(prepared["Plan"])
    except Exception as error:
        say("broken", summary(error))
    reply.close()
    # The student's threads and exit handlers are no part of any call.
    os._exit(0)
