"""A study's plots. With `numbered`, a plot names no class."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from fewshot.metrics.confusion import confusion, reliability
from fewshot.metrics.intervals import LEVEL
from fewshot.metrics.rows import Row
from fewshot.records import MAP, Record, read_predictions
from fewshot.reporting.drawing import clipped, drawing, legend, png, series_style
from fewshot.reporting.layout import Plot
from fewshot.reporting.studies import Study, figures_of, is_source_stage, mean_of
from fewshot.storage import read_json

_MOST_CLASSES, _PANELS_ACROSS = 24, 3
_LIGHT_GREY = "#d0d4d9"


def curve(study: Study) -> Iterator[Plot]:
    """The learning curve: each method's F1 against shots."""
    if not study.methods:
        return
    shots, names = study.shots, list(study.methods)
    spacing = min(0.05, 0.5 / len(names))
    with drawing(6.4, 3.8) as figure:
        axes = figure.subplots()
        handles = []
        for number, by_shots in enumerate(study.methods.values()):
            dodge = (number - (len(names) - 1) / 2) * spacing  # so that methods do not hide one another
            jobs_by_x = {x + dodge: by_shots[count] for x, count in enumerate(shots) if count in by_shots}
            handles.append(_draw_method(axes, jobs_by_x, series_style(number)))
        baselines = figures_of(study.records, "majority", "f1")
        if baselines:
            handles.append(axes.axhline(100 * float(np.mean(baselines)), color="grey", linestyle="--", linewidth=1))
            names.append("majority class")
        axes.set_xticks(range(len(shots)), map(str, shots))
        axes.set(title=study.title, xlabel="shots", ylabel="F1 (%)", xlim=(-0.4, len(shots) - 0.6), ylim=(0, None))
        axes.grid(axis="y")
        legend(axes, handles, names)
        note = "Lines are means, and dots are seeds."
        if figures_of(study.records, "f1_interval"):
            note += f" A bar is the jobs' {LEVEL:.0%} interval over test rows, averaged over seeds."
        yield Plot("curve", "F1 against shots", png(figure), note)


def details(study: Study, *, numbered: bool = False) -> list[Plot]:
    """The confusion and calibration at the most shots, and the maps."""
    scored = [*_confusion(study, numbered), *_calibration(study)] if study.methods else []
    return [*scored, *maps(study, numbered)]


def maps(study: Study, numbered: bool = False) -> Iterator[Plot]:
    """A t-SNE panel for each encoder whose job kept a map. Encoders with no source training come first."""
    files = {_encoder_title(job): job["folder"] / MAP for job in study.records if (job["folder"] / MAP).is_file()}
    titles = sorted(files, key=lambda title: ("\n" in title, title))
    panels = {title: read_json(files[title]) for title in titles}
    if not panels:
        return
    entity_types = sorted({entity_type for panel in panels.values() for entity_type in panel["type"]} - {None})
    across, down = min(len(panels), _PANELS_ACROSS), math.ceil(len(panels) / _PANELS_ACROSS)
    with drawing(4.4 * across, 4.2 * down) as figure:
        for position, (title, panel) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(down, across, position, title=title, xticks=[], yticks=[])
            handles = _draw_words(axes, panel, entity_types)
            if position == across:
                legend(axes, handles, ["O", *_class_names(entity_types, numbered)], markerscale=2.5)
        figure.subplots_adjust(wspace=0.05)
        note = f"t-SNE of the same words of {study.title}, as in Figure 3 of Yang and Katiyar (2020)."
        yield Plot("map", "Word vectors by encoder", png(figure), note)


def _draw_method(axes: Any, jobs_by_x: dict[float, list[Record]], style: dict[str, Any]) -> Any:
    """Draws the means, the seeds and the intervals, and returns the line for the legend."""
    means = [100 * mean_of(jobs, "f1") for jobs in jobs_by_x.values()]
    (line,) = axes.plot(list(jobs_by_x), means, **style)
    for x, jobs in jobs_by_x.items():
        axes.plot([x] * len(jobs), 100 * np.array(figures_of(jobs, "f1")), ".", color=style["color"], markersize=3)
        intervals = figures_of(jobs, "f1_interval")
        if intervals:
            axes.plot([x, x], 100 * np.mean(intervals, axis=0), color=style["color"], alpha=0.3, linewidth=3)
    return line


