"""What may be written where. Every check is made before any work is done."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from fewshot.errors import FewshotError
from fewshot.reporting.review import review_output

FOLDER = "a folder"


def output_of(config: dict[str, Any], suffixes: Iterable[str]) -> tuple[Path, str]:
    """The output's real path, and its format: one of `suffixes`, or FOLDER."""
    name = str(config["output"])
    path = Path(name).expanduser()
    kind = FOLDER if name.endswith(("/", "\\")) or path.is_dir() or not path.suffix else path.suffix.lower()
    if not name or kind not in (*suffixes, FOLDER):
        raise FewshotError(
            f"The output {name!r} has no known format; end it in {', '.join(suffixes)}, or / (a folder)."
        )
    return path.resolve(), kind


def check_targets(config: dict[str, Any], output: Path, *others: Path) -> None:
    """Nothing that is written may be, hold or lie in something that is read; nor may the rest lie in the output."""
    targets = [output, *others, *([review_output(config["review"]).path] if config["review"] else [])]
    for key in ("input", "checkpoint"):
        for source in _with_links(Path(str(config[key])).expanduser(), set()) if config[key] else ():
            for target in targets:
                # Files may go beside model/ in a job's folder.
                beside = key == "checkpoint" and (source / "model").is_dir() and not _within(target, source / "model")
                if (_within(target, source) and not beside) or _within(source, target):
                    raise FewshotError(f"Writing {target} would change the {key}; choose a place outside it.")
    for target in targets[1:]:
        if _within(target, output):
            raise FewshotError(f"{target} identifies patients, so it cannot lie in the output; choose another place.")


def check_replaceable(output: Path, kind: str, is_ours: Callable[[Path], bool]) -> None:
    """Only what is empty, or what the same command wrote earlier, is ever replaced."""
    if kind == FOLDER and output.is_dir():
        if any(output.iterdir()) and not is_ours(output):
            raise FewshotError(f"{output} already holds files; choose a new or empty folder.")
    elif output.exists() and (
        kind == FOLDER or not output.is_file() or (output.stat().st_size and not is_ours(output))
    ):
        raise FewshotError(f"{output} already exists, and would be lost; remove it, or choose another output.")


def _within(path: Path, other: Path) -> bool:
    """Whether `path` is `other` or lies in it, whatever links or letter case they go by."""
    places = [path.resolve(), *path.resolve().parents]
    if not other.exists():
        return other.resolve() in places
    return any(place.exists() and place.samefile(other) for place in places)


def _with_links(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The path, and wherever the links in it lead, since readers follow them."""
    if (real := path.resolve()) not in seen:
        seen.add(real)
        yield real
        for link in filter(Path.is_symlink, real.rglob("*")):
            yield from _with_links(link, seen)
