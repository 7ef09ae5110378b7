"""Clinical content stays, whatever a model takes it for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from fewshot.deid.categories import OTHER, category_of
from fewshot.deid.overlaps import without
from fewshot.deid.patterns import patterns, plain
from fewshot.documents import Span


class Guards:
    """The clinical content of one note, by the guards of patterns.yaml."""

    def __init__(self, text: str) -> None:
        self._text = text
        plain_text = plain(text)
        self._offsets = {
            guard: {offset for match in guard.find(plain_text) for offset in range(*match)}
            for guard in patterns("guards")
        }

    def yielded(self, annotated: Set[str]) -> set[int]:
        """The characters that would stay, had the user not taught her tagger these categories."""
        return {offset for guard, offsets in self._offsets.items() if guard.unless in annotated for offset in offsets}

    def apply(self, finds: Iterable[Span], annotated: Set[str] = frozenset()) -> Iterator[Span]:
        """The finds without clinical content.

        Args:
            annotated: For a user's tagger, the categories that she taught it. A type that is no identifier, such as
                DRUG, is hers to hide, and so are young ages if she marked ages.
        """
        guarded: dict[str | None, set[int]] = defaultdict(set)
        for guard, offsets in self._offsets.items():
            if guard.unless not in annotated:
                guarded[guard.clears] |= offsets
        for find in finds:
            if OTHER in annotated and category_of(find.label) == OTHER:
                yield from without(self._text, find, frozenset())
                continue
            for part in without(self._text, find, guarded["part"], guarded["edges"]):
                if any(without(self._text, part, guarded["whole"], guarded["edges"])):
                    yield part
