"""StructShot (Yang and Katiyar): NNShot's scores, decoded under the source corpus's transitions."""

from typing import Any

from fewshot.models.base import Lesson
from fewshot.models.crf import Chain
from fewshot.models.tagging.nnshot import NNShot
from fewshot.models.tagging.transitions import CONLL_2003, projected_chain

TAUS = (0.01, 0.005, 0.001)  # the paper's candidates; the first serves when no source stage chose one


class StructShot(NNShot):
    def __init__(self, *, tau: float | None, **shared: Any) -> None:
        super().__init__(**shared)
        self.tau = tau

    def learn(self, lesson: Lesson) -> None:
        super().learn(lesson)
        source = self.encoder.source
        self.facts["transitions"] = source.get("transitions", CONLL_2003)
        self.facts["tau"] = source.get("tau", TAUS[0]) if self.tau is None else self.tau

    def chain(self) -> Chain:
        return projected_chain(self.facts["transitions"], self.tags, self.facts["tau"])
