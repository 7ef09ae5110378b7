"""Each chunk's answers go to a file in a hidden folder beside the output, which is assembled once all are there.

So a killed run resumes, and jobs share a run, by one rule: answer those of your chunks that have no file yet.
"""

import json
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewshot.context import JobContext
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.inference.chunks import Source
from fewshot.inference.locking import locked
from fewshot.models.folder import saved_folder
from fewshot.progress import progress
from fewshot.storage import digest, file_sha256, read_json, write_text

if TYPE_CHECKING:
    from fewshot.models.base import Model

Answer = Callable[["Model", list[Document]], list[Any]]  # a JSON value for each document
_PLACES = ("checkpoint", "input", "output", "shards", "shard", "device")  # keys that change no answer


class Work:
    def __init__(self, command: str, config: dict[str, Any], output: Path, context: JobContext) -> None:
        self.config, self.output, self.context = config, output, context
        self.shard, self.shards = _shard(config["shard"], config["shards"])
        self.checkpoint = saved_folder(Path(str(config["checkpoint"])))
        self.source = Source(config)
        context.console.inform(self.source.summary)
        self.folder = output.with_name(f".{output.name}.unfinished")
        settings = {key: value for key, value in config.items() if key not in _PLACES}
        run = digest([command, version("clinical-fewshot"), settings, _file_digests(self.checkpoint)])
        self.files = {name: self.folder / f"{run}-{name}.json" for name in self.source.sizes}
        self.job = digest([settings, str(self.checkpoint), str(config["input"])])  # the same for all its shards
        # Tells a shard that starts late, after a resume, that the others have already finished its work.
        self.receipt = context.sweep / f"finished-{digest(str(output))}" if context.sweep else None

    def run(self, answer: Answer, check_output: Callable[[], None], assemble: Callable[[], None]) -> None:
        if not (mine := list(self.files)[self.shard :: self.shards]):
            print(f"Shard {self.shard} has nothing to do, since the input is small.")
            return
        with locked(self.folder):
            if self._finished():
                return
            check_output()
            waiting = {name for name in mine if not self.files[name].exists()}
        if len(waiting) < len(mine):
            print(f"Resuming: {len(mine) - len(waiting)} of {len(mine)} chunks were already done.")
        if waiting:
            self._answer(waiting, answer)
        with locked(self.folder):
            if self._finished():
                return
            if self.shards > 1 and (left := sum(not path.exists() for path in self.files.values())):
                print(f"Shard {self.shard} is done. The output waits for other shards; chunks left: {left}.")
                return
            check_output()  # again, since hours may have passed
            assemble()
            if self.receipt:
                write_text(self.receipt, f"{self.job} {self._stamp()}")
            for path in self.folder.glob("*.json"):
                path.unlink()
        print(f"Wrote {self.source.count:,} note{'s' * (self.source.count > 1)} to {self.output}")

    def results(self) -> Iterator[tuple[Document, Any]]:
        """Each document with its answer, in order."""
        unread = dict(self.files)
        with progress(None, "Writing", "note", self.source.count) as bar:
            for name, documents in self.source.chunks():
                if not (path := unread.pop(name, None)):
                    raise self._changed()
                if not path.exists():
                    raise FewshotError(f"Another run has written {self.output}; give each run its own output.")
                yield from zip(documents, read_json(path), strict=True)
                bar.update(len(documents))
        if unread:
            raise self._changed()

    def _answer(self, waiting: set[str], answer: Answer) -> None:
        from fewshot.encoders.devices import job_hardware
        from fewshot.models.saving import load_model

        total = sum(self.source.sizes[name] for name in waiting)
        with job_hardware(self.config["precision"], self.context.sweep, device=self.config["device"]) as hardware:
            model = load_model(self.checkpoint, hardware, config_dirs=self.context.config_dirs)
            with progress(None, "Notes", "note", total) as bar:
                for name, documents in self.source.chunks():
                    if name not in self.files:
                        raise self._changed()
                    if name in waiting:
                        answers = json.dumps(answer(model, documents))
                        with locked(self.folder):
                            write_text(self.files[name], answers)
                        bar.update(len(documents))

    def _finished(self) -> bool:
        if not (self.receipt and self.receipt.exists() and self.output.exists()):
            return False
        job, _, stamp = self.receipt.read_text().partition(" ")
        if job != self.job:
            raise FewshotError(f"Another job of this sweep has written {self.output}; give each job its own output.")
        return stamp == self._stamp()

    def _stamp(self) -> str:
        return digest([[path.name for path in self.files.values()], self.output.stat().st_mtime_ns])

    def _changed(self) -> FewshotError:
        return FewshotError(f"{self.source.path} changed while it was being read; run the command again.")


def _shard(shard: Any, shards: Any) -> tuple[int, int]:
    shard = 0 if shard is None and shards == 1 else shard
    if not (type(shard) is type(shards) is int and 0 <= shard < shards):
        raise FewshotError("shard= must be from 0 to one less than shards=, as in -m shards=4 shard=0,1,2,3.")
    return shard, shards


def _file_digests(folder: Path) -> list[str]:
    return [file_sha256(path) for path in sorted(folder.rglob("*")) if path.is_file()]
