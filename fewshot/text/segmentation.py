"""Sentence boundary detection for clinical notes: first the layout of the lines, then sentencex within each block.

These are the sentences that a reader is shown and that bound a cue's scope. Taggers read the longer stretches of
`sentences.py`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from fewshot.documents import Offsets

MAX_SENTENCE = 800  # characters; a longer one comes in parts
_WRAP_WIDTHS = range(40, 133)  # the columns at which systems wrap their lines

_ITEM_NUMBER = r"\(?(?:\d{1,2}|[A-Za-z]|[ivx]{2,4})[.)]"
_BULLETS = r"•·▪◦●○■□☐☑☒*#>–—\-"
LIST_MARKER = re.compile(rf"[{_BULLETS}]|\[.?\]|\([-+xX ]\)|{_ITEM_NUMBER}\s")
_ONLY_ITEM_NUMBER = re.compile(_ITEM_NUMBER)

_LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")  # without its indent and trailing space
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\r[ \t]*\r(?!\n)|[\f\u2029]")
_FORM_LINE = re.compile(r"(?:[\w/&()'-]+ ){0,4}[\w/&()'-]+(?: ?:(?!\d\d)|\t| - )")
_STOP = re.compile(r"[.?!][\"')]?(?:\s|$)")
_FUNCTION_WORD = r"of|for|and|or|nor|the|an|with|without|to|by|from|any|but|than"
_DANGLING_LINE = re.compile(rf"(?:,|\b(?:(?i:{_FUNCTION_WORD}|in|on|at|is|are|was|were|has|not|denies)|a))$")

# sentencex knows general English. These mend its decisions on the abbreviations of clinical English.
_DANGLING_STOP = re.compile(rf"(?i)\b(?:{_FUNCTION_WORD}|approx|neg|pos|hx|dx|fx|sx|tx|pts?|abd|susp|poss|prob)\.$")
_MISSED_STOP = re.compile(
    r"(?<=\b(?:No|NO|no)\.)\s+(?=[^\W\d]{2})"  # an answer, not "number"
    r"|(?<=[a-z] (?:MS|MR)\.)\s+(?=[A-Z][a-z])"  # a disease, not a title
    r"|(?:(?<=\b(?:mm|CT|CA)\.)|(?<=\b(?:NOS|ill)\.))\s+(?=[A-Z][a-z])"  # not Messieurs, Connecticut or Illinois
    r"|(?<=\.)(?<!Dr\.)(?<!Mr\.)(?<!Ms\.)(?<!Mrs\.)(?<!e\.g\.)(?<!i\.e\.)"
    r"\s*(?=(?:She|He|The|There|Patient|No|Denies|Has)\s)"
)
# sentencex never cuts after a bullet or between quotes or brackets, so an inch mark or a stray "(" would swallow many
# sentences. It is shown spaces in their place, and in place of line breaks and the lone surrogates that it refuses.
_HIDDEN = re.compile(rf"""[\s()\[\]{{}}<>"'`‘’“”«»{_BULLETS}\ud800-\udfff]""")
_CLOSERS = re.compile(r"""[)\]}"'’”»]*[,;]?""")


def split_sentences(text: str) -> list[Offsets]:
    """The sentences of a note, in order. Every character but white space is in exactly one."""
    sentences: list[Offsets] = []
    for block_start, block_end in _blocks(text):
        for start, end in pairwise(_sentence_cuts(text, block_start, block_end)):
            sentences.extend(_bounded(text, start, end))
    return sentences


def starts_paragraph(gap: str) -> bool:
    """Whether the white space between two lines holds a blank line or a page break."""
    return _PARAGRAPH_BREAK.search(gap) is not None


def _blocks(text: str) -> Iterator[Offsets]:
    """Hard-wrapped lines are joined. List items, headings and form lines stay apart."""
    for lines in _paragraphs(text):
        width = max(len(line[0]) for line in lines)
        start = lines[0].start()
        for line, next_line in pairwise(lines):
            if not _is_wrapped(line[0], next_line[0], width):
                yield start, line.end()
                start = next_line.start()
        yield start, lines[-1].end()


