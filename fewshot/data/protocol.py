"""How a corpus is made into a task. conf/protocol.yaml explains the keys and holds their defaults."""

from dataclasses import dataclass, replace
from typing import Any

from fewshot.data.sampling import at_most, keep_types
from fewshot.data.word_task import word_corpus
from fewshot.documents import Corpus, classes_of
from fewshot.errors import FewshotError

# The StructShot paper's division of OntoNotes' types.
TYPE_GROUPS = {
    "A": ["ORG", "NORP", "ORDINAL", "WORK_OF_ART", "QUANTITY", "LAW"],
    "B": ["GPE", "CARDINAL", "PERCENT", "TIME", "EVENT", "LANGUAGE"],
    "C": ["PERSON", "DATE", "MONEY", "LOC", "FAC", "PRODUCT"],
}


@dataclass(frozen=True)
class Protocol:
    split: str
    unit: str
    new_types: str | list[str] | None
    episodes: int
    max_test: int | None
    folds: int

    def __post_init__(self) -> None:
        if self.split not in ("fixed", "rest") or self.unit not in ("text", "word"):
            raise FewshotError("protocol.split must be fixed or rest, and protocol.unit must be text or word.")
        check_count("protocol.folds", self.folds, 2)
        check_count("protocol.episodes", self.episodes, 0)
        check_count("protocol.max_test", 1 if self.max_test is None else self.max_test, 1)

    def apply(self, corpus: Corpus, *, source_stage: bool = False) -> Corpus:
        if (self.new_types or self.unit == "word" or self.episodes) and (corpus.train or corpus.test)[0].spans is None:
            raise FewshotError("protocol.new_types, protocol.episodes and protocol.unit=word need data with spans.")
        if self.max_test:
            rows = sorted(at_most(range(len(corpus.test)), self.max_test))
            corpus = replace(corpus, test=[corpus.test[row] for row in rows])
        if self.new_types:
            known = classes_of([*corpus.train, *corpus.dev, *corpus.test])
            new = (
                TYPE_GROUPS.get(self.new_types, [self.new_types]) if isinstance(self.new_types, str) else self.new_types
            )
            if unknown := [name for name in new if name not in known]:
                raise FewshotError(f"The data has no entities of type {', '.join(unknown)}; check protocol.new_types.")
            kept = [name for name in known if (name in new) != source_stage]
            train, test, dev = (keep_types(part, kept) for part in (corpus.train, corpus.test, corpus.dev))
            corpus = Corpus(train, test, dev)
        return word_corpus(corpus) if self.unit == "word" else corpus


def check_count(key: str, value: Any, least: int, otherwise: str = "") -> None:
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise FewshotError(f"{key} must be a whole number from {least} up{otherwise}.")
