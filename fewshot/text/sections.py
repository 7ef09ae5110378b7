"""Section titles. A title governs the text up to the next one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fewshot.documents import Offsets
from fewshot.text.phrases import tokenize
from fewshot.text.rules import Cue, Rules, SectionRule, Status
from fewshot.text.segmentation import LIST_MARKER, starts_paragraph

UNKNOWN_SECTION = "other"
# Up to eight words, perhaps numbered or in Markdown, and then a colon, a dash or the sentence's end.
_TITLE = re.compile(
    r"(?:[#*=_\[ ]+|\d{1,2}[.)] +)?(?P<title>[^\W\d_][\w/&,'’()-]*(?: +[\w/&(][\w/&,'’()-]*){0,7})"
    r"[*=_\] ]*(?P<mark>:|[-–—]+\s|\.?$)"
)
_WORDS_BEFORE_COLON = re.compile(r"(?<!\S)(?=([A-Z][A-Za-z]*(?: [A-Za-z/&]+){0,4}):)")
_REST_OF_TITLE_LINE = re.compile(r"[:*=_\] \t]*[\r\n]")
_LINE_OF_WORDS = re.compile(r"\s*(?:\S+ +){2}\S")


class Section(NamedTuple):
    """The section that a title opens."""

    name: str  # its rule's, or `UNKNOWN_SECTION`
    status: Status
    title: Offsets


def with_sections(text: str, sentences: list[Offsets], rules: Rules) -> Iterator[tuple[Offsets, Section | None]]:
    """Each sentence with its section, which is None before the first title. A title in mid-sentence cuts it in two."""
    section = None
    previous_end = 0
    body_is_empty = False
    for start, end in _cut_at_titles(text, sentences, rules):
        candidate = _TITLE.match(text, start, end)
        title = None
        if candidate:
            rule = _title_rule(candidate["title"], rules)
            is_set_apart = not body_is_empty and (not previous_end or starts_paragraph(text[previous_end:start]))
            if rule and _is_known_title(candidate):
                title = Section(rule.name, rule.status, candidate.span("title"))
            elif _is_unknown_title(candidate, is_set_apart, section) and not _holds_cue(candidate["title"], rules):
                title = Section(UNKNOWN_SECTION, Status.PRESENT, candidate.span("title"))
        section = title or section
        body_is_empty = title is not None and candidate is not None and candidate.end() == end
        previous_end = end
        yield (start, end), section


def _title_rule(title: str, rules: Rules) -> SectionRule | None:
    forms = tokenize(title.partition(" (")[0]).forms  # as in "Family history (per patient)"
    end, matched_rules = rules.titles.longest_match(forms, 0)
    return matched_rules[0] if matched_rules and end == len(forms) else None


def _is_known_title(candidate: re.Match[str]) -> bool:
    """A title's words with a full stop after them, in lower case, are only the end of some sentence."""
    return candidate["mark"] != "." or candidate["title"][0].isupper()


def _is_unknown_title(candidate: re.Match[str], is_set_apart: bool, section: Section | None) -> bool:
    """Whether words that no rule knows are laid out as a title, and not as a field or an item of the open section."""
    text, title = candidate.string, candidate["title"]
    is_heading = text.startswith(("# ", "##", "**"), candidate.start())
    if not title[0].isupper() or (LIST_MARKER.match(text, candidate.start()) and not is_heading):
        return False
    is_in_title_case = all(word[0].isupper() for word in title.split() if len(word) > 3)
    if candidate["mark"] == "":
        return is_heading or (is_set_apart and is_in_title_case and _heads_text(text, candidate.end()))
    if candidate["mark"] != ":" or not (is_in_title_case or len(title.split()) <= 3):
        return False
    if is_set_apart or section is None:
        return is_set_apart or title.isupper()
    # Otherwise it must be written like the open section's title: in the same case, and inline or on a line of its own.
    open_title = text[slice(*section.title)]
    same_case = title.isupper() == open_title.isupper()
    return same_case and _ends_line(text, candidate.end("title")) == _ends_line(text, section.title[1])


def _ends_line(text: str, title_end: int) -> bool:
    return _REST_OF_TITLE_LINE.match(text, title_end) is not None


def _heads_text(text: str, title_end: int) -> bool:
    """Whether a line of several words comes next. A list of bare diagnoses with blank lines between has none."""
    return _LINE_OF_WORDS.match(text, title_end) is not None


def _holds_cue(title: str, rules: Rules) -> bool:
    """A label with a cue, such as "Mother:" or "Denies:", leads into a part of the open section."""
    matches = rules.triggers.find_all(tokenize(title).forms)
    return any(isinstance(rule, Cue) for _, _, matched_rules in matches for rule in matched_rules)


def _cut_at_titles(text: str, sentences: list[Offsets], rules: Rules) -> Iterator[Offsets]:
    """Exports that lose their line breaks leave titles in mid-sentence: "no edema FAMILY HISTORY: gout"."""
    for start, end in sentences:
        title_end = start
        candidates = _WORDS_BEFORE_COLON.finditer(text, start, end) if ":" in text[start:end] else ()
        for candidate in candidates:
            title = candidate[1]
            if candidate.start() < title_end or not _title_rule(title, rules):
                continue
            title_end = candidate.end(1)
            before = text[start : candidate.start()].rstrip()
            stands_out = " " in title or (title.isupper() and not before[-2:].isupper())
            if stands_out and any(map(str.isalpha, before)) and not _holds_cue(before.split()[-1], rules):
                yield start, start + len(before)
                start = candidate.start()
        yield start, end
