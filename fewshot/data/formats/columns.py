"""What a column's name says about its role: the text, the label, the id, the patient or the line number."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

_LONGEST_NAME = 60  # characters; a longer cell is somebody's note

_NUMBER = r"(?:id|identifier|key|no|nr|nbr|num|number|code|ref|uu?id|guid|hash|sk)"
_PERSON = (
    r"(?:patient|patienten|paciente|paziente|pat|pt|subject|subj|usubj|person|participant|member|client|resident"
    r"|beneficiary|bene|enrollee|individual|veteran)"
)
_QUALIFIER = r"(?:study|durable|unique|anon|anonymi[sz]ed|pseudo|deid|hospital|master|source|record|internal|external)"
_PATIENT_NUMBER = r"(?:(?:med|medical|health) ?(?:rec|record)|nhs|chi|hosp|hospital|chart|mr|unit)"
# Up to two words before "text" or "note", unless they show that it is about the note.
_DESCRIPTION = r"(?!.*\b(?:label|comments?|remarks?|reviewers?|annotators?)\b)(?:\w+ ){0,2}"
_NOTE = r"(?:note|document|doc|report)"

# For each role, patterns for the words of a name, best first. A space in a pattern may be left out of the name.
_PATTERNS = {
    "text": (
        r"text",
        rf"{_DESCRIPTION}(?:text|txt)|(?:note|report|document|sentence|free|full)text",
        rf"{_DESCRIPTION}(?:notes?|sentences?|report|document|content|body|narrative|abstract|snippet)"
        r"|texts|clinicalnotes?",
    ),
    "label": (
        r"labels?|spans",
        r"class|classes|class ?name|category|categories|cats|label ?name|target|tags?|phenotype|entities",
    ),
    "id": (
        r"id",
        r"note ?csn ?id",  # Epic's number for one version of a note
        rf"(?:\w+ )?{_NOTE} ?(?:id|key|no|num|number)",
        r"(?:row|record|sentence|text) ?id|uid",
    ),
    "group": (
        rf"{_PERSON} ?(?:{_QUALIFIER} ?)*{_NUMBER}|patient",
        rf"(?:\w+ )*(?:{_PERSON})?(?:mrn|empi|mpi|urn)(?: ?{_NUMBER})?(?: hashed| {_QUALIFIER})?",
        rf"(?:\w+ )*{_PATIENT_NUMBER} ?(?:no|nr|nbr|num|number)|(?:medical ?record|nhs)(?: ?id)?",
        rf"(?:\w+ )*{_PERSON} ?(?:{_QUALIFIER} ?)*{_NUMBER}(?: \w+)?|{_NUMBER} ?(?:of |de |del )?{_PERSON}",
        rf"participant|person|subject|paciente|pid|ssn|person source value|{_PERSON} ?(?:full ?)?name",
        r"group|group ?id",  # last, since beside a patient's number it is more likely a study arm
    ),
    "line": (
        r"(?:note |text )?(?:line|segment)(?: ?(?:no|nr|nbr|num|number|seq))?|(?:note|text) (?:seq|part)(?: \w+)?",
    ),
}
ROLES = tuple(_PATTERNS)


@dataclass(frozen=True)
class Columns:
    """The user's names for her columns. None means: find it by its usual names.

    Attributes:
        text: The note.
        label: Its label, labels or spans; or several columns, each of which says yes or no to one label.
        id: The note's id.
        group: The patient.
        line: The line number of a note that is split over rows. False reads each row as a note of its own.
    """

    text: str | None = None
    label: str | Sequence[str] | None = None
    id: str | None = None
    group: str | None = None
    line: str | Literal[False] | None = None

    @classmethod
    def from_settings(cls, **settings: Any) -> "Columns":
        """Columns from the command line, where Hydra reads the name `2024` as a number and `[a,b]` as a list."""
        names: dict[str, Any] = {}
        for role, value in settings.items():
            if role == "label" and isinstance(value, Sequence) and not isinstance(value, str):
                names[role] = tuple(map(str, value))
            elif role == "line" and str(value).lower() == "false":
                names[role] = False
            elif value is not None:
                names[role] = str(value)
        return cls(**names)

    def candidates(self, role: str, names: Iterable[str]) -> list[str]:
        """Those of `names` that fit `role` best, in their order; usually one."""
        names = list(names)
        wanted = getattr(self, role)
        if wanted is False:
            return []
        if isinstance(wanted, str) and wanted in names:
            return [wanted]
        if wanted is not None:
            folded = {fold(name) for name in ([wanted] if isinstance(wanted, str) else wanted)}
            return [name for name in names if fold(name) in folded]
        ranks = {name: name_rank(role, name) for name in names}
        best = min((rank for rank in ranks.values() if rank is not None), default=None)
        return [name for name in names if best is not None and ranks[name] == best]


BY_NAME = Columns()


def name_rank(role: str, name: str) -> int | None:
    """How well a name fits a role: 0 is best, and None is not at all."""
    return None if len(str(name)) > _LONGEST_NAME else _rank_of_words(role, name_words(name))


@lru_cache(maxsize=4096)
def _rank_of_words(role: str, words: str) -> int | None:
    for rank, pattern in enumerate(_PATTERNS[role]):
        if re.fullmatch(pattern, words):
            return rank
    return None


@lru_cache(maxsize=1024)
def name_words(name: object) -> str:
    """A name as lower-case words: `PAT_MRN_ID` is `pat mrn id`, and `NHSNumber` and `NHS #` are `nhs number`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced.replace("#", " number"))).casefold()


@lru_cache(maxsize=1024)
def fold(name: object) -> str:
    """`Note Text`, `note_text` and `NOTE.TEXT` are one name."""
    return re.sub(r"[\s_.\-\ufeff\u200b]", "", str(name)).casefold()
