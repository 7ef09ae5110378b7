"""From a checkpoint to the right kind of encoder."""

from fewshot.encoders.base import Encoder
from fewshot.encoders.bilstm import BiLstmEncoder
from fewshot.encoders.cache import VectorCache
from fewshot.encoders.checkpoint import BILSTM, Checkpoint
from fewshot.encoders.hardware import Hardware
from fewshot.encoders.transformer import TransformerEncoder
from fewshot.storage import read_json


def open_encoder(
    checkpoint: Checkpoint, hardware: Hardware, *, trainable: bool = False, cache: VectorCache | None = None
) -> Encoder:
    """See `Encoder` for the arguments."""
    if checkpoint.name == BILSTM or read_json(checkpoint.folder / "config.json").get("model_type") == BILSTM:
        return BiLstmEncoder(checkpoint, hardware, trainable=trainable)
    return TransformerEncoder(checkpoint, hardware, trainable=trainable, cache=cache)
