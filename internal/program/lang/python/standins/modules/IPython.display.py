"""Stands in for what a notebook shows text with."""


def clear_output(wait=False):
    print("\033[2J\033[H", end="")


def display(*things, **options):
    print(*things, sep="\n")