def _paragraphs(text: str) -> list[list[re.Match[str]]]:
    paragraphs: list[list[re.Match[str]]] = []
    for line in _LINE.finditer(text):
        if not paragraphs or starts_paragraph(text[paragraphs[-1][-1].end() : line.start()]):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _is_wrapped(line: str, next_line: str, width: int) -> bool:
    """Whether `next_line` carries on from `line`, in a paragraph whose longest line has `width` characters."""
    if LIST_MARKER.match(next_line) or line.endswith(":"):
        return False
    runs_on_in_lower_case = next_line[0].islower() and not line.islower()
    if _FORM_LINE.match(next_line) and not runs_on_in_lower_case:
        return False
    if _DANGLING_LINE.search(line[-10:]):
        return True
    if line.isupper() and not next_line.isupper() and next_line[0].isalpha():  # a heading
        return False
    # A wrapped line is one on which the next word had no room. The fifth to spare is for proportional fonts.
    next_word = next_line.split(maxsplit=1)[0]
    is_full = width >= _WRAP_WIDTHS.start and len(line) + len(next_word) >= 0.8 * min(width, _WRAP_WIDTHS.stop)
    is_prose = _STOP.search(next_line) is not None
    if runs_on_in_lower_case:
        return is_full or (is_prose and " " in line)
    if next_word.istitle() and width < 60:  # more likely the next line of a list than a name
        return False
    return is_full and width in _WRAP_WIDTHS and (is_prose or len(next_line) >= 0.8 * width)


def _sentence_cuts(text: str, start: int, end: int) -> list[int]:
    """Where the sentences of one block start, and then its end."""
    block = text[start:end]
    boundaries = sentencex.get_sentence_boundaries("en", _HIDDEN.sub(" ", block))
    stops = [boundary["start_index"] + len(boundary["text"].rstrip()) for boundary in boundaries[:-1]]
    stops += [match.start() for match in _MISSED_STOP.finditer(block)]
    proposed = {_after_closers(block, stop) for stop in stops}
    cuts = [0]
    for cut, next_cut in pairwise([*sorted(proposed), len(block)]):
        before = block[max(cuts[-1], cut - MAX_SENTENCE) : cut].strip()
        if not _is_false_stop(before, block[cut:next_cut].strip()):
            cuts.append(cut)
    return [start + cut for cut in cuts] + [end]


def _after_closers(block: str, stop: int) -> int:
    """Closing quotes and brackets stay with their sentence."""
    closers = _CLOSERS.match(block, stop)
    return closers.end() if closers else stop


def _is_false_stop(before: str, after: str) -> bool:
    """A stop after an item's number, a clinical abbreviation, or a word that ends no sentence, as OCR leaves them."""
    if _ONLY_ITEM_NUMBER.fullmatch(before) or before.endswith((",", ";", " ?", "(?")) or before == "?":
        return True
    if before.endswith((")", '"', "”")) and after[:1].islower():  # the stop was inside an aside
        return True
    starts_anew = after[:1].isupper() and not (before.isupper() and after.isupper())
    return not starts_anew and _DANGLING_STOP.search(before[-10:]) is not None


def _bounded(text: str, start: int, end: int) -> Iterator[Offsets]:
    """The stretch without its outer white space, in parts of at most `MAX_SENTENCE`, cut at the best pause."""
    while start < end:
        limit = start + MAX_SENTENCE
        cut = end if end <= limit else _last_pause(text, start + MAX_SENTENCE // 2, limit)
        part = text[start:cut]
        if part.strip():
            yield cut - len(part.lstrip()), start + len(part.rstrip())
        start = cut


def _last_pause(text: str, start: int, end: int) -> int:
    for pause in (". ", "; ", "\n", ", ", " "):
        position = text.rfind(pause, start, end)
        if position >= 0:
            return position + len(pause)
    return end
