"""Stands in for the ways in which a Colab notebook comes by its files. They are here already."""
from types import SimpleNamespace


def nothing(*args, **options):
    pass


drive = SimpleNamespace(mount=nothing, flush_and_unmount=nothing)
files = SimpleNamespace(upload=nothing, download=nothing)
output = SimpleNamespace(clear=nothing)
