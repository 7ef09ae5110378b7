"""A frozen encoder's vectors are kept in memory and, on request, in a folder that a sweep's workers share.

Keys are fingerprints, so no text is held. Nothing here imports torch until a folder is used.
"""

import threading
import uuid
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock
from safetensors import SafetensorError, safe_open

from fewshot.storage import atomic, digest

if TYPE_CHECKING:
    from torch import Tensor

Vectors = dict[str, "Tensor"]  # by key
Encode = Callable[[list[Any]], Sequence["Tensor"]]


class MemoryStore:
    """Up to `max_bytes` of vectors; the least recently used leave first. Safe under threads."""

    def __init__(self, max_bytes: int = 1 << 30) -> None:
        self.max_bytes = max_bytes
        self._vectors: OrderedDict[str, Tensor] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, keys: Collection[str]) -> Vectors:
        """Those of `keys` that are here."""
        with self._lock:
            return {key: self._vectors[key] for key in keys if key in self._vectors}

    def put(self, vectors: Vectors) -> None:
        """Keep `vectors` as the most recently used."""
        with self._lock:
            for key, vector in vectors.items():
                if self._vectors.pop(key, None) is None:
                    self._bytes += vector.nbytes
                self._vectors[key] = vector
            while self._bytes > self.max_bytes:
                _, evicted = self._vectors.popitem(last=False)
                self._bytes -= evicted.nbytes

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled copy starts empty: the vectors are patient data, and may be of another model's texts.
        return MemoryStore, (self.max_bytes,)


class FolderStore:
    """One encoder's vectors, in safetensors files that are never changed. Hold `lock()` to use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._indexed: set[Path] = set()
        self._file_of: dict[str, Path] = {}

    def lock(self) -> FileLock:
        """Keeps out other threads and other processes."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.folder / "lock", mode=0o600)

    def get(self, keys: Collection[str]) -> Vectors:
        """Those of `keys` that are here. A damaged or deleted file holds none, so its texts are encoded again."""
        self._index_new_files()
        keys_by_file = defaultdict(list)
        for key in self._file_of.keys() & keys:
            keys_by_file[self._file_of[key]].append(key)
        found: Vectors = {}
        for path, stored_keys in keys_by_file.items():
            try:
                with safe_open(path, "pt") as file:
                    found |= {key: file.get_tensor(key) for key in stored_keys}
            except (SafetensorError, FileNotFoundError):
                continue
        return found

    def put(self, vectors: Vectors) -> None:
        """Add one file."""
        from safetensors.torch import save

        with atomic(self.folder / f"{uuid.uuid4().hex}.safetensors") as draft:
            draft.write_bytes(save(vectors))

    def _index_new_files(self) -> None:
        for path in set(self.folder.glob("*.safetensors")) - self._indexed:
            self._indexed.add(path)
            try:
                with safe_open(path, "pt") as file:
                    self._file_of |= dict.fromkeys(file.keys(), path)
            except SafetensorError:
                continue


class VectorCache:
    """Encodes each distinct item once. Safe under threads; several caches may share a `memory` or a `folder`."""

    def __init__(self, memory: MemoryStore | None = None, folder: Path | None = None) -> None:
        self.memory = memory or MemoryStore()
        self.folder = folder
        self._stores: dict[str, FolderStore] = {}

    def vectors(self, encoder_id: Any, items: Sequence[Any], encode: Encode) -> list["Tensor"]:
        """The vectors of `items`. `encoder_id` is any JSON value that names all else on which they depend."""
        namespace = digest(encoder_id)
        keys = [digest([namespace, item]) for item in items]
        found = self.memory.get(keys)
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in found}
        if missing and self.folder:
            store = self._stores.setdefault(namespace, FolderStore(self.folder / namespace))
            found |= _read_or_encode(store, missing, encode)
        elif missing:
            found |= _encode(missing, encode)
        self.memory.put(found)
        return [found[key] for key in keys]


def _read_or_encode(store: FolderStore, items: dict[str, Any], encode: Encode) -> Vectors:
    with store.lock():  # a worker waits for another's vectors rather than make them again
        found = store.get(items)
        missing = {key: item for key, item in items.items() if key not in found}
        if missing:
            encoded = _encode(missing, encode)
            store.put(encoded)
            found |= encoded
    return found


def _encode(items: dict[str, Any], encode: Encode) -> Vectors:
    vectors = encode(list(items.values()))
    # Copies, so that one kept vector does not hold its whole batch in memory.
    return {key: vector.clone() for key, vector in zip(items, vectors, strict=True)}
