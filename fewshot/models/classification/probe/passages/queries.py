"""What is sought for each class. A query holds hashes and vectors of its terms, and never the terms themselves."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from fewshot.text.phrasing import ASSERTED_NOW, EVER_ASSERTED, Phrasing, phrasings_of
from fewshot.text.rules import Rules, Status
from fewshot.text.terms import abbreviation_key, form_key, term_keys

_LONGEST_PHRASE = 4  # terms


class Pattern(BaseModel):
    """A phrasing as a model keeps it."""

    keys: list[list[int]]  # for each term
    forms: list[int] = []  # the terms' own spellings
    vector_rows: list[int] | None  # for each term, among the reader's query vectors; None matches by keys alone
    statuses: list[Status]
    denied: list[int] = []  # the positions of the terms that count only if they are denied
    bound: list[int] = []  # those of letters and numbers, which count only straight after the term before them


class Query(BaseModel):
    """One class's patterns, and what else its passages are compared with."""

    column: int  # of its class
    patterns: list[Pattern] = []  # from its name and description; any one is enough
    vector_rows: list[int] = []  # of its whole name and description, among the reader's query vectors
    hypothesis: str | None = None  # for the entailment model
    learned_keys: list[int] = []  # of the terms that its examples share

    @property
    def statuses(self) -> list[Status]:
        """Those under which its learned terms count."""
        return self.patterns[0].statuses if self.patterns else sorted(EVER_ASSERTED)


class Wording(NamedTuple):
    """The user's words for a class; any may be empty."""

    name: str
    description: str
    claim: str  # the one of the two that the entailment model reads, and that a saved model therefore holds


def build_queries(wordings: Mapping[int, Wording], rules: Rules) -> tuple[list[Query], list[str]]:
    """A query for each class's column, and the texts whose vectors their `vector_rows` refer to."""
    phrasings = {column: _phrasings(one, rules) for column, one in wordings.items()}
    past_terms = {one.terms for own in phrasings.values() for one in own if one.statuses == {Status.HISTORICAL}}
    row_of: dict[str, int] = {}

    def rows(texts: Sequence[str]) -> list[int]:
        return [row_of.setdefault(text, len(row_of)) for text in texts]

    queries = []
    for column, wording in wordings.items():
        patterns = []
        for phrasing in phrasings[column]:
            if phrasing.terms in past_terms and phrasing.statuses == EVER_ASSERTED:
                phrasing = phrasing._replace(statuses=ASSERTED_NOW)  # beside "former runner", "runner" means now
            patterns.append(_pattern(phrasing, rows([term.lower() for term in phrasing.terms])))
            if phrasing.acronym:
                keys, forms = [[abbreviation_key(phrasing.acronym)]], [form_key(phrasing.acronym)]
                patterns.append(Pattern(keys=keys, forms=forms, vector_rows=None, statuses=patterns[-1].statuses))
        whole = [wording.description or wording.name] if patterns else []
        hypothesis = _hypothesis(wording.claim, rules) if patterns else None
        queries.append(Query(column=column, patterns=patterns, vector_rows=rows(whole), hypothesis=hypothesis))
    return queries, list(row_of)


def dump_queries(queries: Sequence[Query]) -> list[dict[str, Any]]:
    """The queries as JSON."""
    return [query.model_dump(mode="json") for query in queries]


def _phrasings(wording: Wording, rules: Rules) -> list[Phrasing]:
    """A description stands in for the name. But no note has every word of a whole sentence, so then the name stays."""
    phrasings = phrasings_of(wording.description, rules)
    is_prose = wording.description.endswith((".", "?")) or any(len(one.terms) > _LONGEST_PHRASE for one in phrasings)
    return phrasings + phrasings_of(wording.name, rules) if is_prose or not phrasings else phrasings


def _pattern(phrasing: Phrasing, vector_rows: list[int]) -> Pattern:
    terms = phrasing.terms
    return Pattern(
        keys=list(map(term_keys, terms)),
        forms=list(map(form_key, terms)),
        vector_rows=vector_rows,
        statuses=sorted(phrasing.statuses),
        denied=[position for position, term in enumerate(terms) if term in phrasing.denied_terms],
        bound=[position for position, term in enumerate(terms) if position and (len(term) == 1 or term.isdigit())],
    )


def _hypothesis(claim: str, rules: Rules) -> str | None:
    """The status is the rules' to judge, so the entailment model is asked only about the finding itself."""
    if not claim:
        return None
    if claim.endswith("."):
        return claim
    phrasings = phrasings_of(claim, rules)
    if len(phrasings) == 1 and (phrasings[0].statuses == ASSERTED_NOW or claim.endswith("?")):
        claim = " ".join(phrasings[0].terms)
    return f"There is evidence of {claim}."
