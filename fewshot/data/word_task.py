"""The Siamese paper's NER task: each one-word entity, and each ordinary word, is an example to classify."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from fewshot.documents import Corpus, Document
from fewshot.text.sentences import split_document

ORDINARY = "NONPHI"
_FEWEST = 16  # the paper dropped the type with too few training words for its largest support
_WORD = re.compile(r"\S*\w\S*")


def word_corpus(corpus: Corpus) -> Corpus:
    train, test = ([word for document in part for word in _words(document)] for part in (corpus.train, corpus.test))
    if sizes := Counter(word.label for word in train):  # an evaluation may have a test set alone
        train, test = ([word for word in part if sizes[word.label] >= _FEWEST] for part in (train, test))
    return Corpus(train, test)


def _words(document: Document) -> Iterator[Document]:
    """Words lie between white space, or between it and an entity's edge. Longer entities are left out."""
    for number, sentence in enumerate(split_document(document), 1):
        spans = sentence.spans or ()
        edges = sorted({0, len(sentence.text), *(edge for span in spans for edge in span[:2])})
        words = tuple(match.span() for a, b in pairwise(edges) for match in _WORD.finditer(sentence.text, a, b))
        labels = {span[:2]: span.label for span in spans}
        for position, word in enumerate(words, 1):
            if word in labels or not any(span.start < word[1] and word[0] < span.end for span in spans):
                name, label = f"{document.id}:{number}:{position}", labels.get(word, ORDINARY)
                yield replace(sentence, spans=None, words=words, focus=word, label=label, id=name)
