"""Each chunk's answers go to a file in a hidden folder beside the output, which is assembled once all are there.

So a killed run resumes, and jobs share a run, by one rule: answer those of your chunks that have no file yet.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any, Generic, TypeVar

from fewshot.config.commands import InferenceConfig
from fewshot.context import JobContext
from fewshot.documents import Document
from fewshot.errors import FewshotError
from fewshot.inference.chunks import ChunkedInput
from fewshot.inference.predictors import Loader
from fewshot.locks import locked
from fewshot.overwriting import Output
from fewshot.progress import progress
from fewshot.storage import digest, read_json, remove_abandoned_drafts, write_text

AnswerChunk = Callable[[Any, list[Document]], list[Any]]  # from what was loaded, a JSON value for each document
AnyLoader = TypeVar("AnyLoader", bound=Loader)
_PLACES = {"checkpoint", "input", "output", "shards", "shard", "device"}  # keys that change no answer


class ResumableRun(Generic[AnyLoader]):
    """One job's part in a run of `predict` or `redact`.

    Args:
        outputs: All that the run writes. The first is the one that `output=` names. `check_places` has passed them.
        predictor: What answers the notes.

    Attributes:
        input: The notes.
        work_folder: Where the chunks' answers wait.
        answer_files: The file of each chunk's answers, by the chunk's name.
    """

    def __init__(
        self, config: InferenceConfig, outputs: Sequence[Output], context: JobContext, predictor: AnyLoader
    ) -> None:
        self.config = config
        self.outputs = outputs
        self.context = context
        self.output_path = outputs[0].path
        self.predictor = predictor
        self.input = ChunkedInput(config)
        context.console.inform(self.input.summary)
        self.work_folder = self.output_path.with_name(f".{self.output_path.name}.unfinished")

        settings = config.model_dump(exclude=_PLACES)
        run_digest = digest([outputs[0].writer, version("clinical-fewshot"), settings, self.predictor.checksum()])
        self.answer_files = {name: self.work_folder / f"{run_digest}-{name}.json" for name in self.input.sizes}
        self._job_digest = digest([settings, config.checkpoint, config.input])  # the same for all its shards
        # Tells a shard that starts late, after a resume, that the others have already finished its work.
        marker_name = f"finished-{digest(str(self.output_path))}"
        self._finished_marker = context.sweep / marker_name if context.sweep else None

    def complete(self, answer_chunk: AnswerChunk, assemble: Callable[[], str]) -> None:
        """Answer this shard's chunks. If no others are left, `assemble` writes the outputs, and says what they hold."""
        shard = self.config.shard or 0
        shard_chunks = list(self.answer_files)[shard :: self.config.shards]
        if not shard_chunks:
            print(f"Shard {shard} has nothing to do, since the input is small.")
            return
        with self.taking_turn():
            if self._finished_by_other_shards():
                return
            self.check_outputs()
            waiting = {name for name in shard_chunks if not self.answer_files[name].exists()}
        if len(waiting) < len(shard_chunks):
            print(f"Resuming: {len(shard_chunks) - len(waiting)} of {len(shard_chunks)} chunks were already done.")
        if waiting:
            self._answer(waiting, answer_chunk)

        with self.taking_turn():
            if self._finished_by_other_shards():
                return
            chunks_left = sum(not path.exists() for path in self.answer_files.values())
            if self.config.shards > 1 and chunks_left:
                print(f"Shard {shard} is done. The output waits for other shards; chunks left: {chunks_left}.")
                return
            self.check_outputs()  # so that none is replaced if another cannot be
            written = assemble()
            if self._finished_marker:
                write_text(self._finished_marker, f"{self._job_digest} {self._output_stamp()}")
            for path in self.work_folder.glob("*.json"):
                path.unlink()
        print(f"Wrote {written} to {self.output_path}")

    def check_outputs(self) -> None:
        """Refuse to go on if any output may not be replaced."""
        for output in self.outputs:
            output.check()

    def results(self) -> Iterator[tuple[Document, Any]]:
        """Each document with its answer, in order."""
        unread = dict(self.answer_files)
        with progress(None, "Writing", "note", self.input.count) as bar:
            for name, documents in self.input.chunks():
                if name not in unread:
                    raise self._input_changed()
                path = unread.pop(name)
                if not path.exists():
                    raise FewshotError(f"Another run has written {self.output_path}; give each run its own output.")
                yield from zip(documents, read_json(path), strict=True)
                bar.update(len(documents))
        if unread:
            raise self._input_changed()

    @contextmanager
    def taking_turn(self) -> Iterator[None]:
        """Keep the other shards out of the work folder, which lasts only as long as it holds answers."""
        try:
            with locked(self.work_folder / "lock"):
                self.work_folder.chmod(0o700)  # the lock may have made it anew
                remove_abandoned_drafts(self.work_folder)
                yield
        finally:
            with suppress(OSError):  # it holds answers, or another shard's lock
                self.work_folder.rmdir()

    def _answer(self, waiting: set[str], answer_chunk: AnswerChunk) -> None:
        # Imported only now, so that a mistake is refused without the wait for torch.
        from fewshot.encoders.devices import job_hardware

        note_count = sum(self.input.sizes[name] for name in waiting)
        with job_hardware(self.config.precision, self.context.sweep, device=self.config.device) as hardware:
            model = self.predictor.load(hardware)
            with progress(None, "Notes", "note", note_count) as bar:
                for name, documents in self.input.chunks():
                    if name not in self.answer_files:
                        raise self._input_changed()
                    if name not in waiting:
                        continue
                    answers = json.dumps(answer_chunk(model, documents))
                    with self.taking_turn():
                        write_text(self.answer_files[name], answers)
                    bar.update(len(documents))

    def _finished_by_other_shards(self) -> bool:
        if not (self._finished_marker and self._finished_marker.exists() and self.output_path.exists()):
            return False
        job_digest, _, stamp = self._finished_marker.read_text().partition(" ")
        if job_digest != self._job_digest:
            raise FewshotError(
                f"Another job of this sweep has written {self.output_path}; give each job its own output."
            )
        return stamp == self._output_stamp()

    def _output_stamp(self) -> str:
        file_names = [path.name for path in self.answer_files.values()]
        return digest([file_names, self.output_path.stat().st_mtime_ns])

    def _input_changed(self) -> FewshotError:
        return FewshotError(f"{self.input.path} changed while it was being read; run the command again.")
