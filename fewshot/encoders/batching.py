"""How sequences pass through a network: in which batches, and on how many threads."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint, noop_context_fn

from fewshot.encoders.hardware import Hardware
from fewshot.gpu_errors import explaining_gpu_errors, is_out_of_memory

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
        precision = torch.autocast(hardware.device_type, torch.bfloat16, enabled=hardware.precision == "bf16")
        with torch.no_grad(), precision:
            return batch, forward(batch).cpu()

    if hardware.on_gpu:
        with explaining_gpu_errors():
            yield from _run_within_gpu_memory(run, lengths)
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
    contexts = _replay_mps_dropout if hardware.device_type == "mps" else noop_context_fn

    def run(batch: Batch, _: Tensor) -> Tensor:
        return forward(batch)

    for batch in length_batches(lengths, max_padding, _TOKENS_IN_MEMORY // 2):
        yield batch, checkpoint(run, batch, on_device, use_reentrant=False, context_fn=contexts)


def _run_within_gpu_memory(
    run: Callable[[Batch], tuple[Batch, Tensor]], lengths: Sequence[int]
) -> Iterator[tuple[Batch, Tensor]]:
    """Whenever the GPU is full, go on in batches of half the size, down to a single sequence."""
    max_tokens = _GPU_TOKENS
    for planned in length_batches(lengths, _GPU_PADDING, _GPU_TOKENS):
        waiting = planned  # longest first, so the first sequence sets a batch's width
        while waiting:
            width = lengths[waiting[0]]
            batch = waiting[: max(max_tokens // width, 1)]
            try:
                result = run(batch)
            except RuntimeError as error:
                if len(batch) == 1 or not is_out_of_memory(error):
                    raise
                max_tokens = width * (len(batch) // 2)
                continue
            yield result
            waiting = waiting[len(batch) :]


def _replay_mps_dropout() -> tuple[AbstractContextManager[None], AbstractContextManager[None]]:
    """The contexts of a forward pass and of its repeat. Torch restores CUDA's random state for it, but not MPS's."""
    state_at_forward = torch.mps.get_rng_state()

    @contextmanager
    def replaying() -> Iterator[None]:
        state_at_backward = torch.mps.get_rng_state()
        torch.mps.set_rng_state(state_at_forward)
        try:
            yield
        finally:
            torch.mps.set_rng_state(state_at_backward)

    return nullcontext(), replaying()
