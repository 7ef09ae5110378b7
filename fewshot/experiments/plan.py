"""A training job's plan: its model and its episodes, settled and checked before any work is done."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from fewshot.config.commands import TrainConfig
from fewshot.config.labels import Labels
from fewshot.context import JobContext
from fewshot.data.cleaning import learnable_classes
from fewshot.data.episodes import Episode, Episodes, EpisodeSampler
from fewshot.data.protocol import Protocol
from fewshot.data.sampling import at_most
from fewshot.data.splits import drop_overlap, folds
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.experiments.gold_labels import in_terms_of
from fewshot.experiments.inputs import Inputs
from fewshot.experiments.source_overlap import check_source, origin_of
from fewshot.models.spec import ModelSpec, model_class, model_spec
from fewshot.training.options import monitors_validation

log = logging.getLogger(__name__)
_DEVICE_KEYS = ("trainer.accelerator", "trainer.devices", "trainer.strategy", "trainer.num_nodes")
_ADAPTER_KEYS = ("model.source_weight", "model.source_link_weight", "model.half_source_mentions")
_MOST_WATCHED_ROWS = 200  # of a development set that no callback acts on, and that only draws a curve


@dataclass(frozen=True)
class TrainingPlan:
    """All that decides a job's result."""

    spec: ModelSpec
    protocol: Protocol
    corpus: Corpus  # as the protocol made it
    shots: int | None  # None takes every row
    unlabelled: int | list[Document]
    episodes: Episodes
    validation: list[Document]  # for a model that trains a network
    origin: dict[str, Any]  # the corpus's name and fingerprints

    @property
    def is_cross_validated(self) -> bool:
        """Whether the scores are estimated from the training rows."""
        return bool(self.corpus.train) and not self.corpus.test and self.protocol.split == "fixed"

    @property
    def support_notes(self) -> list[Document]:
        """The whole notes that a tagger's support of sentences was cut from."""
        if self.spec.task != "spans" or self.shots is None:
            return []
        ids = {sentence.id for sentence in self.episodes.final.support}
        return [note for note in self.corpus.train + self.corpus.dev + self.corpus.test if note.id in ids]

    def validation_for(self, episode: Episode) -> list[Document]:
        """The development rows that this episode may be validated on."""
        if self.spec.model_class.is_source_stage:
            return self.validation
        return drop_overlap(self.validation, episode.support + episode.test)


def plan_training(config: TrainConfig, inputs: Inputs, context: JobContext) -> TrainingPlan:
    """Refuses whatever cannot work."""
    protocol = Protocol.parse(config.protocol, "protocol.")
    if labels := config.named_classes:
        return _plan_from_names(labels, config, inputs, context)
    if not inputs.corpus.train:
        raise FewshotError("There are no training rows; name a file with data.train=.")
    any_task = next(iter(config.model["tasks"].values()))
    is_source_stage = model_class(any_task["_target_"], context.config_dirs).is_source_stage

    corpus = protocol.apply(inputs.corpus, source_stage=is_source_stage)
    task = (corpus.train[0].task if corpus.train else None) or "classes"
    classes = learnable_classes(corpus.train, task)
    spec = model_spec(config.model, task, config.plm, context.config_dirs)
    origin = origin_of(config.data["name"], inputs.corpus)
    check_source(spec.checkpoint.source, origin, classes)

    shots = None if is_source_stage or config.shots == "all" else config.shots
    if shots == 0 and not spec.model_class.is_semi_supervised:
        raise FewshotError(f"The model {spec.name} needs examples; only probe works with shots=0.")
    if is_source_stage and not corpus.test:  # too costly to cross-validate, so one fold serves
        train, test = next(folds(corpus.train, 10), (corpus.train, []))
        corpus = replace(corpus, train=train, test=test)
    corpus, validation = _split_validation(corpus, spec, config)

    unlabelled = inputs.unlabelled if spec.model_class.is_semi_supervised else 0
    episodes = EpisodeSampler(corpus, protocol, shots, config.seed, unlabelled).draw()
    plan = TrainingPlan(spec, protocol, corpus, shots, unlabelled, episodes, validation, origin)
    _check_every_key_applies(config, plan, context)
    return plan


