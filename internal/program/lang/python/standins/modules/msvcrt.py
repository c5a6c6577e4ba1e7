"""Stands in for Windows's keyboard module."""
import sys

# subprocess takes this module for a sign of Windows, so it is loaded while there is none.
this, sys.modules[__name__] = sys.modules[__name__], None
if "subprocess" in sys.modules and not hasattr(sys.modules["subprocess"], "Popen"):
    raise ModuleNotFoundError("No module named 'msvcrt'")
import subprocess
sys.modules[__name__] = this


def getwch():
    key = sys.stdin.read(1)
    if not key:
        sys.exit()
    return key.replace("\n", "\r")


def getch():
    return getwch().encode()


def kbhit():
    return False


getche, getwche = getch, getwch
