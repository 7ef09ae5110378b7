import json
import socket


def test_a_job_is_one_private_offline_run(here, files, plm, tmp_path, results, wandb_home, wandb_records, ages):
    import wandb

    rows = (tmp_path / "train.csv").read_text().splitlines()
    labels = {row.rpartition(",")[2] for row in rows[1:]} - {"none"}
    sweep = ["train", "-m", "model=soe_snn", "model.hidden=8", plm, *files.classes, "trainer.max_epochs=3"]
    here(*sweep, "hydra.sweep.dir=silent")
    assert not list(tmp_path.rglob("*wandb*"))
    sweep += ["seed=0,1", "shots=1,2", "logger=wandb"]
    try:
        assert here(*sweep, "hydra.sweep.dir=s").stderr == ""
        before, _ = ages("s"), (tmp_path / "s").rename("moved")
        here(*sweep, "hydra.sweep.dir=moved")
    finally:
        wandb.teardown()
    assert ages("moved") == before
    groups = {}
    for name, result in results("moved").items():
        (log,) = (tmp_path / "moved" / name).glob("wandb/offline-run-*/*.wandb")
        records = wandb_records(log)
        run = next(record.run for record in records if record.HasField("run"))
        groups.setdefault(run.run_group, []).append((result["shots"], result["seed"]))
        history = [(i.key or ".".join(i.nested_key), json.loads(i.value_json)) for r in records for i in r.history.item]
        assert sum(key == "loss_epoch" for key, _ in history) == 3
        assert dict(history)["f1"] == result["metrics"]["f1"]
        assert run.host != socket.gethostname()
        assert any(r.HasField("exit") and not r.exit.exit_code for r in records)
        sent = "".join(map(str, records))
        for private in (*labels, str(tmp_path.parent), "tiny-bert", "train.csv", name, "site-packages"):
            assert private not in sent
    assert sorted(map(sorted, groups.values())) == [[(1, 0), (1, 1)], [(2, 0), (2, 1)]]
