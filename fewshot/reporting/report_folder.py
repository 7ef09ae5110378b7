"""Where a report goes. A sweep may have run for hours, so a report/ that cannot be replaced never stops it."""

import logging
import re
from itertools import chain
from pathlib import Path

from fewshot.overwriting import RECEIPT, Output, folder_entries, numbered_paths
from fewshot.reporting.writing import TITLE

log = logging.getLogger(__name__)

_WANDB = ("wandb",)  # the report's own runs, which may not have been sent yet
_REPORT_ENTRY = re.compile(r"report\.(md|html)|summary\.(csv|tex)|tables(/\d+-.+\.(csv|tex))?|plots(/\d+-.+\.png)?")


def report_output(sweep: Path) -> Output:
    """SWEEP/report; or, if that is the user's own or she has edited it, the first free one of report.1, report.2, …"""
    usual = sweep / "report"
    if _is_released_report(usual):
        _output(usual).set_aside("has no receipt to show that it is unchanged")
    candidates = (_output(path) for path in chain([usual], numbered_paths(usual)))
    output = next(candidate for candidate in candidates if candidate.is_replaceable())
    if output.path != usual:
        log.warning("%s holds files or changes of yours, so the report goes beside it, in %s.", usual, output.path.name)
    return output


def _output(folder: Path) -> Output:
    return Output(folder, "report", receipt_inside=True, spared=_WANDB)


def _is_released_report(folder: Path) -> bool:
    """Whether the folder has a report's files, no others, and no receipt."""
    markdown = folder / "report.md"
    if (folder / RECEIPT).exists() or not markdown.is_file():
        return False
    has_title = markdown.read_bytes().startswith(TITLE.encode())
    return has_title and all(_REPORT_ENTRY.fullmatch(name) for name in folder_entries(folder, _WANDB))
