"""Several span corpora as one source. Each keeps its own types, since no two share their guidelines."""

from collections.abc import Mapping
from dataclasses import replace

from fewshot.config.presets import compose_preset
from fewshot.data.corpora import load_corpus
from fewshot.data.corpora.holdout import hold_out, with_source_ids
from fewshot.data.sampling import at_most
from fewshot.documents import Corpus, Document
from fewshot.errors import FewshotError
from fewshot.text.sentences import split_document

_CORPUS = "fewshot.corpus"  # the column that holds a sentence's corpus, under a name that no user's file has


def load(corpora: Mapping[str, int | None], test_size: int) -> Corpus:
    """Sentences from all splits of each preset in `corpora`, up to its number. `test_size` of them are held out."""
    sentences = []
    for name, most in corpora.items():
        if most is not None and (type(most) is not int or most < 0):
            raise FewshotError(f"data.corpora.{name} must be a number of sentences, or null for all.")
        if most == 0:  # an override is merged into the preset's corpora, so this is how one is left out
            continue
        corpus = load_corpus(compose_preset("data", name))
        documents = corpus.train + corpus.dev + corpus.test
        if any(document.spans is None for document in documents):
            raise FewshotError(f"data.corpora names {name}, which has no spans; remove it.")
        parts = [part for document in documents for part in split_document(document)]
        parts = parts if most is None else at_most(parts, most)
        sentences += with_source_ids((from_corpus(part, name) for part in parts), name)
    if not sentences:
        raise FewshotError("data.corpora names no corpus; add one, as in +data.corpora.craft=null.")
    return hold_out(sentences, test_size)


def corpus_of(document: Document) -> str:
    """The corpus that a mixture's sentence came from; empty for any other document."""
    return document.columns.get(_CORPUS, "")


def from_corpus(sentence: Document, name: str) -> Document:
    """The sentence as a mixture holds it."""
    spans = tuple(span._replace(label=f"{name}/{span.label}") for span in sentence.spans or ())
    return replace(sentence, spans=spans, group=None, columns={_CORPUS: name})
