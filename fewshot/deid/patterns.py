"""Identifiers that their form gives away. Redaction hides them even where the examples had none."""

import re
from collections.abc import Iterator

from fewshot.documents import Span

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?|enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre"
    r"|diciembre)(?![^\W\d])"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\d)"
_YEAR = r"(?:(?:19|20)\d\d|['’]\d\d)(?!\d)"
_GAP = r"(?:\.?,?\s{1,3}(?:of |del? |del año )?|[-/.]?)"
_NO_DOSE = r"(?! ?(?:mg|mcg|ml|g|units|%)(?!\w))"
_CUE = r"(?:mrn|mr|ssn|nhs|nhc|id|npi|dea|acct|account|record|chart|policy|member|licen[cs]e|accession|pager|ext)"
_START = r"(?<![^\W_])"  # as \b, but an underscore parts words too
_BREAK = r"(?: ?[.-] ?| )"
# Word processors turn hyphens and spaces into these. Each becomes one plain character, so offsets hold.
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00a0\u2009\u202f", "------   ")

# Every repeat is bounded, or starts at a word's edge, so the time stays linear in the text's length.
_FORMS = {
    "EMAIL": [r"(?<![\w.%+'-])[\w.%+'-]{1,100}@[\w-]+(?:\.[\w-]+)*"],
    "URL": [
        r"\b(?:(?:https?|ftp)://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]]",
        r"(?<![\w.@-])(?:[\w-]{1,63}\.){1,5}(?:com|org|net|edu|gov|nhs\.uk|co\.uk|io)\b(?:/[^\s<>\"]*[\w/])?",
        r"\b\d{1,3}(?:\.\d{1,3}){3}\b|\b(?:[\da-f]{1,4}::?){4,7}[\da-f]{1,4}\b",
    ],
    "DATE": [
        r"(?<!\d)(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)",
        r"(?<!\d)(?<!\d\.)\d\d?([-/.])\d\d?\1(?:\d{4}|\d\d)(?!\d)|\b\d\d? \d\d? (?:19|20)\d\d\b",
        rf"(?<![\d.]){_DAY}(?:-{_DAY})?{_GAP}{_MONTH}(?:{_GAP}{_YEAR}|[-/]?\d\d\b)?",
        rf"{_START}{_MONTH}{_GAP}(?:{_YEAR}|{_DAY}(?:-{_DAY})?{_NO_DOSE}(?:{_GAP}{_YEAR})?)",
        rf"\b(?:1[0-2]|0?[1-9])[-/]{_YEAR}|\b(?:last|next) (?:week|month|year|{_MONTH})\b",
        # A month and day alone, but not a grade or a fraction such as 5/5, 2/6 or 7/10, unless "on" comes before it.
        rf"(?<![\w/.])(?:(?<=\bon )|(?!\d/[2-6]\b|(?:\d|10)/10\b))(?:1[0-2]|0?[1-9])/{_DAY}(?![\w/]|\.\d){_NO_DOSE}",
    ],
    "PHONE": [
        rf"(?<!\d)(?<!\d\.)(?:\+\d{{1,3}}{_BREAK}?|1{_BREAK})?(?:\(\d{{2,5}}\){_BREAK}?\d{{3,4}}{_BREAK}?"
        rf"|\d{{3,5}}{_BREAK}\d{{3,4}}{_BREAK})\d{{3,4}}(?: ?x\d+)?(?!\d)",
        rf"\+\d(?:[ .()-]{{0,2}}\d){{7,14}}|(?<![\w.-])\d{{3}}-\d{{4}}(?!\d){_NO_DOSE}",
        r"\b\d{2,3}(?:[ .]\d{2,3}){3,4}\b",
    ],
    "ID": [
        rf"{_START}(?:[a-z\d]{{1,20}}-){{0,4}}[a-z]{{0,20}}(?<!\d\.)"
        rf"(?:\d{{7,}}|\d{{5,6}}(?!\d){_NO_DOSE}|\d{{2,4}}-\d{{2,4}}-\d{{2,}}|\d{{3}} \d\d \d{{4}})[^\W_]*(?:-\w+)*",
        rf"(?-i:{_START}[A-Z]{{1,6}}-?\d{{4,}}\w*(?:-\w+)*|\b\d[A-Z][A-Z\d]\d-?[A-Z][A-Z\d]\d-?[A-Z]{{2}}\d\d\b)",
        rf"\b{_CUE}\.?(?: ?(?:number|no\.?))?(?: is)?[\s:#=]{{1,4}}(?P<value>[a-z-]{{0,8}}\d[\w-]+(?:[ ./]\d{{2,}})*)",
    ],
}
_PATTERNS = [(label, re.compile(form, re.IGNORECASE)) for label, forms in _FORMS.items() for form in forms]


def structured_identifiers(text: str) -> Iterator[Span]:
    """They may overlap one another."""
    plain = text.translate(_PLAIN)
    for label, pattern in _PATTERNS:
        for match in pattern.finditer(plain):
            yield Span(*match.span(match.lastgroup or 0), label)
