"""The rule on overwriting, and what a kill or a full disk leaves behind."""

import resource
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from fewshot.console import explain
from fewshot.errors import FewshotError
from fewshot.overwriting import Output
from fewshot.storage import atomic, scratch_folder, write_text


def write(output, text="Seen by [NAME]."):
    with output.replacing() as draft:
        (draft / "ward").mkdir(parents=True)
        (draft / "ward/Quill.txt").write_text(text)
        (draft / "other.txt").write_text("Cough.")


@pytest.fixture(params=[False, True], ids=["beside", "inside"])
def output(request, tmp_path):
    written = Output(tmp_path / "study/clean", "redact", receipt_inside=request.param)
    write(written)
    return written


EDITS = {
    "changed": lambda folder: (folder / "ward/Quill.txt").write_text("Seen by [NAMF]."),
    "added": lambda folder: (folder / "ward/.remarks").write_text("Checked."),
    "removed": lambda folder: (folder / "other.txt").unlink(),
    "renamed": lambda folder: (folder / "other.txt").rename(folder / "done.txt"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_never_replaced(output, edit):
    EDITS[edit](output.path)
    with pytest.raises(FewshotError, match="was changed"):
        write(output)


def test_nor_is_an_edit_that_is_made_during_the_work(output):
    def write_slowly():
        with output.replacing() as draft:
            draft.mkdir()
            EDITS["changed"](output.path)

    with pytest.raises(FewshotError, match="was changed"):
        write_slowly()
    assert (output.path / "ward/Quill.txt").read_text() == "Seen by [NAMF]."


def test_litter_is_no_edit(output):
    for name in (".DS_Store", "ward/Thumbs.db", "._other.txt"):
        (output.path / name).write_text("litter")
    assert output.is_replaceable()


def test_a_copy_of_the_parent_folder_is_still_ours(output, tmp_path):
    copy = shutil.copytree(tmp_path / "study", tmp_path / "copy", copy_function=shutil.copyfile)
    assert Output(copy / "clean", "redact", output.receipt_inside).is_replaceable()


def test_the_receipt_names_no_file(output):
    assert "Quill" not in output.receipt.read_text()


@pytest.mark.parametrize("content", ["", "[]", '{"writer": "redact"}'])
def test_a_damaged_receipt_vouches_for_nothing(output, content):
    output.receipt.write_text(content)
    assert not output.is_replaceable()


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir])
def test_an_empty_file_or_folder_is_filled(tmp_path, make):
    make(tmp_path / "clean")
    write(Output(tmp_path / "clean", "redact"))
    assert (tmp_path / "clean/other.txt").exists()


KILLED_AFTER_A_RENAME = """
import os, pathlib, sys
from fewshot.overwriting import Output
renames, replace = [], pathlib.Path.replace
def dying(draft, target):
    renames.append(replace(draft, target))
    if len(renames) == int(sys.argv[2]):
        os.kill(os.getpid(), 9)
pathlib.Path.replace = dying
with Output(pathlib.Path(sys.argv[1]), "review").replacing() as draft:
    draft.write_text("Quill")
"""


@pytest.mark.parametrize("renames", [1, 2])
def test_after_a_kill_the_next_run_replaces_the_output_and_removes_the_drafts(tmp_path, renames):
    page = Output(tmp_path / "review.html", "review")
    with page.replacing() as draft:
        draft.write_text("first")
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_A_RENAME, page.path, str(renames)])
    assert killed.returncode == -signal.SIGKILL
    assert list(tmp_path.glob(".unfinished-*"))
    with page.replacing() as draft:
        draft.write_text("last")
    assert set(tmp_path.iterdir()) == {page.path, page.receipt}


def test_a_live_runs_drafts_are_left_alone(tmp_path):
    other_run = "import pathlib, fewshot.storage; fewshot.storage.write_text(pathlib.Path('other.txt'), 'Pain.')"
    with scratch_folder(tmp_path) as scratch:
        (scratch / "vectors").touch()
        subprocess.run([sys.executable, "-c", other_run], cwd=tmp_path, check=True)
        write_text(tmp_path / "mine.txt", "Cough.")
        assert (scratch / "vectors").exists()


@contextmanager
def files_of_at_most(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def writers(tiny_bert):
    import torch
    from matplotlib.figure import Figure
    from safetensors.torch import save_file
    from transformers import AutoModel, AutoTokenizer

    from fewshot.training.trainer import _AtomicCheckpointIO

    def drafted(save):
        def write_to(path):
            with atomic(path) as draft:
                save(draft)

        return write_to

    tensors = {"weight": torch.ones(100_000)}
    return {
        "text": lambda path: write_text(path, "x" * 10_000),
        "checkpoint": lambda path: _AtomicCheckpointIO().save_checkpoint(tensors, path),
        "safetensors": drafted(lambda draft: save_file(tensors, draft)),
        "network": drafted(AutoModel.from_pretrained(tiny_bert).save_pretrained),
        "tokenizer": drafted(AutoTokenizer.from_pretrained(tiny_bert).save_pretrained),
        "plot": drafted(lambda draft: Figure((30, 30)).savefig(draft, format="png")),
    }


@pytest.mark.parametrize("writer", ["text", "checkpoint", "safetensors", "network", "tokenizer", "plot"])
def test_a_full_disk_gives_the_cause_and_the_remedy_and_keeps_the_old_file(writers, tmp_path, capsys, writer):
    write_text(tmp_path / "target", "old")
    with pytest.raises(FewshotError, match=r"no room for .*target .* Free some space"), files_of_at_most(4000):
        writers[writer](tmp_path / "target")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"target": "old"}


def test_so_does_a_write_of_another_librarys_own(tmp_path, capsys):
    with pytest.raises(OSError, match="too large") as caught, files_of_at_most(10):
        (tmp_path / "multirun.yaml").write_text("x" * 100)
    assert "Free some space" in explain(caught.value)
