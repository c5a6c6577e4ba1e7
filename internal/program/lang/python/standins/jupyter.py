"""Runs the cells of the notebook in argv[1] as Jupyter's "Run All" does."""
import ast
import builtins
import contextlib
import io
import os
import re
import sys
import types
from typing import Iterator, Tuple

CELL_MARK = "# lifecheck: next cell\n"
FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# These need a network, or a folder of the student's own computer.
SETUP = r"(?:sudo |python3? -m )?(?:pip3?|conda|apt|apt-get|wget|curl|gdown|git|cd)\b"
GIVEN = set(os.listdir("."))


def display(*things: object, **_options: object) -> None:
    """Shows text without the quotes around it, and a long list one item to a line."""
    import pprint
    for thing in things:
        print(thing if isinstance(thing, str) else pprint.pformat(thing))


def shell(line: str, capture: bool = False) -> list:
    """Runs a line such as "!cat life.txt". As in Jupyter, its failure stops nothing."""
    import shlex
    import subprocess
    sys.stdout.flush()
    script = 'python() { %s "$@"; }\n%s' % (shlex.quote(sys.executable), line)
    done = subprocess.run(script, shell=True, text=True, stdout=subprocess.PIPE if capture else None, check=False)
    return done.stdout.splitlines() if capture else []


def run_file(name: str, *arguments: str) -> None:
    """Is "%run life.py 5"."""
    import runpy
    sys.argv = [name, *arguments]
    made = runpy.run_path(name if os.path.exists(name) else name + ".py", run_name="__main__")
    vars(sys.modules["__main__"]).update(made)


def plain(line: str) -> str:
    """Returns the Python for a line of IPython's own, or the line itself if it is none."""
    code = line.strip()
    indent = line[:len(line) - len(line.lstrip())]
    timed = re.match(r"%time(?:it)?\s+(?:-\w\s*\d*\s+)*(.+)", code)
    captured = re.match(r"(\w+)\s*=\s*!(.*)", code)
    if timed:
        return indent + timed[1]
    if code.startswith("%run "):
        return indent + "_jupyter.run_file(*%r)" % [word for word in code.split()[1:] if word != "-i"]
    if captured:
        return indent + "%s = _jupyter.shell(%r, True)" % captured.groups()
    if re.match(r"!?\s*" + SETUP + r"|%|\?|[\w.]+\?+$", code):
        return indent + "pass"
    if code.startswith("!"):
        return indent + "_jupyter.shell(%r);" % code[1:]
    return line


class IPython:
    """Is what get_ipython() returns. A notebook that is saved as a script has its magics as calls of it."""

    def system(self, line: str) -> None:
        self.magic("!" + line)

    def magic(self, line: str) -> None:
        exec(plain(line if line.startswith(("!", "%")) else "%" + line), vars(sys.modules["__main__"]))

    def run_line_magic(self, name: str, line: str = "") -> None:
        self.magic(name + " " + line)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        run_cell("%%" + name + " " + line, body, "<cell>")


def python_of(cell: str) -> str:
    """Rewrites only the lines that Python rejects, so that "% 2" in an expression or a text stays."""
    lines = cell.split("\n")
    while True:
        try:
            ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if plain(lines[at]) != lines[at]:
                lines[at] = plain(lines[at])
                continue
        return "\n".join(lines)


def cells(text: str) -> Iterator[Tuple[str, str]]:
    """Yields each cell's magic, as "%%time", and its body, which keeps its line numbers in the text."""
    above = 0
    for cell in text.split(CELL_MARK):
        magic = re.match(r"\s*(%%.*)\n", cell)
        start = magic.end() if magic else 0
        yield magic[1] if magic else "", "\n" * (above + cell.count("\n", 0, start)) + cell[start:]
        above += cell.count("\n") + 1


def is_python(magic: str) -> bool:
    return not magic or magic.startswith(("%%time", "%%capture", "%%prun", "%%python"))


def execute(code: types.CodeType, names: dict) -> object:
    result = eval(code, names)
    if isinstance(result, types.CoroutineType):
        import asyncio
        return asyncio.run(result)
    return result


def run_python(body: str, name: str) -> None:
    names = vars(sys.modules["__main__"])
    source = python_of(body)
    tree = ast.parse(source, name)
    shows = tree.body and isinstance(tree.body[-1], ast.Expr) and not source.rstrip().endswith(";")
    last = ast.Expression(tree.body.pop().value) if shows else None
    execute(compile(tree, name, "exec", FLAGS), names)
    value = execute(compile(last, name, "eval", FLAGS), names) if last else None
    if value is not None:
        display(value)


def run_cell(magic: str, body: str, name: str) -> None:
    words = magic.split() or [""]
    if words[0] == "%%capture":
        with contextlib.redirect_stdout(io.StringIO()):
            run_python(body, name)
    elif is_python(magic):
        run_python(body, name)
    elif words[0] in ("%%bash", "%%sh", "%%shell"):
        shell(body)
    elif words[0] in ("%%writefile", "%%file") and len(words) > 1:
        target = os.path.basename(words[-1])
        # The case's input takes the place of the one that the notebook writes for itself.
        if target not in GIVEN or target.endswith(".py"):
            with open(target, "a" if "-a" in words else "w", encoding="utf-8") as file:
                file.write(body.lstrip("\n"))


def run(name: str, text: str) -> None:
    # The notebook takes this module's place as __main__, which must stay alive.
    builtins._jupyter = sys.modules["__main__"]
    builtins.display, builtins.get_ipython = display, IPython
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = name
    sys.path[0] = os.path.dirname(os.path.abspath(name))
    try:
        for magic, body in cells(text):
            run_cell(magic, body, name)
    except Exception as error:
        import traceback
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename != name:
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace)
        sys.exit(1)


def as_python(text: str) -> str:
    """Stops at a cell that does not compile, as a run will. If that is the first, Python is to say why."""
    done = ""
    for magic, body in cells(text):
        source = python_of(body) if is_python(magic) else ""
        try:
            ast.parse(source)
        except SyntaxError:
            return done if done.strip() else source
        # Only a file may not have "from __future__" further down.
        done += re.sub(r"(?m)^from __future__ .*", "", source.lstrip("\n"))
    return done


if __name__ == "__main__":
    del sys.argv[0]
    with open(sys.argv[0], encoding="utf-8") as notebook:
        run(sys.argv[0], notebook.read())
