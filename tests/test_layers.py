"""Imports point one way, in the order of the table in docs/architecture.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "fewshot"


def imports_of(path):
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return names + [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]


def test_a_package_imports_only_those_above_it():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("\n- ")[0]
    order = [name for row in re.findall(r"(?m)^\| (`.*?) \|", table) for name in re.findall(r"`(\w+)/`", row)]
    assert set(order) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    backwards = [
        (path.name, name)
        for position, package in enumerate(order)
        for path in (PACKAGE / package).rglob("*.py")
        for name in imports_of(path)
        if name.startswith("fewshot.") and name.split(".")[1] in order[position + 1 :]
    ]
    assert backwards == []


def test_only_the_encoders_use_transformers():
    users = {path.parent.name for path in PACKAGE.rglob("*.py") if "transformers" in imports_of(path)}
    assert users == {"encoders"}
