"""How a corpus is made into a task. conf/protocol.yaml explains the keys and holds their defaults."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from fewshot.config.settings import Settings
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


class Protocol(Settings):
    """The `protocol.*` keys."""

    split: Literal["fixed", "rest"]
    unit: Literal["text", "word"]
    new_types: str | list[str] | None
    episodes: NonNegativeInt
    max_test: PositiveInt | None
    folds: Annotated[int, Field(ge=2)]

    def apply(self, corpus: Corpus, *, source_stage: bool = False) -> Corpus:
        """The corpus as this protocol's models see it."""
        needs_spans = self.new_types or self.unit == "word" or self.episodes
        if needs_spans and (corpus.train or corpus.test)[0].spans is None:
            raise FewshotError("protocol.new_types, protocol.episodes and protocol.unit=word need data with spans.")
        if self.max_test:
            rows = sorted(at_most(range(len(corpus.test)), self.max_test))
            corpus = replace(corpus, test=[corpus.test[row] for row in rows])
        if self.new_types:
            corpus = _extend_tag_set(corpus, self.new_types, source_stage)
        return word_corpus(corpus) if self.unit == "word" else corpus


def _extend_tag_set(corpus: Corpus, new_types: str | list[str], source_stage: bool) -> Corpus:
    """A source stage keeps every type but the new ones; a few-shot tagger keeps only those."""
    if isinstance(new_types, str):
        new_types = TYPE_GROUPS.get(new_types, [new_types])
    known = classes_of([*corpus.train, *corpus.dev, *corpus.test])
    if unknown := [name for name in new_types if name not in known]:
        raise FewshotError(f"The data has no entities of type {', '.join(unknown)}; check protocol.new_types.")
    kept = [name for name in known if name not in new_types] if source_stage else new_types
    return Corpus(keep_types(corpus.train, kept), keep_types(corpus.test, kept), keep_types(corpus.dev, kept))
