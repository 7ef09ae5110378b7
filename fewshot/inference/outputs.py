"""Where `predict` and `redact` may write. Every check is made before any work is done."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fewshot.config.commands import InferenceConfig
from fewshot.errors import FewshotError
from fewshot.overwriting import Output
from fewshot.reporting.review import review_output

FOLDER = "a folder"  # the format of an output that has no suffix


def output_path_and_format(name: str, suffixes: Sequence[str]) -> tuple[Path, str]:
    """The output's real path, and its format: one of `suffixes`, or FOLDER."""
    path = Path(name).expanduser()
    is_folder = name.endswith(("/", "\\")) or path.is_dir() or not path.suffix
    output_format = FOLDER if is_folder else path.suffix.lower()
    if not name or output_format not in (*suffixes, FOLDER):
        choices = ", ".join(suffixes)
        raise FewshotError(f"The output {name!r} has no known format; end it in {choices}, or / (a folder).")
    return path.resolve(), output_format


def review_outputs(config: InferenceConfig) -> list[Output]:
    """The review page, if one was asked for."""
    return [review_output(config.review)] if config.review else []


def check_places(config: InferenceConfig, outputs: Sequence[Output]) -> None:
    """Nothing that is written may be, hold or lie in something that is read; nor may the rest lie in the first."""
    targets = [output.path for output in outputs]
    for key, name in (("input", config.input), ("checkpoint", config.checkpoint)):
        if name is None:
            continue
        for source in _with_links(Path(name).expanduser(), set()):
            is_job_folder = key == "checkpoint" and (source / "model").is_dir()
            protected = source / "model" if is_job_folder else source  # files may go beside a job's model/
            for target in targets:
                if _within(target, protected) or _within(source, target):
                    raise FewshotError(f"Writing {target} would change the {key}; choose a place outside it.")
    for target in targets[1:]:
        if _within(target, targets[0]):
            raise FewshotError(f"{target} identifies patients, so it cannot lie in the output; choose another place.")


def _within(path: Path, other: Path) -> bool:
    """Whether `path` is `other` or lies in it, whatever links or letter case they go by."""
    ancestors = [path.resolve(), *path.resolve().parents]
    if not other.exists():
        return other.resolve() in ancestors
    return any(ancestor.exists() and ancestor.samefile(other) for ancestor in ancestors)


def _with_links(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The path, and wherever the links in it lead, since readers follow them."""
    real_path = path.resolve()
    if real_path in seen:
        return
    seen.add(real_path)
    yield real_path
    for link in filter(Path.is_symlink, real_path.rglob("*")):
        yield from _with_links(link, seen)
