import pytest

from fewshot import statuses
from fewshot.text.phrasing import ASSERTED_NOW, EVER_ASSERTED, phrasings_of
from fewshot.text.rules import Status, load_rules
from fewshot.text.terms import compound_keys, stem, term_keys


@pytest.mark.parametrize(
    "words",
    [
        "stenosis stenoses stenotic",
        "oedema edema edematous",
        "anaemia anemic",
        "diabetes diabetic",
        "scar scars scarring",
        "infarct infarcts infarction",
        "drinker drinks drinking",
        "dyspnoea dyspnea",
    ],
)
def test_forms_of_one_word_share_a_stem(words):
    assert len(set(map(stem, words.split()))) == 1


@pytest.mark.parametrize("words", ["hypertension hypotension", "liver lives", "stroke strong", "ileum ilium"])
def test_words_that_look_alike_do_not(words):
    assert len(set(map(stem, words.split()))) == 2


def test_a_code_is_found_inside_a_longer_one():
    assert set(term_keys("b12")) <= set(term_keys("vitb12low"))
    assert not set(term_keys("b12")) & set(term_keys("b120"))


def test_a_compound_ends_with_its_head():
    assert term_keys("neuropathy")[0] in compound_keys("polyneuropathies")
    assert term_keys("febrile")[0] not in compound_keys("afebrile")


@pytest.mark.parametrize(
    ("name", "terms", "wanted"),
    [
        ("pain in the chest", ("pain", "chest"), EVER_ASSERTED),
        ("hepatitis A", ("hepatitis", "a"), EVER_ASSERTED),
        ("The patient has a rash.", ("rash",), EVER_ASSERTED),
        ("active infection", ("infection",), ASSERTED_NOW),
        ("history of falls", ("falls",), EVER_ASSERTED),
        ("former runner", ("runner",), {Status.HISTORICAL}),
        ("family history of glaucoma", ("glaucoma",), {Status.FAMILY}),
        ("non-drinker", ("drinker",), {Status.ABSENT}),
    ],
)
def test_a_name_asks_for_terms_with_a_status(name, terms, wanted):
    assert [phrasing[:2] for phrasing in phrasings_of(name, load_rules())] == [(terms, wanted)]


@pytest.mark.parametrize(
    ("text", "mention", "status"),
    [
        ("Rowed for years. She quit at forty.", "Rowed", "historical"),
        ("Rows daily. She quit her job.", "Rows", "present"),
        ("Family history:\nAunt with lupus. The patient has asthma.", "asthma", "present"),
        ("Family history:\nPatient's side has asthma.", "asthma", "family"),
        ("Airways are patent and clear of mucus.", "mucus", "absent"),
        ("No new, suspicious lesion demonstrated.", "lesion", "absent"),
        ("Grade G2 with polyps (0/4).", "G2", "present"),
        ("Grade G2 with polyps (0/4).", "polyps", "absent"),
        ("The swelling is felt to be a cyst.", "swelling", "present"),
        ("The swelling is felt to be a cyst.", "cyst", "possible"),
    ],
)
def test_statuses_that_decide_a_class(text, mention, status):
    start = text.index(mention)
    assert statuses([text], [[(start, start + len(mention), "X")]]) == [[status]]
