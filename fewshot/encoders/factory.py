"""From a checkpoint to the right kind of encoder."""

from functools import lru_cache

from fewshot.encoders.base import Encoder
from fewshot.encoders.bilstm import BiLstmEncoder
from fewshot.encoders.checkpoint import BILSTM, Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.transformer import TransformerEncoder
from fewshot.storage import read_json


def open_encoder(checkpoint: Checkpoint, hardware: Hardware, *, tuned: bool) -> Encoder:
    """A model that trains its encoder gets a copy of its own; all others share one."""
    return _new(checkpoint, hardware, tuned=True) if tuned else _shared(checkpoint, hardware)


@lru_cache(maxsize=2)
def _shared(checkpoint: Checkpoint, hardware: Hardware) -> Encoder:
    return _new(checkpoint, hardware, tuned=False)


def _new(checkpoint: Checkpoint, hardware: Hardware, *, tuned: bool) -> Encoder:
    recurrent = checkpoint.name == BILSTM or read_json(checkpoint.folder / "config.json").get("model_type") == BILSTM
    return (BiLstmEncoder if recurrent else TransformerEncoder)(checkpoint, hardware, tuned=tuned)
