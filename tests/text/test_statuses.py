"""The examples are model-written and model-labelled. `{words}` is the mention."""

import json
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot import FewshotError, Span, statuses
from fewshot.text.assertion import Stretch, read_note

EXAMPLES = {
    "absent": [
        "No {fever}.",
        "NO FEVER, CHILLS OR {COUGH}.",
        "no fever, chills, and {cough} were noted.",
        "She doesn’t have {asthma}.",
        "He hasn't had any {seizures}.",
        "Never any {jaundice} as an infant.",
        "The wound {did not bleed}.",
        "Denies: nausea, {vomiting}.",
        "Denies:\n- nausea\n- {vomiting}",
        "She denies chest\n{pain} or fever.",
        "No history of {stroke}.",
        "No family history of {stroke}.",
        "No sign of Epstein–Barr virus or {mumps}.",
        "She denies the following:\n- nausea\n- {vomiting}",
        "He no longer complains of {pain}.",
        "No pain with walking or {swelling}.",
        "No rash (which she had before) or {itch}.",
        "No pneumothorax, small {effusion} or edema.",
        "The scan did not show a {fracture}.",
        "Neither {fever} nor rash.",
        "{Edema} and crackles were not seen.",
        "{Pneumonia} was ruled out.",
        "We ruled out {pneumonia}.",
        "{Pneumonia} ruled out",
        "Tests for {HIV}, syphilis and hepatitis were negative.",
        "The swab was negative for {influenza}.",
        "The {rash} has resolved.",
        "{Reflexes} absent.",
        "Weak, with absent {reflexes}.",
        "No {change in vision}.",
        "A {non-smoker}.",
        "A non-{smoker}.",
        "A {nonsmoker}.",
        "She is {pain}-free.",
        "She is {pain-free}.",
        "{No fever}.",
        "{Smoker}: No",
        "{Smoker}:\nNo",
        "{Smoker}? No.",
        "{Smoker}\tN",
        "{Blood transfusion} - never",
        "{Insulin}: never used",
        "Alcohol: Yes {Smoker}: No Drugs: Yes",
        "Pulse: 80, {chest pain}: denies",
        "{Perineural invasion} (extent): Not identified",
        "[ ] {Asthma} [x] Gout",
        "☐ {Asthma}",
        "Gout [x] {Asthma} [ ]",
        "{Smoker}: [ ] Yes [x] No",
        "{Smoker}: Yes [ ] No [x]",
        "{HIV} (-)",
        "HBV (+), {HIV} (-)",
        "(+) cough (-) {fever}",
        "{HIV}-negative",
        "{Nodes}: 0/12",
        "{Nodes} (0/12)",
        "0 of 12 {nodes} involved.",
        "PAST MEDICAL HISTORY: No {diabetes}.",
    ],
    "present": [
        "Afebrile, with a {cough}.",
        "She is {afebrile}.",
        "No fever. {Cough} at night.",
        "No fever\n{Cough} at night",
        "No fever but a bad {cough}.",
        "No fever; {cough} at night.",
        "No fever, {cough} is worse.",
        "No distress, mild {edema}.",
        "Denies fever and reports {cough}.",
        "Cough (no blood) and {fever}.",
        "No problems after the {biopsy}.",
        "No change in the {effusion}.",
        "The {pain} has not resolved.",
        "Not only {fever} but also rash.",
        "Gram negative {sepsis}.",
        "Gram-negative {sepsis}.",
        "She had {fever} and cultures were negative.",
        "CT without contrast showed a {mass}.",
        "A {non-productive cough}.",
        "{Non-small cell lung cancer}.",
        "{Migraine without aura}.",
        "There is free {fluid}.",
        "{Pain} that began 2 years ago.",
        "If fever develops, call about the {rash}.",
        "A scan of the {mass} (not shown) was done.",
        "No blasts, consistent with {remission}.",
        "A 3-day history of {fever}.",
        "A two-week history of {fever}.",
        "History of gout, now with {chest pain}.",
        "Her mother reports a {fever}.",
        "Brought by her mother with {fever}.",
        "She has not quit {smoking}.",
        "{Smoker}: Yes",
        "Smoker: No {Alcohol}: Yes",
        "Smoker: no, {alcohol}: yes",
        "{Smoker}: Yes Alcohol: No",
        "{Asthma}: no wheeze today",
        "[ ] Asthma [x] {Gout}",
        "{Smoker}: [x] Yes [ ] No",
        "{HBV} (+), HIV (-)",
        "HIV (-) man with {cough}.",
        "{Nodes}: 10/12",
        "Denies:\n- nausea\nHas a {cough}.",
        "HISTORY OF PRESENT ILLNESS: {Fever} for a day.",
        "FAMILY HISTORY: Gout.\nASSESSMENT: {Asthma}.",
        "FAMILY HISTORY: Gout.\nWOUND CHECK: {Redness}.",
        "Family History\nGout.\n\nWound Check\nThere is some {redness}.",
        "FAMILY HISTORY: gout SOCIAL HISTORY: {smokes}",
    ],
    "possible": [
        "Possible {pneumonia}.",
        "{Pneumonia} cannot be ruled out.",
        "{Pneumonia} is not excluded.",
        "Cannot exclude {pneumonia}.",
        "R/O {sepsis}",
        "?{Appendicitis}",
        "Flank pain, ?{stone}.",
        "This may represent {atelectasis}.",
        "{Scar} versus nodule.",
        "{Embolism} is suspected.",
        "{Invasion}: cannot be assessed",
        "Differential diagnosis:\n1. Gout\n2. {Sepsis}",
    ],
    "historical": [
        "History of {stroke}.",
        "H/o gout and {stroke}.",
        "She had a {stroke} ten years ago.",
        "Is no longer on {dialysis}.",
        "Quit {cannabis} while at college.",
        "He {smoked} but quit.",
        "An {ex-smoker}.",
        "{Opioid use}: former",
        "PAST MEDICAL HISTORY:\nCOPD\nHTN\n{Gout}",
    ],
    "hypothetical": [
        "Return if {fever} develops.",
        "Call for any {bleeding}.",
        "Should she have {pain}, give morphine.",
        "Risks include bleeding and {infection}.",
        "Heparin for {DVT} prophylaxis.",
    ],
    "family": [
        "His wife is being treated for {tuberculosis}.",
        "{Colon cancer} in her mother.",
        "Mother: {diabetes}",
        "{Diabetes} (father)",
        "Family history of {stroke}.",
        "FAMILY HISTORY: Gout. {Stroke}.",
        "FAMILY HISTORY\n\nGout.\n\n{Stroke}.",
        "**Family history:**\n- {Stroke}",
        "FAMILY HISTORY:\nMOTHER: well\nDIABETES: yes\n{Stroke}",
        "Lungs clear FAMILY HISTORY: gout. {Stroke}.",
    ],
}


