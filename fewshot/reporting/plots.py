"""A study's plots. With `numbered`, a plot names no class."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from fewshot.metrics.confusion import confusion, reliability
from fewshot.metrics.intervals import LEVEL
from fewshot.metrics.rows import Row
from fewshot.records import MAP, Record, read_predictions
from fewshot.reporting.drawing import clipped, drawing, legend, look, png
from fewshot.reporting.layout import Plot
from fewshot.reporting.studies import Study, figures_of, is_source_stage, mean_of
from fewshot.storage import read_json

_MOST_CLASSES, _PANELS_ACROSS = 24, 3


def curve(study: Study) -> Iterator[Plot]:
    if not study.methods:
        return
    shots, handles, names = study.shots, [], list(study.methods)
    with drawing(6.4, 3.8) as figure:
        axes = figure.subplots()
        for number, by_shots in enumerate(study.methods.values()):
            aside = (number - (len(names) - 1) / 2) * min(0.05, 0.5 / len(names))
            cells = {n + aside: by_shots[count] for n, count in enumerate(shots) if count in by_shots}
            colour = look(number)["color"]
            handles += axes.plot(list(cells), [100 * mean_of(jobs, "f1") for jobs in cells.values()], **look(number))
            for x, jobs in cells.items():
                axes.plot([x] * len(jobs), 100 * np.array(figures_of(jobs, "f1")), ".", color=colour, markersize=3)
                if intervals := figures_of(jobs, "f1_interval"):
                    axes.plot([x, x], 100 * np.mean(intervals, axis=0), color=colour, alpha=0.3, linewidth=3)
        if guesses := figures_of(study.records, "majority", "f1"):
            handles.append(axes.axhline(100 * float(np.mean(guesses)), color="grey", linestyle="--", linewidth=1))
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
    return [*(_confusion(study, numbered) if study.methods else ()), *_calibration(study), *maps(study, numbered)]


def maps(study: Study, numbered: bool = False) -> Iterator[Plot]:
    mapped = {_encoder(job): job["folder"] / MAP for job in study.records if (job["folder"] / MAP).is_file()}
    panels = {title: read_json(mapped[title]) for title in sorted(mapped, key=lambda title: ("\n" in title, title))}
    if not panels:
        return
    types = sorted({kind for panel in panels.values() for kind in panel["type"]} - {None})
    across, down = min(len(panels), _PANELS_ACROSS), -(-len(panels) // _PANELS_ACROSS)
    with drawing(4.4 * across, 4.2 * down) as figure:
        for place, (title, panel) in enumerate(panels.items()):
            axes = figure.add_subplot(down, across, place + 1, title=title, xticks=[], yticks=[])
            points, kinds, handles = np.array([panel["x"], panel["y"]]), np.array(panel["type"], dtype=object), []
            for number, kind in enumerate([None, *types]):
                style = look(number - 1) if number else {"color": "#d0d4d9", "marker": "."}
                handles += axes.plot(*points[:, kinds == kind], linestyle="", markersize=2.5, **style)
            axes.spines[:].set(visible=True, color="#d0d4d9")
            if place == across - 1:
                legend(axes, handles, ["O", *_names(types, numbered)], markerscale=2.5)
        figure.subplots_adjust(wspace=0.05)
        note = f"t-SNE of the same words of {study.title}, as in Figure 3 of Yang and Katiyar (2020)."
        yield Plot("map", "Word vectors by encoder", png(figure), note)


def _confusion(study: Study, numbered: bool) -> Iterator[Plot]:
    best, jobs = study.ranked(study.shots[-1])[0]
    counts, sizes = confusion(_pooled(jobs)), Counter[str | None]()
    for (gold, predicted), count in counts.items():
        sizes.update({predicted: 0} | {gold: count})
    classes = sorted((label for label in sizes if label is not None), key=lambda label: (-sizes[label], label))
    if not (shown := sorted(classes[:_MOST_CLASSES])):
        return
    order, names = [*shown, *[None] * (None in sizes)], _names(shown, numbered) + ["(nothing)"] * (None in sizes)
    table = np.array([[counts[gold, predicted] for predicted in order] for gold in order])
    shares = table / np.maximum([[sizes[gold]] for gold in order], 1)
    with drawing(side := 2 + 0.38 * len(order), side) as figure:
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for row, column in np.argwhere(table):
            colour = "white" if shares[row, column] > 0.55 else "black"
            axes.text(column, row, str(table[row, column]), ha="center", va="center", color=colour, fontsize=7.5)
        axes.set_xticks(range(len(order)), names, rotation=35, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel="predicted", ylabel="gold")
        note = "Counts are summed over seeds; the shade is the share of the gold class."
        note += " A span with the wrong bounds is both missed and made up." * (study.task == "spans")
        note += f" Only the {len(shown)} largest of {len(classes)} classes are shown." * (len(classes) > len(shown))
        yield Plot("confusion", f"Confusion: {best}, shots={study.shots[-1]}", png(figure), note)


def _calibration(study: Study) -> Iterator[Plot]:
    cells = study.at(study.shots[-1]) if study.methods else {}
    if not (stated := {method: jobs for method, jobs in cells.items() if figures_of(jobs, "ece")}):
        return
    with drawing(4, 3.8) as figure:
        axes, handles = figure.subplots(), []
        axes.plot([0, 100], [0, 100], color="grey", linestyle="--", linewidth=1)
        for method, jobs in stated.items():
            style = look(list(study.methods).index(method))
            handles += axes.plot(*100 * reliability(_pooled(jobs)).T, markersize=4, linewidth=1.2, **style)
        axes.set(xlabel="stated confidence (%)", ylabel="right answers (%)")
        axes.grid()
        legend(axes, handles, [f"{method} (ECE {100 * mean_of(jobs, 'ece'):.1f})" for method, jobs in stated.items()])
        note = "Points under the diagonal are overconfident. ECE is the expected calibration error, in points."
        yield Plot("calibration", f"Calibration, shots={study.shots[-1]}", png(figure), note)


def _pooled(jobs: Sequence[Record]) -> list[Row]:
    return [row for job in jobs for row in read_predictions(job)]


def _names(classes: Sequence[str], numbered: bool) -> list[str]:
    return [f"class {number}" if numbered else clipped(label) for number, label in enumerate(classes, 1)]


def _encoder(job: Record) -> str:
    """A second line says what the encoder was trained on."""
    if is_source_stage(job):
        return f"{job['plm']}\nafter {job['model']}"
    corpus = job.get("source", {}).get("corpus")
    return f"{job['plm']}\nafter training on {corpus}" if corpus else job["plm"]
