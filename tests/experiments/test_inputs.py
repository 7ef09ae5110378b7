"""What `train` and `evaluate` say that they read."""

ROWS = "NHS number,Clinical Text,gout,rash,site\n1,Toe is 38°C,1,0,a\n1,Red skin,0,1,b\n2,Sore toe,1,0,a\n"


def test_train_and_evaluate_say_what_they_read(here, plm, tmp_path):
    (tmp_path / "a.csv").write_bytes(ROWS.encode("mac-roman"))
    (tmp_path / "b.csv").write_text("NHS number,Clinical Text,gout,rash\n3,Itchy skin,0,1\n")
    keys = ["data=files", "data.label=[gout,rash]", "data.encoding=mac-roman", "data.test=b.csv"]
    trained = here("train", "model=probe", plm, *keys, "data.train=a.csv", "hydra.run.dir=run").stdout
    evaluated = here("evaluate", "checkpoint=run", *keys).stdout
    found = "columns: text=Clinical Text, label=[gout, rash], patient=NHS number; task: multi-label."
    assert trained.splitlines()[0] == f"Read 4 notes (3 train, 1 test) of 3 patients from a.csv and b.csv; {found}"
    assert evaluated.splitlines()[0] == f"Read 1 note of 1 patient from b.csv; {found}"


def test_a_sweep_says_it_once_for_each_input(here, plm, files):
    told = here("train", "-m", "model=pt_snn", plm, *files.classes, "shots=1,2").stdout
    assert told.count("Read ") == 1


def test_a_class_name_outside_the_consoles_code_page_is_still_printed(command, plm, tmp_path):
    rows = "text,label\nA dry cough.,肺\nA new murmur.,心\nWheezes at night.,肺\nPalpitations again.,心\n"
    (tmp_path / "rows.csv").write_text(rows, encoding="utf-8")
    job = ["train", "model=pt_snn", plm, "data=files", "data.train=rows.csv"]
    assert "\\u80ba" in command(*job, env={"PYTHONIOENCODING": "cp1252"}).stdout