def status_of(marked, **options):
    text = marked.replace("{", "").replace("}", "")
    return statuses([text], [[(marked.index("{"), marked.index("}") - 1, "finding")]], **options)[0][0]


@pytest.mark.parametrize(("marked", "status"), [(text, name) for name, texts in EXAMPLES.items() for text in texts])
def test_the_status_of_a_mention(marked, status):
    assert str(status_of(marked)) == status


def test_spans_of_every_form_keep_their_order_and_may_overlap():
    spans = [Span(10, 15, "a"), {"start": 3, "end": 8, "label": "b"}, (np.int64(0), np.int64(8), "c")]
    found = statuses(["No fever. Cough.", None], [spans, []])
    assert json.dumps(found) == '[["present", "absent", "absent"], []]'


@pytest.mark.parametrize(
    ("texts", "spans", "message"),
    [
        ("Zebra", [[]], "texts must be a list"),
        (["Zebra"], [], "1 texts but 0 lists"),
        (["Zebra"], [(0, 5, "Zebra")], "Span 0 of text 0 must be"),
        (["Zebra"], [["Zebra"]], "Span 0 of text 0 must be"),
        (["Zebra"], [[{"start": 0, "text": "Zebra"}]], "Span 0 of text 0 must be"),
        (["Zebra"], [[(0.5, 2, "Zebra")]], "whole numbers"),
        (["Zebra"], [[(0, 6, "Zebra")]], "runs from 0 to 6"),
        (["Zebra"], [[(-1, 2, "Zebra")]], "runs from -1 to 2"),
        (["Zebra"], [[(2, 2, "Zebra")]], "runs from 2 to 2"),
        ([b"Zebra"], [[(0, 2, "Zebra")]], "of type bytes"),
    ],
)
def test_bad_input_is_named_and_not_quoted(texts, spans, message):
    with pytest.raises(FewshotError, match=message) as raised:
        statuses(texts, spans)
    assert "Zebra" not in str(raised.value)


