import random
import textwrap
import tracemalloc
from collections import Counter

import pytest

from fewshot.data.cleaning import clean_corpus
from fewshot.data.fingerprints import Fingerprint, fingerprints_of
from fewshot.data.splits import find_overlap, folds, leakage_groups
from fewshot.documents import Corpus, Document, Prediction
from fewshot.metrics.rows import scored_rows

SENTENCE = "Wheeze has eased on nebulisers, and she walked to the day room unaided."
NOTE = (
    "She came in overnight with three days of fever, a productive cough and pain on the right side of the chest. "
    "Her daughter found her confused in the kitchen and called an ambulance. Crackles are heard at the right base, "
    "where the film shows a dense shadow. She was given fluids and a first dose of antibiotics within the hour, "
    "and her pressure rose to 110/70. We will repeat the lactate at noon, chase the cultures, hold the water tablet "
    "and ask the therapists to see her before the weekend. She wishes to go back to her own flat if she can."
)


def groups(*texts):
    return leakage_groups([Document(text) for text in texts])


def invented(chance, words):
    """A sentence of words that no other sentence has."""
    return " ".join("".join(chance.choices("abcdefghij", k=7)) for _ in range(words)) + "."


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        (f"Day 1. {SENTENCE}", f"Day 12. {SENTENCE}"),
        ("Visit 2: gout flare, settling.", "Visit 3: gout flare, settling."),
        ("Seen on 03/04/2021 at 9:15 for a rash", "Seen on 2021-05-06 at 14:00 for a rash"),
        ("Cast removed March 3rd, 2020 in clinic", "Cast removed 4 April 2020 in clinic"),
        (SENTENCE, f"{SENTENCE}\nAddendum: discussed with the registrar."),
        (f"{SENTENCE} Signed by Dr Amis.", f"{SENTENCE} Cosigned, night team."),
        (SENTENCE, SENTENCE.upper().replace(",", " \N{EM DASH}").replace(" ", "\N{NO-BREAK SPACE} ").rstrip(".")),
        ("She doesn't need an x-ray", "She doesn\N{RIGHT SINGLE QUOTATION MARK}t need an xray."),
        (NOTE, textwrap.fill(NOTE.replace("110/70", "125/80").replace("noon", "six") + " Eating well now.", 50)),
        (NOTE, f"Much brighter today, and sitting out of bed for her meals. {NOTE}"),
        ("患者因发热咳嗽三天入院治疗。", "患者因发热咳嗽三天入院治疗。已复查。"),
    ],
)
def test_a_near_copy_joins_its_original(text, copy):
    assert groups(text, "Something else.", copy) == [0, 1, 0]


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Evidence of pneumonia in the left lower lobe.", "No evidence of pneumonia in the left lower lobe."),
        (
            "The patient has a long and well documented history of asthma.",
            "The patient has a long and well documented history of gout.",
        ),
        ("The echo today shows an ejection fraction of 15%.", "The echo today shows an ejection fraction of 60%."),
        ("She rates her back pain 2/10 at rest.", "She rates her back pain 9/10 at rest."),
        ("HIV+", "HIV-"),
        ("Day 1", "Day 2"),
        ("?", "!"),
    ],
)
def test_short_texts_that_differ_in_what_matters_stay_apart(text, other):
    assert groups(text, other) == [0, 1]


@pytest.mark.parametrize("size", [12, 400])
def test_a_template_joins_no_notes_and_hides_no_copy(size):
    chance = random.Random(0)
    notes = [f"{NOTE} {invented(chance, 12)}" for _ in range(size)]
    assert groups(*notes, f"{notes[3]} Seen again.") == [*range(size), 3]


def test_forms_that_differ_only_in_their_numbers_stay_apart():
    assert groups(*(f"{NOTE} Sodium {120 + row}." for row in range(30))) == list(range(30))


def test_texts_that_are_each_like_the_next_do_not_chain_into_one_group():
    chance = random.Random(0)
    sentences = [invented(chance, 7) for _ in range(102)]
    sizes = Counter(groups(*(" ".join(sentences[row : row + 3]) for row in range(100))))
    assert max(sizes.values()) <= 25


def test_a_note_that_is_copied_forward_for_weeks_is_one_group():
    chance = random.Random(0)
    sentences = [invented(chance, 10) for _ in range(40)]
    stay = [" ".join(sentences[day : day + 10]) for day in range(30)]
    others = [invented(chance, 50) for _ in range(100)]
    assert groups(*stay, *others) == [0] * 30 + list(range(30, 130))


@pytest.fixture
def daily_notes(phenotypes):
    """Four notes a patient, with no patient column. `id` says whose they are."""
    return [
        Document(f"Day {day}. {document.text}", document.label, id=str(patient))
        for patient, document in enumerate(phenotypes.train[:40])
        for day in range(4)
    ]


def test_folds_keep_near_copies_on_one_side(daily_notes):
    shared = [{row.id for row in train} & {row.id for row in test} for train, test in folds(daily_notes, 5)]
    assert shared == [set()] * 5


def test_near_copies_of_test_rows_leave_the_training_side(daily_notes, caplog):
    corpus = clean_corpus(Corpus(train=daily_notes[1:], test=daily_notes[:1]))
    assert corpus.train == daily_notes[4:]
    assert "Left out 3 training rows" in caplog.text


def test_the_bootstrap_resamples_near_copies_together(daily_notes):
    rows = scored_rows(daily_notes, [Prediction("none")] * len(daily_notes))
    assert [row["unit"] for row in rows] == [4 * int(note.id) for note in daily_notes]


def test_stored_fingerprints_tell_what_is_shared():
    stored = [fingerprint.serialise() for fingerprint in fingerprints_of([Document(NOTE, group="MRN-7")])]
    later = [Document(NOTE.lower()), Document(f"{NOTE} Better."), Document("New.", group="mrn-7 "), Document("New.")]
    overlaps = find_overlap(fingerprints_of(later), [Fingerprint.parse(row) for row in stored])
    assert overlaps == ["same_text", "near_copy", "same_patient", None]


def test_memory_grows_in_step_with_the_rows():
    def peak(size):
        chance = random.Random(0)
        documents = [Document(f"{NOTE} {invented(chance, 20)}") for _ in range(size)]
        tracemalloc.start()
        leakage_groups(documents)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)  # pays for the imports
    assert peak(2000) < 11 * peak(200)
