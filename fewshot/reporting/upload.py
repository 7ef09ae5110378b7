"""The report's run in W&B. It is drawn anew, from records that have lost every private name."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from fewshot.records import Record
from fewshot.reporting import plots
from fewshot.reporting.studies import is_source_stage, studies_of
from fewshot.reporting.sweep_summary import f1_table
from fewshot.runs.tracking import is_public, public_data, public_plm, wandb_run


def log_report(logger: Mapping[str, Any], records: Sequence[Record], failed: int) -> None:
    """Logs the summary table, the number of failed jobs and the plots as one run."""
    public = _without_names(records)
    header, *rows = f1_table(public)
    studies = studies_of([job for job in public if not is_source_stage(job)])
    drawn = {}
    for number, study in enumerate(studies, 1):
        for plot in (*plots.curve(study), *plots.details(study, numbered=True)):
            drawn[f"{plot.name}/{number}"] = plot
    with wandb_run(logger, name="report", job_type="report") as run:
        import wandb
        from PIL import Image

        images = {key: wandb.Image(Image.open(io.BytesIO(plot.png)), caption=plot.title) for key, plot in drawn.items()}
        run.log({"summary": wandb.Table(columns=[*header], data=rows), "failed_jobs": failed} | images)


def _without_names(records: Sequence[Record]) -> list[Record]:
    """Private values become numbers, so that the jobs they set apart stay apart."""
    numbers: dict[str, dict[str, int]] = {}

    def numbered(key: str, value: Any) -> str:
        known = numbers.setdefault(key, {})
        return f"#{known.setdefault(repr(value), len(known) + 1)}"

    def choice(key: str, value: Any) -> Any:
        public = value is None or is_public(key, value) or key in ("protocol.split", "protocol.unit", "precision")
        return value if public else numbered(key, value)

    def encoder(plm: str) -> str:
        return plm if public_plm(plm) == plm else f"{public_plm(plm)} {numbered('plm', plm)}"

    def without_names(record: Record) -> Record:
        source_corpus = record.get("source", {}).get("corpus")
        return record | {
            "data": public_data(record["data"]),
            "plm": encoder(record["plm"]),
            "source": {"corpus": public_data(source_corpus)} if source_corpus else {},
            "choices": {key: choice(key, value) for key, value in record["choices"].items()},
        }

    return [without_names(record) for record in records]
