"""A marker is planted in every text; every command runs; every byte that was written is searched."""

import csv
import json

from fewshot.config.presets import presets

MARKER = "Zqxmarkerwv"
FORMS = [MARKER.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")]


def plant(folder):
    """The marker is a word of each text and, in the files of spans, an entity too."""
    for name in ("train", "test"):
        with (folder / f"{name}.csv").open(newline="") as file:
            header, *rows = csv.reader(file)
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *([f"{MARKER} {text}", label] for text, label in rows)])
        rows = [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]
        for row in rows:
            row["text"] += f" {MARKER}"
            row["spans"] += [{"start": len(row["text"]) - len(MARKER), "end": len(row["text"]), "label": "PATIENT"}]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "headless.csv").write_text(f"{MARKER} one,{MARKER}\n{MARKER} two,{MARKER}\n")


def holds_marker(content):
    return any(form in content.lower() for form in FORMS)


def test_no_text_leaves_the_outputs_that_are_meant_for_it(command, files, plm, tmp_path, results):
    plant(tmp_path)
    places = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
    env = {name: str(tmp_path / name) for name in places}
    for name in places:
        (tmp_path / name).mkdir()
    given, told = set(tmp_path.rglob("*")), []

    def run(*arguments, fails=False):
        done = command(*arguments, env=env, fails=fails)
        told.append(done.stdout + done.stderr)
        assert fails or all(line.startswith("Note: ") for line in done.stderr.splitlines())  # a quiet console

    sweep = ["train", "-m", "logger=wandb", "shots=2", "trainer.max_epochs=1", "trainer.limit_train_batches=2"]
    for task, data in (("classes", files.classes), ("spans", files.spans)):
        models = [name for name, preset in presets("model").items() if task in preset["tasks"]]
        on_bert = [name for name in models if presets("model")[name]["tasks"][task]["plm"] != "bilstm"]
        keys = [*sweep, *data, f"data.unlabelled={data[1].partition('=')[2]}", f"hydra.sweep.dir={task}"]
        run(*keys, f"model={','.join(on_bert)}", plm, f"map={task == 'spans'}")
        if others := sorted(set(models) - set(on_bert)):
            run(*keys, f"model={','.join(others)}")
    assert {record["model"] for record in results(".").values()} == presets("model").keys()
    (classifier,), (tagger,) = tmp_path.glob("classes/*model_pt_snn*"), tmp_path.glob("spans/*model_structshot*")
    run("evaluate", f"checkpoint={tagger}", "data.test=test.jsonl", "review=review.html")
    run("predict", f"checkpoint={classifier}", "input=test.csv", "output=labels.csv")
    run("redact", f"checkpoint={tagger}", "input=test.jsonl", "output=clean.jsonl")
    run("report", "spans")
    run("train", "-m", "model=pt_snn", plm, "data=files", "data.train=headless.csv", fails=True)

    written = set(tmp_path.rglob("*")) - given
    holders = {p.name for p in written if holds_marker(bytes(p) + (p.read_bytes() if p.is_file() else b""))}
    assert holders - {"clean.jsonl"} == {"labels.csv", "review.html"}  # a tagger this small may miss the marker
    assert not holds_marker("".join(told).encode())
    assert not [path for path in written if not path.is_symlink() and path.stat().st_mode & 0o077]
