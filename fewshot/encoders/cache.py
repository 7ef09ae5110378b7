"""A frozen encoder's vectors are kept in memory and, for a sweep, in a folder that its workers share."""

import uuid
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from fewshot.storage import atomic, digest

Encode = Callable[[list[Any]], Sequence[Tensor]]
_MEMORY_BYTES = 1 << 30


class VectorCache:
    """Keys are fingerprints, so no text is held. The least recently used vectors leave memory first."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.enabled = True
        self.clear()

    def clear(self) -> None:
        self._memory: OrderedDict[str, Tensor] = OrderedDict()
        self._bytes = 0

    @contextmanager
    def using(self, *, folder: Path | None = None, enabled: bool = True) -> Iterator[None]:
        """What an outer block has set stays: its folder, unless another is named, and a memory that it turned off."""
        before = self.folder, self.enabled
        self.folder, self.enabled = folder or self.folder, enabled and self.enabled
        try:
            yield
        finally:
            self.folder, self.enabled = before

    def vectors(self, encoder: Any, items: Sequence[Any], encode: Encode) -> list[Tensor]:
        """The vectors of `items`, encoding each distinct one that the encoder, named by any JSON value, has not met."""
        shelf = digest(encoder)
        keys = [digest([shelf, item]) for item in items]
        found = {key: self._memory[key] for key in keys if self.enabled and key in self._memory}
        if missing := {key: item for key, item in zip(keys, items, strict=True) if key not in found}:
            found |= _shared(self.folder / shelf, missing, encode) if self.folder else _encoded(missing, encode)
        if self.enabled:
            self._keep(found)
        return [found[key] for key in keys]

    def _keep(self, vectors: dict[str, Tensor]) -> None:
        for key, vector in vectors.items():
            if self._memory.pop(key, None) is None:
                self._bytes += vector.nbytes
            self._memory[key] = vector
        while self._bytes > _MEMORY_BYTES:
            self._bytes -= self._memory.popitem(last=False)[1].nbytes


def _encoded(items: dict[str, Any], encode: Encode) -> dict[str, Tensor]:
    # Copies, so that one kept vector does not hold its whole batch in memory.
    return {key: vector.clone() for key, vector in zip(items, encode(list(items.values())), strict=True)}


def _shared(shelf: Path, items: dict[str, Any], encode: Encode) -> dict[str, Tensor]:
    shelf.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    shelf.mkdir(mode=0o700, exist_ok=True)
    found: dict[str, Tensor] = {}
    with FileLock(shelf / "lock", mode=0o600):  # a worker waits for another's vectors rather than make them again
        for path in shelf.glob("*.safetensors"):
            with safe_open(path, "pt") as file:
                found |= {key: file.get_tensor(key) for key in items.keys() & file.keys()}
        if missing := {key: item for key, item in items.items() if key not in found}:
            with atomic(shelf / f"{uuid.uuid4().hex}.safetensors") as draft:
                save_file(fresh := _encoded(missing, encode), draft)
            found |= fresh
    return found


CACHE = VectorCache()
