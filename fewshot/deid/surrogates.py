"""Realistic stand-ins for identifiers. Each follows from the key, the patient and the original, and from no state."""

import random
import re
from collections.abc import Sequence
from string import ascii_uppercase, digits

from faker.providers.address.en_US import Provider as Places
from faker.providers.person.en_US import Provider as People

from fewshot.deid import categories, dates
from fewshot.deid.key import Key
from fewshot.deid.phrases import GENERIC_WORDS, LETTERS_OR_DIGITS, TITLES, fold, phrase_of
from fewshot.documents import Span

# A shift is whole weeks, so weekdays hold. These bounds change the month of any date, even one with no day or year.
_WEEKS = range(7, 46)
_FEMALE, _MALE, _SURNAMES = map(sorted, (People.first_names_female, People.first_names_male, People.last_names))
# A first name stays one, of the same sex. One that both sexes have goes by the more frequent.
_FIRST_NAMES = {fold(name): _MALE for name in _MALE} | {
    fold(name): _FEMALE
    for name, share in People.first_names_female.items()
    if share > People.first_names_male.get(name, 0)
}
_STATES = sorted(Places.states_abbr)
_CODE_OR_WORD = re.compile(rf"\b[A-Z]{{0,9}}\d[A-Z\d]{{0,9}}\b|{LETTERS_OR_DIGITS.pattern}")  # a code, as in a postcode
_OLD_AGE = re.compile(r"(?i)(?:9\d|1[01]\d)(?!\d)|(?:ninety|(?:one|a) hundred).*")


class Surrogates:
    """Those of one patient."""

    def __init__(self, key: Key, patient: str, date_order: dates.Order) -> None:
        self._key = key
        self._patient = patient
        self._date_order = date_order
        chance = self._chance("shift")
        self.days = 7 * chance.choice(_WEEKS) * chance.choice((-1, 1))

    def of_note(self, text: str, spans: Sequence[Span]) -> list[str | None]:
        """A surrogate for each span; None where there is none, or where it would equal the original."""
        originals = [(text[span.start : span.end], categories.category_of(span.label)) for span in spans]
        years = [dates.year_of(original) if category == categories.DATES else None for original, category in originals]
        year = max(filter(None, years), default=None)  # the note's latest, for dates that state none
        surrogates = []
        for original, category in originals:
            surrogate = self._surrogate(original, category, year)
            is_new = surrogate is not None and (phrase_of(surrogate) != phrase_of(original) or "90+" in surrogate)
            surrogates.append(surrogate if is_new and surrogate != original else None)
        return surrogates

    def _surrogate(self, original: str, category: str, year: int | None) -> str | None:
        match category:
            case categories.DATES:
                return dates.shift(original, self.days, self._date_order, year)
            case categories.AGES:
                return self._age(original)
            case categories.NAMES:
                return self._word_for_word(original, TITLES)
            case categories.PLACES:
                return self._word_for_word(original, GENERIC_WORDS)
            case categories.PHONES | categories.NUMBERS:
                return self._code(original)
            case categories.EMAILS:
                return dates.in_case_of(original, f"{self._name(original).lower()}@example.org")
            case categories.URLS:
                return self._address(original)
        return None

    def _age(self, original: str) -> str | None:
        old = _OLD_AGE.match(original)
        if not old:
            return None
        rest = original[old.end() :]  # as in 92yo
        return f"90+{rest}" if re.fullmatch(r"(?i)[ -]?(?:y/?o[mf]?|[mf]|years?(?:[ -]old)?)", rest) else "90+"

    def _word_for_word(self, original: str, kept: frozenset[str]) -> str:
        """So that Ada Quill, QUILL and Ms. Quill stay one person."""

        def replace(match: re.Match[str]) -> str:
            word = match[0]
            is_possessive = word in ("s", "S") and original[: match.start()].endswith(("'", "’"))
            if is_possessive or (fold(word) in kept and word != "S"):
                return word
            if len(word) == 1 or any(map(str.isdigit, word)):
                return self._code(word)
            if word in _STATES and kept is GENERIC_WORDS:
                return self._other(word, _STATES)
            return dates.in_case_of(word, self._name(word))

        return _CODE_OR_WORD.sub(replace, original)

    def _name(self, word: str) -> str:
        return self._other(word, _FIRST_NAMES.get(fold(word), _SURNAMES))

    def _other(self, word: str, choices: Sequence[str]) -> str:
        first, second = self._chance("word", fold(word)).sample(choices, 2)
        return second if fold(first) == fold(word) else first

    def _code(self, original: str) -> str:
        """A digit for each digit and a letter for each letter, the same however the original is spaced."""
        chance = self._chance("code", "".join(phrase_of(original)))

        def replace(match: re.Match[str]) -> str:
            alphabet = digits if match[0].isdigit() else ascii_uppercase
            return dates.in_case_of(match[0], chance.choice(alphabet))

        while phrase_of(code := re.sub(r"[^\W_]", replace, original)) == phrase_of(original) != ():
            pass  # draw again
        return code

    def _address(self, original: str) -> str:
        """In the ranges that are reserved for examples."""
        if re.fullmatch(r"[\d.]+", original):
            return f"192.0.2.{self._chance('address', original).randint(1, 254)}"
        scheme = re.match(r"(?i)(?:\w+://)?(?:www\.)?", original)
        return f"{scheme[0] if scheme else ''}{self._name(original).lower()}.example.org"

    def _chance(self, *about: str) -> random.Random:
        return random.Random(self._key.derive(self._patient, *about))
