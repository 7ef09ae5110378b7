"""Public corpora come once from a pinned address, and are checked each time that they are read."""

import hashlib
import os
import shutil
import tarfile
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.parse import quote
from urllib.request import urlopen

from filelock import FileLock

from fewshot.errors import FewshotError
from fewshot.progress import progress
from fewshot.storage import atomic, digest, file_sha256

_TIMEOUT = 30  # seconds of silence


def local_folder(corpus: str) -> Path | None:
    """The corpus's folder under FEWSHOT_DATA, if that is set."""
    root = os.environ.get("FEWSHOT_DATA")
    return Path(root, corpus).expanduser() if root else None


def fetch(corpus: str, url: str, sha256: Mapping[str, str]) -> Path:
    """The folder that holds the files in `sha256`. `url` is their base address, or a .tar.gz that holds them."""
    folder = local_folder(corpus)
    if folder:
        _verify(folder, sha256, folder, f"copy it unchanged from {url}, or unset FEWSHOT_DATA to download it")
        return folder
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "clinical-fewshot")
    folder = cache / f"{corpus}-{digest([url, dict(sha256)])}"
    if not folder.is_dir():
        remedy = f"try again, or copy the files to DIR/{corpus}/ and set FEWSHOT_DATA=DIR"
        try:
            _download_once(folder, url, sha256, remedy)
        except (OSError, EOFError, HTTPException, tarfile.TarError) as error:
            raise FewshotError(f"Could not download {corpus} from {url} ({error}); {remedy}.") from None
    _verify(folder, sha256, folder, f"delete {folder} to download it again")
    return folder


def checksum(folder: Path, pattern: str) -> str | None:
    """A file's SHA-256. For a pattern with a `*`, that of the listing which `sha256sum PATTERN` prints."""
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.glob(pattern) if path.name[0] != ".")
    sums = [file_sha256(folder / path) for path in paths]
    if not sums:
        return None
    listing = "".join(f"{found}  {path}\n" for found, path in zip(sums, paths, strict=True))
    return hashlib.sha256(listing.encode()).hexdigest() if "*" in pattern else sums[0]


def _verify(folder: Path, sha256: Mapping[str, str], shown_as: Path | str, remedy: str) -> None:
    for pattern, expected in sha256.items():
        found = checksum(folder, pattern)
        if found != expected:
            fault = "is missing" if found is None else "does not match its checksum"
            raise FewshotError(f"{pattern} in {shown_as} {fault}; {remedy}.")


def _download_once(folder: Path, url: str, sha256: Mapping[str, str], remedy: str) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):  # the jobs of a parallel sweep all ask at once
        if folder.is_dir():
            return
        with atomic(folder) as draft:
            for pattern in sha256:
                (draft / pattern).parent.mkdir(parents=True, exist_ok=True)
            download = _unpack_archive if url.endswith(".tar.gz") else _copy_files
            download(url, list(sha256), draft)
            _verify(draft, sha256, url, remedy)


def _copy_files(url: str, paths: list[str], folder: Path) -> None:
    for path in progress(paths, "Downloading", "file"):
        with urlopen(f"{url.rstrip('/')}/{quote(path)}", timeout=_TIMEOUT) as reply, (folder / path).open("wb") as file:
            shutil.copyfileobj(reply, file)


def _unpack_archive(url: str, patterns: list[str], folder: Path) -> None:
    """Keep only the files that are asked for, less the archive's top folder."""
    wanted = [PurePosixPath(pattern) for pattern in patterns]
    with urlopen(url, timeout=_TIMEOUT) as reply, tarfile.open(fileobj=reply, mode="r|gz") as archive:
        for member in progress(archive, "Downloading", "file"):
            path = PurePosixPath(member.name.partition("/")[2])
            is_wanted = any(path.parent == pattern.parent and path.match(pattern.name) for pattern in wanted)
            content = archive.extractfile(member) if is_wanted and member.isfile() else None
            if content:
                (folder / path).write_bytes(content.read())
