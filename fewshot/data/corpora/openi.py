"""Open-i: chest X-ray reports, whose findings people coded. `Problems` joins a report's codes by ";"."""

from collections.abc import Mapping

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out
from fewshot.data.formats import Columns, rows
from fewshot.documents import NONE, Corpus, Document
from fewshot.errors import FewshotError

_SECTIONS = ("findings", "impression")  # the indication says what was suspected, and was not coded
_NOT_CODED = "No Indexing"


def load(
    corpus: str, url: str, sha256: Mapping[str, str], codes: Mapping[str, str], finding: str, test_size: int
) -> Corpus:
    """One finding against `none` or, with `finding=all`, every one of `codes` as a label. All share one test set."""
    if finding not in (*codes, "all"):
        raise FewshotError(f"data.finding must be all, or one of {', '.join(codes)}.")
    (table,) = sha256
    documents: dict[str, Document] = {}  # by text, since normal reports repeat word for word
    for row in rows(fetch(corpus, url, sha256) / table, Columns(text="findings")):
        text = "\n".join(f"{section.upper()}: {row[section]}" for section in _SECTIONS if row[section])
        if not text or row["Problems"] == _NOT_CODED or text in documents:
            continue
        found = tuple(name for name, code in codes.items() if code in row["Problems"].split(";"))
        patient = row["uid"]  # the collection has one study of each
        if finding == "all":
            documents[text] = Document(text, labels=found, id=patient, group=patient)
        else:
            documents[text] = Document(text, finding if finding in found else NONE, id=patient, group=patient)
    return hold_out(list(documents.values()), test_size)
