"""A table in Markdown and LaTeX. In both, a class's name stays text."""

import re

from fewshot.reporting.layout import Table

# An underscore within a word is harmless; the last three would start a link.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|$&#~]|(?<![^\W_])_|_(?![^\W_])|@|:(?=//)|(?<=www)\.")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # a row's \\ would take them as its own
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "±": r"$\pm$", "·": r"$\cdot$"}
)


def markdown_text(text: str) -> str:
    """The text on one line, with whatever Markdown would act on escaped."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def as_markdown(table: Table) -> str:
    """A pipe table, with its figures aligned right."""
    header, *rows = ([markdown_text(cell) for cell in row] for row in table.rows)
    rule = ["---" if column < table.text_columns else "---:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def as_latex(table: Table) -> str:
    """A tabular that needs no package."""
    header, *rows = (
        " & ".join(" ".join(cell.split()).translate(_LATEX) for cell in row) + r" \\" for row in table.rows
    )
    columns = ("l" * table.text_columns).ljust(len(table.rows[0]), "r")
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", "\\end{tabular}\n"]
    )
