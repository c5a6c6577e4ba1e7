"""Compiles the files in argv[2:] without running them, and lists the modules that they import
and that are not on the path argv[1], each as "used NAME" or "unused NAME". A name that only
Python 2 has is listed as "python2 NAME", and one of Jupyter's as "jupyter NAME"."""
import ast
import builtins
import importlib.machinery
import os
import runpy
import sys

PYTHON2_NAMES = {"raw_input", "xrange", "unicode", "unichr", "basestring", "long", "file", "reduce", "execfile"}

search = sys.path + sys.argv[1].split(os.pathsep)


def absent(module):
    top = module.partition(".")[0]
    if top in ("turtle", "tkinter"):
        top = "_tkinter"
    return top not in sys.builtin_module_names and top not in sys.modules and not importlib.machinery.PathFinder.find_spec(top, search)


def imports(tree):
    nodes = list(ast.walk(tree))
    # An import that the program tries, and can do without, must still fail.
    tried = {id(n) for t in nodes if isinstance(t, ast.Try) for s in t.body for n in ast.walk(s)}
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    bound = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    bound |= {str(getattr(n, field, "")).partition(".")[0] for n in nodes for field in ("name", "asname", "arg")}
    unknown = read - bound - set(dir(builtins)) - {"__file__"}
    for name in sorted(unknown & PYTHON2_NAMES):
        print("python2", name)
    for name in sorted(unknown & {"display", "get_ipython"}):
        print("jupyter", name)
    for n in nodes:
        if id(n) in tried:
            continue
        if isinstance(n, ast.Import):
            for a in n.names:
                yield a.name, (a.asname or a.name.partition(".")[0]) in read
        elif isinstance(n, ast.ImportFrom) and not n.level:
            yield n.module, any(unknown if a.name == "*" else (a.asname or a.name) in read for a in n.names)


found = []
for name in sys.argv[2:]:
    with open(name, "rb") as f:
        source = f.read()
    try:
        flags = 0
        if name.lower().endswith(".ipynb.py"):
            jupyter = runpy.run_path(".lifecheck/python/jupyter.py")
            source, flags = jupyter["as_python"](source.decode()), jupyter["FLAGS"]
        compile(source, name, "exec", flags)
        found += imports(ast.parse(source))
    except (SyntaxError, ValueError) as e:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(e), e)))
    except (RecursionError, MemoryError):
        pass

needed = {module.partition(".")[0] for module, used in found if used}
for module in sorted({module for module, _ in found if absent(module)}):
    print("used" if module.partition(".")[0] in needed else "unused", module)
