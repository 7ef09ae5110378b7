"""The Siamese paper's NER task: each one-word entity, and each ordinary word, is an example to classify."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from fewshot.documents import Corpus, Document, Offsets
from fewshot.text.sentences import split_document
from fewshot.text.words import SPACED_WORD

ORDINARY = "NONPHI"
_MIN_WORDS = 16  # the paper dropped the type with too few training words for its largest support


def word_corpus(corpus: Corpus) -> Corpus:
    """A classification corpus whose documents are sentences, each with one word in focus."""
    train = [word for document in corpus.train for word in _word_examples(document)]
    test = [word for document in corpus.test for word in _word_examples(document)]
    if not train:  # an evaluation may have a test set alone
        return Corpus(train, test)
    sizes = Counter(word.label for word in train)
    return Corpus(
        train=[word for word in train if sizes[word.label] >= _MIN_WORDS],
        test=[word for word in test if sizes[word.label] >= _MIN_WORDS],
    )


def _word_examples(document: Document) -> Iterator[Document]:
    """The words of longer entities are left out."""
    for number, sentence in enumerate(split_document(document), 1):
        spans = sentence.spans or ()
        labels = {(span.start, span.end): span.label for span in spans}
        words = _words(sentence)
        for position, word in enumerate(words, 1):
            in_entity = any(span.start < word[1] and word[0] < span.end for span in spans)
            if word in labels or not in_entity:
                label, name = labels.get(word, ORDINARY), f"{document.id}:{number}:{position}"
                yield replace(sentence, spans=None, words=words, focus=word, label=label, id=name)


def _words(sentence: Document) -> tuple[Offsets, ...]:
    """Words lie between white space, or between it and an entity's edge."""
    edges = {0, len(sentence.text)}
    for span in sentence.spans or ():
        edges |= {span.start, span.end}
    stretches = pairwise(sorted(edges))
    return tuple(match.span() for start, end in stretches for match in SPACED_WORD.finditer(sentence.text, start, end))
