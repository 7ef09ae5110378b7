"""A GPU's failures, put as a cause and a remedy. They are known by their messages, so nothing here imports torch."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fewshot.errors import FewshotError

# Torch's allocator has an error class of its own, but the driver, cuBLAS, cuDNN and MPS raise a RuntimeError.
_OUT_OF_MEMORY = re.compile(r"(CUDA|HIP|MPS)\b.* out of memory|_STATUS_ALLOC_FAILED")
_NO_KERNEL = re.compile(
    r"no kernel image is available|invalid device function|_STATUS_ARCH_MISMATCH|implemented for the MPS device"
)
_UNAVAILABLE = re.compile(r"busy or unavailable|driver on your system is too old|driver version is insufficient")


def is_out_of_memory(error: Exception) -> bool:
    """Whether a GPU had no room, so that a smaller batch may help."""
    if not isinstance(error, RuntimeError):
        return False
    return type(error).__name__ == "OutOfMemoryError" or bool(_OUT_OF_MEMORY.search(str(error)))


def gpu_problem(error: Exception) -> str | None:
    """One line for the user, if a GPU is the cause of `error`."""
    if not isinstance(error, RuntimeError):
        return None
    if is_out_of_memory(error):
        return (
            "The GPU is out of memory. Stop what else runs on it, train in smaller batches if the model has "
            "a model.batch_size, or set device=cpu."
        )
    if _NO_KERNEL.search(str(error)):
        return "This build of torch has no kernels for this GPU; install a build that has, or set device=cpu."
    if _UNAVAILABLE.search(str(error)):
        return "The GPU is held by another program, or its driver is too old for this torch; set device=cpu."
    return None


@contextmanager
def explaining_gpu_errors() -> Iterator[None]:
    """Within this block, a GPU's failure is raised as a FewshotError."""
    try:
        yield
    except RuntimeError as error:
        problem = gpu_problem(error)
        if problem is None:
            raise
        raise FewshotError(problem) from error