def _plan_from_names(labels: Labels, config: TrainConfig, inputs: Inputs, context: JobContext) -> TrainingPlan:
    """A job with no labelled file to learn from."""
    for key in context.typed_keys:
        if reason := _why_unused_without_examples(key, inputs):
            raise FewshotError(f"{key} does not apply, since {reason}; remove it.")
    any_task = next(iter(config.model["tasks"].values()))
    if not model_class(any_task["_target_"], context.config_dirs).is_semi_supervised:
        raise FewshotError(f"The model {config.model['name']} needs examples; only probe works with shots=0.")
    spec = model_spec(
        config.model | {"descriptions": labels.descriptions}, labels.task, config.plm, context.config_dirs
    )

    protocol = Protocol.parse(config.protocol, "protocol.")
    corpus = protocol.apply(Corpus([], in_terms_of(inputs.corpus.test, labels.task, labels.classes)))
    episodes = EpisodeSampler(corpus, protocol, 0, config.seed, inputs.unlabelled).without_examples(labels.classes)
    origin = origin_of(config.data["name"], corpus)
    plan = TrainingPlan(spec, protocol, corpus, 0, inputs.unlabelled, episodes, [], origin)
    _check_every_key_applies(config, plan, context)
    return plan


def _why_unused_without_examples(key: str, inputs: Inputs) -> str | None:
    if key.startswith("protocol.") and key != "protocol.max_test":
        return "the job has no training rows"
    if key == "data.unlabelled" and isinstance(inputs.unlabelled, int) and inputs.unlabelled:
        return "a number counts training rows, and the job has none"
    if key in ("protocol.max_test", "data.label", "data.id", "data.empty_rows") and not inputs.corpus.test:
        return "the job has no test set"
    if key in ("data.text", "data.group", "data.line", "data.encoding") and not (
        inputs.corpus.test or inputs.unlabelled
    ):
        return "the job reads no file"
    return None


def _split_validation(corpus: Corpus, spec: ModelSpec, config: TrainConfig) -> tuple[Corpus, list[Document]]:
    """The corpus to draw episodes from, and the validation rows.

    A classifier's supports are drawn from the development rows too, unless a callback acts on their scores.
    """
    if not spec.model_class.uses_lightning:
        return corpus, []
    if spec.model_class.is_source_stage:
        return corpus, corpus.dev
    if not monitors_validation(config.trainer_keys):
        return corpus, at_most(corpus.dev, _MOST_WATCHED_ROWS)
    if not corpus.dev:
        raise FewshotError("A callback monitors a val_ figure, which needs a development set; name one with data.dev=.")
    return replace(corpus, dev=[]), drop_overlap(corpus.dev, corpus.train)


def _check_every_key_applies(config: TrainConfig, plan: TrainingPlan, context: JobContext) -> None:
    """A key that would change nothing is refused. In a sweep it may be meant for other jobs, and is noted."""
    for key in context.typed_keys:
        if reason := _why_unused(key, config, plan):
            if not context.sweep:
                raise FewshotError(f"{key} does not apply, since {reason}; remove it.")
            log.warning("%s does not apply where %s.", key, reason)


def _why_unused(key: str, config: TrainConfig, plan: TrainingPlan) -> str | None:
    name, method = plan.spec.name, plan.spec.model_class
    if key.startswith("trainer.") and key not in _DEVICE_KEYS and not method.uses_lightning:
        return f"{name} trains no network"
    if key == "data.unlabelled" and config.data["unlabelled"] and not method.is_semi_supervised:
        return f"{name} uses no unlabelled text"
    if key in ("shots", "data.shots") and config.shots != "all" and method.is_source_stage:
        return f"{name} trains on the whole corpus"
    if key == "protocol.folds" and not plan.is_cross_validated:
        return "the job has a test set"
    if key in ("protocol.episodes", "protocol.max_test") and plan.is_cross_validated:
        return "the job has no test set"
    if key in _ADAPTER_KEYS and name == "probe" and not plan.spec.checkpoint.adapter_folder:
        return "the encoder has no adapter"
    if key == "cache" and method.trains_encoder:
        return f"{name} trains its encoder"
    return None
