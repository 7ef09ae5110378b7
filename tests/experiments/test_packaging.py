"""The build fetches hatchling, so these need a package index."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from fewshot.config.presets import CONF

SHIPPED = ("fewshot", "conf", "pyproject.toml", "README.md", "LICENSE", "train.py", "evaluate.py")
# The editable install would answer too, so the command first says which copy it is.
COMMAND = """
import runpy, sys, fewshot.config.presets as presets
print(presets.CONF)
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def run(*line, **keys):
    done = subprocess.run(list(map(str, line)), capture_output=True, text=True, **keys)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def project(tmp_path):
    """A copy of the checkout, in which a job has been run and nothing tells git to ignore it."""
    (folder := tmp_path / "project").mkdir()
    for path in (CONF.parent / name for name in SHIPPED):
        if path.is_dir():
            shutil.copytree(path, folder / path.name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(path, folder)
    (folder / "outputs").mkdir()
    (folder / "outputs/result.json").write_text("{}")
    return folder


def train_with(requirement, folder, plm):
    site = folder / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", site, requirement)
    job = [site / "bin/fewshot", "train", "model=pt_snn", plm, "shots=1", "hydra.run.dir=run"]
    done = run(sys.executable, "-c", COMMAND, *job, cwd=folder, env=os.environ | {"PYTHONPATH": str(site)})
    assert done.stdout.splitlines()[0] == str(site.resolve() / "fewshot/conf")
    assert done.stderr == ""
    assert (folder / "run/result.json").is_file()


def test_a_wheel_built_from_the_sdist_trains(project, tmp_path, plm):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, project)
    (wheel,), (sdist,) = tmp_path.glob("*.whl"), tmp_path.glob("*.tar.gz")
    with zipfile.ZipFile(wheel) as wheel_file, tarfile.open(sdist) as sdist_file:
        names, sources = wheel_file.namelist(), sdist_file.getnames()
    samples = {"fewshot/data/samples/phenotypes.csv", "fewshot/data/samples/notes/note-01.xml"}
    assert {f"fewshot/{path.relative_to(project)}" for path in project.glob("conf/**/*.yaml")} | samples <= set(names)
    assert {"fewshot/text/cues.yaml", "fewshot/text/sections.yaml"} <= set(names)
    adapters = {path.relative_to(project).as_posix() for path in project.glob("fewshot/encoders/adapters/*/*")}
    assert len(adapters & set(names)) == 10
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"fewshot"}
    assert not [name for name in sources if "/outputs/" in name]
    train_with(wheel, tmp_path, plm)


@pytest.mark.slow
def test_an_install_from_git_trains(project, tmp_path, plm):
    for step in (["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-m", "a"]):
        run("git", *step, cwd=project)
    train_with(f"git+{project.as_uri()}", tmp_path, plm)
