"""Stands in for termcolor, with the colours that it gives on a terminal."""
CODES = {"grey": 30, "light_grey": 37, "dark_grey": 90}
for n, name in enumerate("black red green yellow blue magenta cyan white".split()):
    CODES[name], CODES["light_" + name] = 30 + n, 90 + n
CODES.update({"on_" + name: code + 10 for name, code in CODES.items()})
CODES.update(bold=1, dark=2, underline=4, blink=5, reverse=7, concealed=8)


def colored(text, color=None, on_color=None, attrs=None, **options):
    names = [name for name in (color, on_color, *(attrs or ())) if name in CODES]
    return "".join("\033[%dm" % CODES[name] for name in names) + str(text) + "\033[0m"


def cprint(text, color=None, on_color=None, attrs=None, **options):
    print(colored(text, color, on_color, attrs), **options)
