"""One training job: its fits, its predictions, and its folder."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fewshot.config.commands import TrainConfig
from fewshot.context import JobContext
from fewshot.data.episodes import Episode
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.devices import job_hardware
from fewshot.encoders.hardware import Hardware
from fewshot.experiments.embedding_map import write_map
from fewshot.experiments.inputs import Inputs
from fewshot.experiments.job_folder import MODEL, make_room
from fewshot.experiments.job_record import completed, describe, training_stamp
from fewshot.experiments.plan import plan_training
from fewshot.experiments.scoring import score_job
from fewshot.models.base import Model, TrainingData
from fewshot.models.saving import save_model
from fewshot.progress import progress
from fewshot.records import write_record
from fewshot.runs.tracking import Tracker, tracked
from fewshot.storage import digest, scratch_folder
from fewshot.training import ranks
from fewshot.training.options import TrainerOptions

log = logging.getLogger(__name__)


class TrainingJob:
    """Planned and described when it is made, so that a finished job is known without running it."""

    def __init__(self, config: TrainConfig, inputs: Inputs, context: JobContext) -> None:
        self.config = config
        self.context = context
        self.folder = context.folder
        self.plan = plan_training(config, inputs, context)
        self.record = describe(config, self.plan)

    def run(self, notes: Sequence[str]) -> None:
        """Every rank fits; the first alone predicts and writes, so each test row is scored once."""
        config, episodes = self.config, self.plan.episodes
        is_first, started = ranks.is_first(), time.perf_counter()
        with (
            job_hardware(config.precision, self.context.sweep, config.trainer_keys, device=config.device) as hardware,
            self._cache() as cache,
            tracked(config.logger if is_first else {}, self.record) as tracker,
        ):
            model = self._fit(episodes.final, hardware, cache, tracker)
            fit_seconds = time.perf_counter() - started
            predictions = []
            for episode in progress(episodes.scored, "Scoring", "episode"):
                fitted = model if episode is episodes.final else self._fit(episode, hardware, cache)
                predictions.append(fitted.predict(episode.test) if is_first else [])
            if not is_first:
                return

            rows, scored = score_job(self.plan, predictions)
            self.record = completed(self.record, model, scored)
            self.record["seconds"] = {"fit": fit_seconds, "all": time.perf_counter() - started}
            self._write_model_and_map(model)
            tracker.log_result(self.record)
        write_record(self.folder, self.record | {"notes": list(notes)}, rows)
        for checkpoint in self.folder.glob(f"resume-{'[0-9a-f]' * 24}.ckpt"):  # also those of abandoned configs
            checkpoint.unlink()

    @contextmanager
    def _cache(self) -> Iterator[VectorCache]:
        memory, sweep = self.context.memory, self.context.sweep
        if self.config.cache:
            yield VectorCache(memory, Path(self.config.cache))
        elif sweep:
            yield VectorCache(memory, sweep / "cache")
        elif self.plan.spec.task == "spans" and len(self.plan.episodes.scored) > 1:
            # Every episode reads the same words again, and their vectors may not fit in memory.
            with scratch_folder(self.folder) as scratch:
                yield VectorCache(memory, scratch)
        else:
            yield VectorCache(memory)

    def _fit(self, episode: Episode, hardware: Hardware, cache: VectorCache, tracker: Tracker | None = None) -> Model:
        model = self.plan.spec.instantiate(hardware, cache)
        data = TrainingData(
            episode.support,
            episode.classes,
            episode.unlabelled,
            dev=self.plan.validation_for(episode),
            origin=self.plan.origin,
            seed=self.config.seed,
            trainer_options=self._trainer_options(episode, tracker) if model.uses_lightning else TrainerOptions(),
        )
        model.fit(data)
        return model

    def _trainer_options(self, episode: Episode, tracker: Tracker | None) -> TrainerOptions:
        """Only the model that is kept logs its curves and writes checkpoints."""
        keys = {"default_root_dir": self.folder, **self.config.trainer_keys}
        if episode is not self.plan.episodes.final:
            return TrainerOptions(keys, checkpoints=False)
        if tracker:
            keys |= tracker.trainer_keys
        if not self.plan.spec.model_class.is_source_stage:
            return TrainerOptions(keys)
        return TrainerOptions(keys, resume_file=self.folder / f"resume-{digest(self.record['digests'])}.ckpt")

    def _write_model_and_map(self, model: Model) -> None:
        model.metadata["job"] = training_stamp(self.record, self.plan)
        model.add_training_rows(self.plan.support_notes)
        why_not_saved = model.why_not_saved()
        self.record["model_saved"] = why_not_saved is None
        make_room(self.folder, keeps_model=why_not_saved is None)
        if why_not_saved:
            log.warning("The model is not saved. %s", why_not_saved)
        else:
            save_model(model, self.folder / MODEL, copy_encoder=self.config.copy_encoder)
        if self.config.map:
            write_map(model.encoder, self.plan.corpus.test or self.plan.corpus.train, self.folder)
