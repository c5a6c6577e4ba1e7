"""Stands in for a module that a program imports and never uses."""
__all__ = []


def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