@pytest.mark.parametrize(
    ("rules", "marked", "status"),
    [
        ("cues: [{name: mine, status: absent, phrases: [kein(e|)]}]", "Keine {Dyspnoe}.", "absent"),
        ("cues: [{name: mine, status: absent, phrases: [kein]}]", "No {fever}.", "absent"),
        ("cues: [{name: mine, status: possible, phrases: [no]}]", "No {fever}.", "possible"),
        ("pseudo_cues: [{name: mine, phrases: [no code]}]", "No code {stroke}.", "present"),
        ("terminators: [{name: mine, phrases: [aber]}]", "No fever aber {cough}.", "present"),
        ("answers: [{name: mine, status: absent, phrases: [nein]}]", "{Smoker}: nein", "absent"),
        ("sections: [{name: mine, status: family, phrases: [pedigree]}]", "Pedigree: {gout}", "family"),
        ("words: {relative: [stepson]}", "{Gout} in her stepson.", "family"),
        ("", "No {fever}.", "absent"),
    ],
)
def test_a_cue_file_adds_to_the_built_in_rules(tmp_path, rules, marked, status):
    (tmp_path / "cues.yaml").write_text(rules, encoding="utf-8-sig")
    assert status_of(marked, cues=tmp_path / "cues.yaml") == status


def test_a_cue_file_does_not_outlast_its_call(tmp_path):
    (tmp_path / "cues.yaml").write_text("pseudo_cues: [{name: mine, phrases: [no]}]")
    status_of("No {fever}.", cues=tmp_path / "cues.yaml")
    assert status_of("No {fever}.") == "absent"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Could not read"),
        (b"cues: [", "line 1"),
        (b"cues: \xe9", "UTF-8"),
        (b"- no", "must hold some of the keys"),
        (b"cue: []", "at cue"),
        (b"cues: [{name: mine, status: gone, phrases: [x]}]", "cues, entry 1, status"),
        (b"cues: [{status: absent, phrases: [x]}]", "cues, entry 1, name"),
        (b"cues: [{name: mine, status: absent, phrases: [<pet>]}]", "<pet>"),
    ],
)
def test_a_bad_cue_file_is_explained(tmp_path, content, message):
    if content:
        (tmp_path / "cues.yaml").write_bytes(content)
    with pytest.raises(FewshotError, match=message):
        statuses([], [], cues=tmp_path / "cues.yaml")


def test_a_title_governs_the_text_up_to_the_next():
    note = read_note("Seen today.\nFAMILY HISTORY: Gout. Stroke.\nPlan\nRest.")
    names = [sentence.section and sentence.section.name for sentence in note.sentences]
    assert names == [None, "family history", "family history", "plan", "plan"]


def test_a_stretch_names_its_rule():
    (sentence,) = read_note("Cough but no fever.").sentences
    assert sentence.stretches == (Stretch(0, 10), Stretch(10, 19, "absent", "denial"))


def test_a_stretch_keeps_the_statuses_that_were_outranked():
    assert read_note("No stroke in her father.").stretch_of(3, 9).outranked == {"family"}


PIECES = [*":?.,-()\n\t é", "no ", "No", "fever ", "[ ]", "[x]", "(-)", "PLAN", "Family History", "0/3", "negative"]


@given(st.lists(st.sampled_from(PIECES)))
def test_stretches_cover_every_visible_character_once(pieces):
    text = "".join(pieces)
    stretches = [stretch for sentence in read_note(text).sentences for stretch in sentence.stretches]
    assert "".join("".join(text[start:end] for start, end, *_ in stretches).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", ['No fever (a) "b". ', "no ", "Smoker: No\n", "[x] no ", " ", "Why?\nNo\n", "of. "])
def test_time_is_linear_in_the_length_of_a_note(unit):
    def seconds(text):
        start = time.process_time()
        read_note(text)
        return time.process_time() - start

    short = min(seconds(f"a {unit * 1000} b") for _ in range(3))
    assert seconds(f"a {unit * 10_000} b") < 30 * short + 0.05  # quadratic time would give 100 times


def test_statuses_does_not_import_torch():
    program = "import sys; from fewshot import statuses; statuses(['a'], [[(0, 1)]]); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
