"""HIPAA Safe Harbor's kinds of identifier, and which of them a label or a column's name stands for."""

import re
from functools import lru_cache

from fewshot.data.formats.columns import name_words

NAMES = "names"
PLACES = "places, facilities and employers"
DATES = "dates"
AGES = "ages over 89"
PHONES = "telephone and fax numbers"
EMAILS = "e-mail addresses"
URLS = "URLs and IP addresses"
NUMBERS = "record, account and other identifying numbers"
OTHER = "other"  # whatever else a user annotated or listed

# The words of a label, as i2b2, MEDDOCAN, CoNLL and hospitals' tables have them. The first match wins.
_WORDS = {
    EMAILS: r"e ?mail|correo",
    URLS: r"urls?|ip|ipaddr|web",
    PHONES: r"(?:tele)?phone|tel|fax|mobile|telefono|contact$",
    AGES: r"age|edad",
    DATES: r"dates?|dob|birthdate|fechas?",
    PLACES: r"loc|location|gpe|address|street|city|town|county|zip|zipcode|postcode|postal|hospital(?! n)|hosp|facility"
    r"|org|organi[sz]ation|employer|calle|territorio|centro|institucion",
    NUMBERS: r"id|idnum|identifier|mrn|ssn|number|no|medicalrecord|account|licen[cs]e|healthplan|device|vehicle",
    NAMES: r"(?:first|last|sur|user)?names?|per|person|patient|doctor|staff|hcw|nombre",
}
CATEGORIES = (NAMES, PLACES, DATES, AGES, PHONES, EMAILS, URLS, NUMBERS, OTHER)


@lru_cache(maxsize=1024)
def category_of(label: str) -> str:
    """One of `CATEGORIES`."""
    words = name_words(label)
    return next((name for name, pattern in _WORDS.items() if re.search(rf"\b(?:{pattern})\b", words)), OTHER)
