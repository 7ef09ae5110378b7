"""The files of a report."""

import base64
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from fewshot.data.formats.tables import write_table
from fewshot.reporting.layout import Plot, Section, Table
from fewshot.reporting.markup import as_latex, as_markdown, markdown_text
from fewshot.storage import write_text

PAGE = "report.html"
TITLE = "# Few-shot report"


def write_files(folder: Path, lead: str, summary: Table, sections: Sequence[Section]) -> None:
    """Make `folder`, with the report's pages, tables and plots in it."""
    sections = [_numbered(section, number) for number, section in enumerate(sections, 1)]
    tables, plots = folder / "tables", folder / "plots"
    tables.mkdir(parents=True)
    plots.mkdir()
    for section in sections:
        for part in section.parts:
            if isinstance(part, Plot):
                (plots / f"{part.name}.png").write_bytes(part.png)
            else:
                _write_table(tables, part)
    _write_table(folder, summary)
    paragraphs = filter(None, _markdown(lead, sections))
    write_text(folder / "report.md", "\n\n".join(paragraphs) + "\n")
    write_text(folder / PAGE, _html(lead, sections))


def _numbered(section: Section, number: int) -> Section:
    """Files are named by their section's number, since its title may hold any character."""
    names = [part.name for part in section.parts]
    parts = [
        part._replace(name=f"{number}-{part.name}" + f"-{place}" * (names.count(part.name) > 1))
        for place, part in enumerate(section.parts)
    ]
    return section._replace(title=f"{number}. {section.title}", parts=parts)


def _write_table(folder: Path, table: Table) -> None:
    """In CSV, a missing figure is an empty cell."""
    header, *rows = table.rows
    cells = [{header[n]: cell for n, cell in enumerate(row) if cell != "-" or n < table.text_columns} for row in rows]
    write_table(folder / f"{table.name}.csv", ".csv", [*header], cells)
    write_text(folder / f"{table.name}.tex", as_latex(table))


def _markdown(lead: str, sections: Sequence[Section]) -> Iterator[str]:
    yield from (TITLE, lead)
    for section in sections:
        yield f"## {markdown_text(section.title)}"
        yield markdown_text(" ".join(section.notes))
        for part in section.parts:
            yield f"### {markdown_text(part.title)}"
            if isinstance(part, Plot):
                yield f"![{part.name}](plots/{part.name}.png)"
            else:
                yield f"See [{part.name}.csv](tables/{part.name}.csv)." if part.folded else as_markdown(part)
            yield markdown_text(part.note)


def _html(lead: str, sections: Sequence[Section]) -> str:
    pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    pages.filters["base64"] = lambda png: base64.b64encode(png).decode()
    return pages.get_template("report.html").render(lead=lead, sections=sections)
