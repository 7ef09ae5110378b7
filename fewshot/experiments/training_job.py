"""One training job: episodes, fits, scores, and the job's folder."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fewshot.config.presets import presets
from fewshot.data.cleaning import learnable_classes
from fewshot.data.episodes import ClassData, Episode, SpanData
from fewshot.data.protocol import Protocol, check_count
from fewshot.data.splits import folds
from fewshot.data.word_task import ORDINARY
from fewshot.encoders.cache import CACHE
from fewshot.encoders.devices import job_hardware
from fewshot.errors import FewshotError
from fewshot.experiments.embedding_map import write_map
from fewshot.experiments.inputs import Inputs
from fewshot.experiments.job_record import describe
from fewshot.experiments.source_overlap import check_source, origin_of
from fewshot.metrics.intervals import f1_interval
from fewshot.metrics.rows import Row, scored_rows
from fewshot.metrics.scores import binary_scores, mean_scores, scores
from fewshot.models.base import Lesson, Model
from fewshot.models.saving import check_replaceable, save_model
from fewshot.models.spec import Recipe, make_recipe, preset_class
from fewshot.progress import progress
from fewshot.records import MAP, RESULT, write_record
from fewshot.runs.tracking import tracked
from fewshot.storage import digest
from fewshot.training import ranks
from fewshot.training.trainer import trainer_settings

log = logging.getLogger(__name__)


class TrainingJob:
    def __init__(self, config: dict[str, Any], inputs: Inputs, folder: Path) -> None:
        self.config, self.folder, self.protocol = config, folder, Protocol(**config["protocol"])
        if not inputs.corpus.train:
            raise FewshotError("There are no training rows; name a file with data.train=.")
        source_stage = preset_class(config["model"]["name"]).is_source_stage
        self.shots = "all" if source_stage else config["shots"]
        check_count("shots", 0 if self.shots == "all" else self.shots, 0, ", or all")
        check_count("seed", config["seed"], 0)
        if config["seed"] >= 2**63:
            raise FewshotError("seed must be less than 2**63.")
        corpus = self.protocol.apply(inputs.corpus, source_stage=source_stage)
        task = (corpus.train[0].task if corpus.train else None) or "classes"
        classes = learnable_classes(corpus.train, task)
        self.recipe = _recipe(config, task)
        self.origin = origin_of(config["data"]["name"], inputs.corpus)
        check_source(self.recipe.checkpoint.source, self.origin, classes)
        if self.shots == 0 and not self.recipe.kind.is_semi_supervised:
            raise FewshotError(f"The model {self.recipe.name} needs examples; only probe works with shots=0.")
        if source_stage and not corpus.test:  # too costly to cross-validate
            train, test = next(folds(corpus.train, 10), (corpus.train, []))
            corpus = replace(corpus, train=train, test=test)
        unlabelled = inputs.unlabelled if self.recipe.kind.is_semi_supervised else 0
        shots: Any = None if self.shots == "all" else self.shots
        self.data = (SpanData if task == "spans" else ClassData)(
            corpus, self.protocol, shots, config["seed"], unlabelled
        )
        self.data.setup()
        self.record = describe(config, self.recipe, self.data, self.origin["splits"])

    def run(self, notes: Sequence[str]) -> None:
        """Every rank fits; the first alone predicts and writes, so each test row is scored once."""
        check_replaceable(self.folder / "model")
        first, started = ranks.is_first(), time.perf_counter()
        cache = Path(self.config["cache"]) if self.config["cache"] else None
        logger = self.config["logger"] if first else {}
        with (
            job_hardware(self.config) as self.hardware,
            CACHE.using(folder=cache),
            tracked(logger, self.record) as tracker,
        ):
            model = self._fit(self.data.episode, tracker.trainer_keys)
            fit_seconds, each = time.perf_counter() - started, []
            for trial in progress(self.data.trials, "Scoring", "episode"):
                fitted = model if trial is self.data.episode else self._fit(trial, {})
                each.append(fitted.predict(trial.test) if first else [])
            if not first:
                return
            rows, metrics = self._scored(each)
            used = model.encoder.hardware
            self.record |= {"metrics": metrics, "precision": used.precision, "device": used.device}
            self.record |= {"seconds": {"fit": fit_seconds, "all": time.perf_counter() - started}}
            self.record["counts"]["unlabelled"] = model.facts.get("unlabelled", 0)
            model.facts["job"] = {"shots": self.shots, "seed": self.config["seed"]}
            (self.folder / RESULT).unlink(missing_ok=True)
            save_model(model, self.folder / "model", copy_encoder=self.config["copy_encoder"])
            (self.folder / MAP).unlink(missing_ok=True)
            if self.config["map"]:
                write_map(model.encoder, self.data.corpus.test or self.data.corpus.train, self.folder)
            tracker.log_result(self.record)
        write_record(self.folder, self.record | {"notes": list(notes)}, rows)
        for checkpoint in self.folder.glob(f"resume-{'[0-9a-f]' * 24}.ckpt"):  # also those of abandoned configs
            checkpoint.unlink()

    @property
    def _resume_file(self) -> Path:
        return self.folder / f"resume-{digest(self.record['digests'])}.ckpt"

    def _fit(self, episode: Episode, trainer_keys: dict[str, Any]) -> Model:
        model = self.recipe.build(self.hardware)
        lesson = Lesson(episode.support, episode.classes, episode.unlabelled, seed=self.config["seed"])
        lesson = replace(lesson, trainer=trainer_settings(self.config, self.folder) | trainer_keys)
        if model.is_source_stage:
            lesson = replace(lesson, dev=self.data.corpus.dev, origin=self.origin, resume_file=self._resume_file)
        model.fit(lesson)
        return model

    def _scored(self, each: list[Any]) -> tuple[list[Row], dict[str, Any]]:
        trials = self.data.trials
        rows = scored_rows([d for trial in trials for d in trial.test], [p for own in each for p in own])
        if not rows:
            log.warning("There are too few rows, or patients, to estimate a score; add some, or give data.test.")
            return rows, {"f1": None}
        if self.protocol.episodes:
            return rows, mean_scores([scores(scored_rows(t.test, own)) for t, own in zip(trials, each, strict=True)])
        interval = f1_interval(rows, cross_validated=self.record["evaluation"] == "cross-validation")
        metrics = scores(rows) | {"f1_interval": interval}
        return rows, metrics | ({"binary": binary_scores(rows, ORDINARY)} if self.protocol.unit == "word" else {})


def _recipe(config: dict[str, Any], task: Any) -> Recipe:
    """Only what the user changed is passed on: a preset's casing or prefix must not outlive its name."""

    def changed(group: str, preset: str) -> dict[str, Any]:
        defaults = presets(group).get(preset, {})
        return {
            key: value
            for key, value in config[group].items()
            if key != "name" and (f"{group}.{key}" in config["typed"] or key not in defaults or value != defaults[key])
        }

    name, plm = config["model"]["name"], config["plm"]["name"]
    return make_recipe(name, task, plm, changed("model", name), **changed("plm", config["plm_preset"]))
