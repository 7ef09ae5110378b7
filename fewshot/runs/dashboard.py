"""A W&B workspace that compares model x shots over seeds: python -m fewshot.runs.dashboard ENTITY PROJECT."""

import sys
from typing import Any

from fewshot.errors import FewshotError

_SECTIONS = {
    "Scores": ("f1", "precision", "recall", "weighted/f1", "majority/f1"),
    "Calibration and cost": ("ece", "seconds/fit", "seconds/all"),
}


def workspace(entity: str, project: str) -> Any:
    """A bar is a group of runs, which differ only in their seed: their mean, with the standard deviation."""
    try:
        import wandb_workspaces.reports.v2 as panels
        import wandb_workspaces.workspaces as views
    except ImportError:
        raise FewshotError("The dashboard needs one more package: pip install wandb-workspaces.") from None

    over_seeds: dict[str, Any] = {"groupby_aggfunc": "mean", "groupby_rangefunc": "stddev", "max_runs_to_show": 500}
    charts: dict[str, list[Any]] = {
        name: [panels.BarPlot(title=metric, metrics=[metric], **over_seeds) for metric in metrics]
        for name, metrics in _SECTIONS.items()
    }
    curve = panels.ScatterPlot(title="F1 against shots", x=panels.Config("shots"), y=panels.SummaryMetric("f1"))
    charts["Scores"].insert(1, curve)
    return views.Workspace(
        entity=entity,
        project=project,
        name="Models by shots",
        sections=[views.Section(name=name, panels=plots, is_open=True) for name, plots in charts.items()],
        runset_settings=views.RunsetSettings(filters="Metric('JobType') == 'train'", groupby=[views.Metric("Group")]),
    )


def main(arguments: list[str]) -> None:
    """Saves the workspace under ENTITY and PROJECT, and prints its address."""
    if len(arguments) != 2:
        sys.exit("usage: python -m fewshot.runs.dashboard ENTITY PROJECT")
    try:
        print(workspace(*arguments).save().url)
    except FewshotError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
