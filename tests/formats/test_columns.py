"""Which row is the header, and which column has which role."""

import pytest

from fewshot.data.formats import read
from fewshot.errors import FewshotError

PATIENT_COLUMNS = (
    "PAT_MRN_ID,PAT_ID,Medical Record Number,MedRecNo,NHS number,NHSNumber,NHS #,MRN#,Patient MRN,mrn_hash,CHI number,"
    "Hospital No.,PatientDurableKey,anon_patient_id,patientid,USUBJID,participant_id,person_id,Pt ID,id_paciente,"
    "Patient Identifier,member_id,EMPI,Patient Name,patient,group"
).split(",")
OTHER_COLUMNS = (
    "patient_age,patient_zip_code,Patient Phone Number,PAT_ENC_CSN_ID,patient_class_code,PT,burn,ward".split(",")
)


@pytest.mark.parametrize("name", PATIENT_COLUMNS)
def test_a_patient_column_is_found_by_the_words_in_its_name(save, name):
    (document,) = read(save("a.csv", f"{name},text,label\np7,Cough.,lung\n"))
    assert document.group == "p7"


@pytest.mark.parametrize("name", OTHER_COLUMNS)
def test_a_fact_about_the_patient_is_not_the_patient(save, name):
    (document,) = read(save("a.csv", f"{name},text,label\n7,Cough.,lung\n"))
    assert document.group is None


def test_the_patient_wins_over_a_study_arm_called_group(save):
    (document,) = read(save("a.csv", "group,NHS number,text,label\nplacebo,p7,Cough.,lung\n"))
    assert document.group == "p7"


def test_an_empty_patient_column_gives_way_to_a_filled_one(save):
    (document,) = read(save("a.csv", "patient_id,MRN,text,label\n,p7,Cough.,lung\n"))
    assert document.group == "p7"


def test_patients_as_pandas_and_databases_write_them(save):
    path = save("a.csv", "mrn,text,label\n12,a,x\n12.0,b,x\nNULL,c,x\n")
    assert [document.group for document in read(path)] == ["12", "12", None]


@pytest.mark.parametrize(
    ("header", "other"),
    [("Notes,Discharge Text", "see me"), ("label_text,sentence", "lung disease"), ("source_document,note", "ward3")],
)
def test_the_clinical_text_wins_over_a_column_about_it(save, header, other):
    (document,) = read(save("a.csv", f"{header},label\n{other},Short of breath on the stairs,lung\n"))
    assert document.text == "Short of breath on the stairs"


@pytest.mark.parametrize(
    "content",
    [
        "HPI,Notes,label\nShort of breath on the stairs,see me,lung\n",
        "Report,free_text,label\nShort of breath on the stairs,see me,lung\n",
        "Progress Note,Notes,label\nShort of breath on the stairs,see me,lung\n",
        "text,label\nnotes/a.txt,lung\n",
    ],
)
def test_a_doubtful_text_column_is_refused_with_the_key(save, content):
    with pytest.raises(FewshotError, match=r"data\.text=COLUMN"):
        list(read(save("a.csv", content)))


@pytest.mark.parametrize("header", ["CATEGORY,TEXT,smoker", "class,text,final_diagnosis", "tag,note,finding"])
def test_a_doubtful_label_column_is_refused_with_the_key(save, header):
    with pytest.raises(FewshotError, match=r"could be .* or .*data\.label=COLUMN"):
        list(read(save("a.csv", f"{header}\nNursing,Cough.,yes\n")))


def test_ids_and_dates_do_not_put_a_category_in_doubt(save):
    (document,) = read(save("a.csv", "HADM_ID,CHARTDATE,text,category\n5,2020-01-02,Cough.,lung\n"))
    assert document.label == "lung"


@pytest.mark.parametrize("row", ["Much better,narrative,patient", "Much better,text,patient"])
def test_a_row_that_sounds_like_a_header_is_a_note(save, row):
    path = save("a.csv", f"note,type,source\nCough.,progress,nurse\n{row}\nPain.,progress,nurse\n")
    assert [document.text for document in read(path, labelled=False)] == ["Cough.", "Much better", "Pain."]


def test_such_a_row_does_not_stand_in_for_a_header_that_names_no_text(save):
    path = save("a.csv", "HPI,type,source\nCough.,progress,nurse\nBetter,narrative,patient\nPain.,progress,nurse\n")
    with pytest.raises(FewshotError, match=" text=COLUMN"):
        list(read(path, labelled=False))


@pytest.mark.parametrize("title", ["Report,May\n", "Ward report\n", "Exported,3 May,by JB\n\n"])
def test_a_title_that_sounds_like_a_header_is_skipped(save, title):
    (document,) = read(save("a.csv", f"{title}note,class\nCough.,lung\n"))
    assert (document.text, document.label) == ("Cough.", "lung")