def _draw_words(axes: Any, panel: dict[str, Any], entity_types: Sequence[str]) -> list[Any]:
    """Draws ordinary words and then each entity type, and returns their handles for the legend."""
    points = np.array([panel["x"], panel["y"]])
    word_types = np.array(panel["type"], dtype=object)
    styles: dict[str | None, dict[str, Any]] = {None: {"color": _LIGHT_GREY, "marker": "."}}
    for number, name in enumerate(entity_types):
        styles[name] = series_style(number)
    handles = []
    for entity_type, style in styles.items():
        handles += axes.plot(*points[:, word_types == entity_type], linestyle="", markersize=2.5, **style)
    axes.spines[:].set(visible=True, color=_LIGHT_GREY)
    return handles


def _confusion(study: Study, numbered: bool) -> Iterator[Plot]:
    best, jobs = study.ranked(study.shots[-1])[0]
    counts = confusion(_pooled_rows(jobs))
    gold_sizes: Counter[str | None] = Counter()
    for (gold, _), count in counts.items():
        gold_sizes[gold] += count
    labels = {label for pair in counts for label in pair}
    classes = sorted((label for label in labels if label is not None), key=lambda label: (-gold_sizes[label], label))
    shown = sorted(classes[:_MOST_CLASSES])
    if not shown:
        return

    order: list[str | None] = [*shown]
    names = _class_names(shown, numbered)
    if None in labels:
        order.append(None)
        names.append("(nothing)")
    matrix = np.array([[counts[gold, predicted] for predicted in order] for gold in order])
    shares = matrix / np.maximum([[gold_sizes[gold]] for gold in order], 1)

    note = "Counts are summed over seeds; the shade is the share of the gold class."
    if study.task == "spans":
        note += " A span with the wrong bounds is both missed and made up."
    if len(classes) > len(shown):
        note += f" Only the {len(shown)} largest of {len(classes)} classes are shown."
    side = 2 + 0.38 * len(order)
    with drawing(side, side) as figure:
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for row, column in np.argwhere(matrix):
            colour = "white" if shares[row, column] > 0.55 else "black"
            axes.text(column, row, str(matrix[row, column]), ha="center", va="center", color=colour, fontsize=7.5)
        axes.set_xticks(range(len(order)), names, rotation=35, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel="predicted", ylabel="gold")
        yield Plot("confusion", f"Confusion: {best}, shots={study.shots[-1]}", png(figure), note)


def _calibration(study: Study) -> Iterator[Plot]:
    methods = {method: jobs for method, jobs in study.at(study.shots[-1]).items() if figures_of(jobs, "ece")}
    if not methods:
        return
    with drawing(4, 3.8) as figure:
        axes = figure.subplots()
        axes.plot([0, 100], [0, 100], color="grey", linestyle="--", linewidth=1)
        handles, names = [], []
        for method, jobs in methods.items():
            confidence, accuracy = 100 * reliability(_pooled_rows(jobs)).T
            style = series_style(list(study.methods).index(method))
            handles += axes.plot(confidence, accuracy, markersize=4, linewidth=1.2, **style)
            names.append(f"{method} (ECE {100 * mean_of(jobs, 'ece'):.1f})")
        axes.set(xlabel="stated confidence (%)", ylabel="right answers (%)")
        axes.grid()
        legend(axes, handles, names)
        note = "Points under the diagonal are overconfident. ECE is the expected calibration error, in points."
        yield Plot("calibration", f"Calibration, shots={study.shots[-1]}", png(figure), note)


def _pooled_rows(jobs: Sequence[Record]) -> list[Row]:
    return [row for job in jobs for row in read_predictions(job)]


def _class_names(classes: Sequence[str], numbered: bool) -> list[str]:
    return [f"class {number}" if numbered else clipped(label) for number, label in enumerate(classes, 1)]


def _encoder_title(job: Record) -> str:
    """A second line says what the encoder was trained on."""
    if is_source_stage(job):
        return f"{job['plm']}\nafter {job['model']}"
    corpus = job.get("source", {}).get("corpus")
    return f"{job['plm']}\nafter training on {corpus}" if corpus else job["plm"]
