"""The Cancer Genome Atlas: scanned pathology reports, with the T and N stages of the clinical record."""

from collections.abc import Mapping

from fewshot.data.corpora.download import fetch
from fewshot.data.corpora.holdout import hold_out
from fewshot.data.formats import Columns, rows
from fewshot.documents import NONE, Corpus, Document
from fewshot.errors import FewshotError

_REPORTS = "Demo/T14_test.csv"  # its labels are 0 to 3, for T1 to T4
_NODE_STAGES = "TCGA_Metadata/TCGA_N03_patients.csv"
_BARCODE_LENGTH = 12  # a report's file name starts with its patient's barcode


def load(corpus: str, url: str, sha256: Mapping[str, str], question: str, test_size: int) -> Corpus:
    """The reports whose patient has both stages, so that both questions share one test set."""
    if question not in ("nodes", "stage"):
        raise FewshotError("data.question must be nodes or stage.")
    folder = fetch(corpus, url, sha256)
    patients = rows(folder / _NODE_STAGES, Columns(text="ajcc_pathologic_n"))
    node_stages = {row["case_submitter_id"]: row["ajcc_pathologic_n"] for row in patients}
    documents = []
    for row in rows(folder / _REPORTS):
        patient = row["patient_filename"][:_BARCODE_LENGTH]
        if not node_stages.get(patient):
            continue
        if question == "stage":
            label = f"pT{int(row['label']) + 1}"
        else:
            label = NONE if node_stages[patient].startswith("N0") else "lymph node metastasis"
        documents.append(Document(row["text"], label, id=row["patient_filename"], group=patient))
    return hold_out(documents, test_size)
