"""Open clinical text with invented identifiers put in: what the built-in detector of `redact` is trained on.

The sentences come from a small grammar, in invented_phi.yaml, and from public corpora that hold no identifiers.
"""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_uppercase, digits

import yaml
from faker import Faker

from fewshot.config.presets import compose_preset
from fewshot.data.corpora import load_corpus
from fewshot.data.corpora.holdout import hold_out, with_source_ids
from fewshot.documents import Corpus, Document, Span
from fewshot.text.segmentation import split_sentences

_GRAMMAR_FILE = Path(__file__).with_suffix(".yaml")
_CHOICE = re.compile(r"<([^<>]*)>")
_BETWEEN_CHOICES = re.compile(r" \| (?![^<\n]*>)|\n")
_RULE = re.compile(r"\{(\w+)\}")
_MARKED = re.compile("\x01([A-Z]+)\x02(.*?)\x03")  # an identifier and its label, until the offsets are known
_LITERALS = str.maketrans("¦ˆ", "|^")
_LONGEST_SENTENCE = 220  # characters
_ENTITY_RULES = {
    "drug": ("Drug", "Medication"),
    "condition": ("Condition", "Disease_disorder", "Sign_symptom"),
    "procedure": ("Procedure", "Therapeutic_procedure"),
}
# How often each kind of line is drawn. The first four are rules of the grammar.
_SHARES = {"prose": 24, "layout": 15, "clinical": 16, "jottings": 15, "swapped": 16, "untouched": 14}


def load(corpora: Sequence[str], locales: Sequence[str], size: int, seed: int, test_size: int) -> Corpus:
    """`size` lines, of which `test_size` are held out. Faker's `locales` give the names and places."""
    documents = [document for name in corpora for document in load_corpus(compose_preset("data", name)).train]
    generator = Generator(documents, locales, seed)
    lines = {line.text: line for line in (generator.line() for _ in range(size))}
    return hold_out(with_source_ids(lines.values(), "line"), test_size)


class Generator:
    """Draws annotated lines. One seed gives the same ones, under one version of Faker."""

    def __init__(self, documents: Sequence[Document], locales: Sequence[str], seed: int) -> None:
        grammar = yaml.safe_load(_GRAMMAR_FILE.read_text("utf-8"))
        self.random = random.Random(seed)
        self.label_of = {rule: label for label, rules in grammar["labels"].items() for rule in rules}
        self.swaps = grammar["swaps"]
        self.sentences = _plain_sentences(documents, re.compile(grammar["unmarked"].replace(" |", "|")))
        choices = {rule: _BETWEEN_CHOICES.split(text.strip("\n")) for rule, text in grammar["rules"].items()}
        choices |= {rule: _entities(documents, types) for rule, types in _ENTITY_RULES.items()}
        self.rules = _faker_rules(locales, self.random)
        self.rules |= {rule: partial(self.random.choice, options) for rule, options in choices.items()}

    def line(self) -> Document:
        """A line of a note, with its identifiers as spans."""
        (kind,) = self.random.choices(list(_SHARES), list(_SHARES.values()))
        if kind == "untouched":
            marked = self.random.choice(self.sentences)
        elif kind == "swapped":
            marked = self._swapped_sentence()
        else:
            marked = self._expand(f"{{{kind}}}")
        # In a paragraph an identifier stands among sentences that have none.
        if kind != "layout" and self.random.random() < 0.15:
            marked = " ".join(self.random.sample([marked, self.random.choice(self.sentences)], 2))
        elif self.random.random() < 0.1:
            marked = f"{self._expand('{bullet}')} {marked}"
        return _annotated(" ".join(marked.split()).translate(_LITERALS))

    def _swapped_sentence(self) -> str:
        """A sentence of the corpora in which a phrase such as "the patient" has become an identifier."""
        while True:  # the last swap fits any sentence
            pattern, template = self.random.choice(list(self.swaps.items()))
            sentence = self.random.choice(self.sentences)
            if match := re.search(pattern, sentence):
                return sentence[: match.start()] + self._expand(template) + sentence[match.end() :]

    def _expand(self, template: str, in_identifier: bool = False) -> str:
        def expand_rule(match: re.Match[str]) -> str:
            label = None if in_identifier else self.label_of.get(match[1])
            text = self._expand(self.rules[match[1]](), in_identifier or bool(label))
            return f"\x01{label}\x02{text.strip()}\x03" if label else text

        while _CHOICE.search(template):
            template = _CHOICE.sub(lambda match: self.random.choice(match[1].split("|")), template)
        template = re.sub(r"(?<!MR)#", lambda _: self.random.choice(digits), template)
        template = re.sub(r"\^", lambda _: self.random.choice(ascii_uppercase), template)
        return _RULE.sub(expand_rule, template)


def _faker_rules(locales: Sequence[str], chance: random.Random) -> dict[str, Callable[[], str]]:
    fakers = {locale: Faker(locale, use_weighting=False) for locale in ("en_US", "en_GB", *locales)}
    for faker in fakers.values():
        faker.seed_instance(chance.random())
    american = fakers["en_US"]

    def from_any_locale(field: str) -> str:
        """In Latin letters, as an English note would have it."""
        faker = fakers[chance.choice(locales)]
        romanised = field.replace("_name", "_romanized_name")
        value = getattr(faker, romanised if hasattr(faker, romanised) else field)()
        return value if max(value) < "\u0250" or "\u1e00" <= max(value) < "\u1f00" else getattr(american, field)()

    fields = {"first": "first_name", "last": "last_name", "city": "city", "street": "street_address"}
    rules: dict[str, Callable[[], str]] = {
        "real_city": lambda: american.location_on_land()[2],
        "uk_postcode": fakers["en_GB"].postcode,
        "day_number": lambda: f"{chance.randint(1, 31):0{chance.randint(1, 2)}}",
        "month_number": lambda: f"{chance.randint(1, 12):0{chance.randint(1, 2)}}",
    }
    for field in ("state", "state_abbr", "company", "email", "user_name", "job", "country"):
        rules[field] = getattr(american, field)
    for rule, field in fields.items():
        rules[f"us_{rule}"] = getattr(american, field)
        rules[f"any_{rule}"] = partial(from_any_locale, field)
    return rules


def _plain_sentences(documents: Sequence[Document], unmarked: re.Pattern[str]) -> list[str]:
    sentences = (document.text[start:end] for document in documents for start, end in split_sentences(document.text))
    return sorted({text for text in sentences if len(text) <= _LONGEST_SENTENCE and not unmarked.search(text)})


def _entities(documents: Sequence[Document], types: Sequence[str]) -> list[str]:
    quotes = {
        document.text[span.start : span.end]
        for document in documents
        for span in document.spans or ()
        if span.label in types
    }
    return sorted(quote for quote in quotes if re.fullmatch(r"[\w' -]{3,35}", quote))


def _annotated(marked: str) -> Document:
    text, spans, position = "", [], 0
    for match in _MARKED.finditer(marked):
        text += marked[position : match.start()]
        spans.append(Span(len(text), len(text) + len(match[2]), match[1]))
        text += match[2]
        position = match.end()
    return Document(text + marked[position:], spans=tuple(spans))
