"""How sequences pass through a network: in which batches, and on how many threads."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from fewshot.encoders.hardware import Hardware

Batch = list[int]  # positions of sequences
Forward = Callable[[Batch], Tensor]

# The padding, in tokens, that costs about as much as one more forward pass.
_GPU_PADDING, _CPU_PADDING, _CPU_TRAINING_PADDING = 8192, 32, 160
_GPU_TOKENS, _CPU_TOKENS = 32_768, 1024  # in a batch; a CPU is quickest when the activations stay in its cache
_TOKENS_IN_MEMORY = 6000  # about 4 GB of BERT-base's activations


def length_batches(lengths: Sequence[int], max_padding: int, max_tokens: float = math.inf) -> Iterator[Batch]:
    """Sequences of like length, longest first. A single sequence may exceed `max_tokens`."""
    batch: Batch = []
    padding = 0
    for position in sorted(range(len(lengths)), key=lambda position: -lengths[position]):
        width = lengths[batch[0] if batch else position]
        padding += width - lengths[position]
        if batch and (padding > max_padding or width * (len(batch) + 1) > max_tokens):
            yield batch
            batch, padding = [], 0
        batch.append(position)
    if batch:
        yield batch


def run_frozen(forward: Forward, lengths: Sequence[int], hardware: Hardware) -> Iterator[tuple[Batch, Tensor]]:
    """Each batch with its output on the CPU.

    On a CPU each core takes a batch of its own, which is a fifth quicker than sharing every product.
    """

    def run(batch: Batch) -> tuple[Batch, Tensor]:
        device_type = torch.device(hardware.device).type
        with torch.no_grad(), torch.autocast(device_type, torch.bfloat16, enabled=hardware.precision == "bf16"):
            return batch, forward(batch).cpu()

    if hardware.on_gpu:
        yield from map(run, length_batches(lengths, _GPU_PADDING, _GPU_TOKENS))
        return
    # Padding changes how a sequence's sums are rounded, and bf16 would let that show.
    max_padding = _CPU_PADDING if hardware.precision == "fp32" else 0
    batches = list(length_batches(lengths, max_padding, _CPU_TOKENS))
    threads = torch.get_num_threads()
    workers = min(threads, len(batches))
    if workers < 2:
        yield from map(run, batches)
        return
    batches.sort(key=lambda batch: -lengths[batch[0]] * len(batch))  # small ones last, so that the cores end together
    pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(threads // workers,))
    try:
        yield from pool.map(run, batches)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)  # the workers also set the count that later threads start with


def run_training(forward: Forward, lengths: Sequence[int], hardware: Hardware) -> Iterator[tuple[Batch, Tensor]]:
    """Each batch with its output and its graph. Long notes fit in memory by gradient checkpointing."""
    max_padding = _GPU_PADDING if hardware.on_gpu else _CPU_TRAINING_PADDING
    if not torch.is_grad_enabled() or sum(lengths) <= _TOKENS_IN_MEMORY:
        for batch in length_batches(lengths, max_padding):
            yield batch, forward(batch)
        return
    # Dropout is replayed only on the device of a tensor argument, so one is passed for that alone.
    on_device = torch.empty(0, device=hardware.device)
    for batch in length_batches(lengths, max_padding, _TOKENS_IN_MEMORY // 2):
        yield batch, checkpoint(lambda positions, _: forward(positions), batch, on_device, use_reentrant=False)
