"""Finds tables, presses, replies and commands, so that a new module needs no list kept by hand."""

import importlib
import pkgutil


def import_all(package: str) -> None:
    root = importlib.import_module(package)
    for module in pkgutil.walk_packages(root.__path__, f"{package}."):
        importlib.import_module(module.name)
