import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from fewshot.encoders.devices import free_slot


@pytest.mark.parametrize(("model", "task"), [("pt_snn", "classes"), ("structshot", "spans")])
def test_evaluating_a_saved_model_gives_its_jobs_score(model, task, here, files, plm, results):
    data = getattr(files, task)
    here("train", f"model={model}", plm, *data, "hydra.run.dir=out/trained")
    told = here("evaluate", "checkpoint=out/trained/model", data[-1], "hydra.run.dir=out/again").stdout
    trained, again = (results("out")[name] for name in ("trained", "again"))
    assert 0 < trained["metrics"]["f1"] == again["metrics"]["f1"]
    assert trained.keys() & again.keys() >= {"format", "model", "plm", "data", "shots", "seed", "metrics"}
    assert ("identifiers survive" in told) == ("redaction" in again["metrics"]) == (task == "spans")
    refusal = here("evaluate", "checkpoint=out/trained", data[-1], "hydra.run.dir=out/trained", fails=True).stderr
    assert "would be lost" in refusal


def test_evaluations_of_different_settings_are_not_seeds(here, files, plm, tmp_path):
    for aggregate in ("mean", "max"):
        here("train", "model=pt_snn", f"model.aggregate={aggregate}", plm, *files.classes, f"hydra.run.dir={aggregate}")
    here("evaluate", "-m", "checkpoint=mean,max", files.classes[-1], "hydra.sweep.dir=s")
    here("report", "s")
    table = (tmp_path / "s/report/summary.csv").read_text(encoding="utf-8")
    assert "model.aggregate=mean" in table
    assert "model.aggregate=max" in table
    assert "±" not in table


@pytest.mark.parametrize("key", ["protocol.split=rest", "protocol.episodes=2"])
def test_an_evaluation_claims_no_protocol_that_draws_supports(key, here, files, plm):
    here("train", "model=nnshot", plm, *files.spans, "hydra.run.dir=run")
    assert "fewshot train" in here("evaluate", "checkpoint=run", files.spans[-1], key, fails=True).stderr


def test_without_a_test_set_patients_are_held_out_in_turn(here, plm, phenotypes, tmp_path, results, monkeypatch):
    from fewshot.experiments.training_job import TrainingJob

    rows = [{"text": d.text, "label": n % 2, "group": f"p{n // 4}"} for n, d in enumerate(phenotypes.train[:24])]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    fitted, fit = [], TrainingJob._fit
    monkeypatch.setattr(TrainingJob, "_fit", lambda job, one, *others: fitted.append(one) or fit(job, one, *others))
    told = here("train", "model=pt_snn", plm, "data=files", "data.train=rows.jsonl", "hydra.run.dir=run").stdout
    kept, *folds = fitted
    assert len(kept.support) == 24
    assert len(folds) == 6
    assert "cross-validated" in told
    assert all({d.group for d in fold.support}.isdisjoint(d.group for d in fold.test) for fold in folds)
    assert results("run")["run"]["evaluation"] == "cross-validation"
    assert len((tmp_path / "run/predictions.jsonl").read_text().splitlines()) == 24


def test_a_presets_casing_and_prefix_do_not_outlive_its_name(here, files, plm, results):
    job = ["train", "model=pt_snn", "plm=e5_small", plm, *files.classes]
    here(*job, "hydra.run.dir=out/own")
    here(*job, "plm.prefix='query: '", "plm.cased=false", "hydra.run.dir=out/typed")
    found = {name: (r["choices"]["plm.prefix"], r["choices"]["plm.cased"]) for name, r in results("out").items()}
    assert found == {"own": ("", None), "typed": ("query: ", False)}


def test_a_source_corpus_is_a_target_only_for_types_that_it_hid(here, files, plm):
    source = ["train", "model=source_bert", "model.epochs=1", plm, *files.spans]
    target = ["train", "model=nnshot", "shots=1", *files.spans]
    here(*source, "hydra.run.dir=all")
    here(*source, "hydra.run.dir=others", "protocol.new_types=DATE")
    here(*target, "plm.name=others/model", "protocol.new_types=DATE")
    for refused in (
        [*target, "plm.name=all/model"],
        [*target, "plm.name=all/model", "protocol.new_types=DATE"],
        [*target, "plm.name=others/model"],
    ):
        assert "source corpus is also the target" in here(*refused, fails=True).stderr


def test_nor_is_it_a_target_word_by_word(here, plm):
    notes = ["train", "data=sample_notes", "protocol.max_test=1", "trainer.max_steps=1"]
    here(*notes, "model=source_bert", "model.dev_sentences=2", plm, "hydra.run.dir=source")
    told = here(*notes, "model=pt_snn", "plm.name=source/model", "protocol.unit=word", fails=True).stderr
    assert "source corpus is also the target" in told


def test_one_job_of_a_sweep_never_replaces_anothers_output(here, files, plm, tmp_path):
    here("train", "-m", "model=pt_snn", plm, *files.classes, "shots=1,2", "hydra.sweep.dir=s")
    first, second = sorted(tmp_path.glob("s/data_*"))
    here("predict", f"checkpoint={first}", "input=test.csv", "output=first.csv")
    told = here("predict", "-m", f"checkpoint={first},{second}", "input=test.csv", "output=both.csv", fails=True).stderr
    assert "give each job its own output" in told
    assert (tmp_path / "both.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()


def test_workers_at_the_same_time_hold_different_slots(tmp_path):
    together = Barrier(3, timeout=20)

    def work(_):
        with free_slot(tmp_path, 3) as slot:
            return together.wait() >= 0 and slot

    with ThreadPoolExecutor(6) as pool:  # the second three must wait for the first
        assert sorted(pool.map(work, range(6))) == [0, 0, 1, 1, 2, 2]


def test_cross_validating_a_tagger_encodes_once_what_does_not_fit_in_memory(here, files, plm, monkeypatch, tmp_path):
    from fewshot.encoders.cache import MemoryStore
    from fewshot.encoders.transformer import TransformerEncoder

    encoded, encode = [], TransformerEncoder._encode_words
    monkeypatch.setattr("fewshot.cli.invocation.MemoryStore", lambda: MemoryStore(max_bytes=10_000))
    monkeypatch.setattr(
        TransformerEncoder,
        "_encode_words",
        lambda self, new, how: encoded.extend(new) or encode(self, new, how),
    )
    here("train", plm, *files.spans[:2], "hydra.run.dir=run")
    assert len(encoded) == len(set(encoded)) > 20
    assert not list(tmp_path.glob("run/.*/**/*.safetensors"))
