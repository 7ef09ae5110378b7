"""How rows of pieces pass through a network: in which batches, and on how many threads."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint as recomputed

from fewshot.encoders.hardware import Hardware
from fewshot.encoders.windows import batches

Run = Callable[[list[int]], Tensor]  # from row numbers to their states
Passes = Iterator[tuple[list[int], Tensor]]

# A slack is the padding that costs about as much as one more pass.
_GPU_SLACK, _CPU_SLACK, _CPU_TRAINING_SLACK = 8192, 32, 160
_GPU_PIECES, _CPU_PIECES = 32_768, 1024  # a CPU is quickest when a batch's activations stay in its cache
_PIECES_IN_MEMORY = 6000  # about 4 GB of BERT-base's activations


def inference(run: Run, lengths: Sequence[int], hardware: Hardware) -> Passes:
    """On a CPU each core takes a batch of its own, which is a fifth quicker than sharing every product."""

    def frozen(batch: list[int]) -> tuple[list[int], Tensor]:
        device = torch.device(hardware.device).type
        with torch.no_grad(), torch.autocast(device, torch.bfloat16, enabled=hardware.precision == "bf16"):
            return batch, run(batch).cpu()

    # Padding changes how a row's sums are rounded, and bf16 would let that show. A GPU cannot afford to go without.
    slack = _GPU_SLACK if hardware.on_gpu else _CPU_SLACK if hardware.precision == "fp32" else 0
    work = list(batches(lengths, slack, _GPU_PIECES if hardware.on_gpu else _CPU_PIECES))
    threads = torch.get_num_threads()
    if hardware.on_gpu or (streams := min(threads, len(work))) < 2:
        yield from map(frozen, work)
        return
    work.sort(key=lambda batch: -lengths[batch[0]] * len(batch))  # small ones last, so that the cores end together
    pool = ThreadPoolExecutor(streams, initializer=torch.set_num_threads, initargs=(threads // streams,))
    try:
        yield from pool.map(frozen, work)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)  # the workers also set the count that later threads start with


def training(run: Run, lengths: Sequence[int], hardware: Hardware) -> Passes:
    """Where the activations would not fit in memory, as with long notes, the backward pass computes them again."""
    slack = _GPU_SLACK if hardware.on_gpu else _CPU_TRAINING_SLACK
    if torch.is_grad_enabled() and sum(lengths) > _PIECES_IN_MEMORY:
        work = batches(lengths, slack, _PIECES_IN_MEMORY // 2)
        # Dropout is replayed only on the device of a tensor argument, so one is passed for that alone.
        here = torch.empty(0, device=hardware.device)
        return ((batch, recomputed(lambda rows, _: run(rows), batch, here, use_reentrant=False)) for batch in work)
    return ((batch, run(batch)) for batch in batches(lengths, slack))
