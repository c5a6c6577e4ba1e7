"""Stands in for colorama, with the same escape sequences."""
from types import SimpleNamespace


def colours(first):
    codes = {"RESET": first + 9}
    for n, name in enumerate("BLACK RED GREEN YELLOW BLUE MAGENTA CYAN WHITE".split()):
        codes[name], codes["LIGHT%s_EX" % name] = first + n, first + 60 + n
    return SimpleNamespace(**{name: "\033[%dm" % code for name, code in codes.items()})


Fore, Back = colours(30), colours(40)
Style = SimpleNamespace(BRIGHT="\033[1m", DIM="\033[2m", NORMAL="\033[22m", RESET_ALL="\033[0m")


def init(*args, **options):
    pass


deinit = just_fix_windows_console = init
