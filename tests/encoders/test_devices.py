"""No GPU is needed: torch's device queries are stubbed, and its own errors are raised by a network on the CPU."""

from dataclasses import replace

import pytest
import torch
from sklearn.base import clone
from torch.utils.checkpoint import checkpoint
from transformers import BertModel

from fewshot import Classifier, FewshotError, Tagger, load
from fewshot.console import explain
from fewshot.encoders.base import FIRST_TOKEN, MEAN_OF_TOKENS, WordPooling
from fewshot.encoders.batching import _replay_mps_dropout
from fewshot.encoders.checkpoint import find_checkpoint
from fewshot.encoders.devices import job_hardware
from fewshot.encoders.factory import open_encoder
from fewshot.encoders.hardware import Hardware, choose_hardware
from fewshot.text.sentences import Sentence

TEXTS, LABELS = ["chest pain", "dry cough", "pain at rest", "cough at night"], ["heart", "lung", "heart", "lung"]
FULL = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 96.00 MiB.")
FULL_GPUS = [
    FULL,
    torch.AcceleratorError("CUDA error: out of memory"),
    RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
    RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GB, other allocations: 2.00 MB)."),
]
NO_KERNEL = torch.AcceleratorError("CUDA error: no kernel image is available for execution on the device")
NO_MPS_KERNEL = NotImplementedError("The operator 'aten::rare' is not currently implemented for the MPS device.")


@pytest.fixture
def machine(monkeypatch):
    """Makes torch report some CUDA GPUs, or an Apple one."""

    def equip(cuda=0, mps=False):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda > 0)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: cuda)
        monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: True)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)

    return equip


@pytest.fixture
def gpu_encoder(tiny_bert, monkeypatch):
    """An encoder that batches as on a GPU, though its network stays on the CPU."""
    monkeypatch.setattr(Hardware, "on_gpu", True)
    return open_encoder(find_checkpoint(tiny_bert), choose_hardware("fp32", "cpu"))


@pytest.fixture
def failing(monkeypatch):
    """Makes BERT raise an error for any batch of more than `room` tokens. Gives the sizes of those that failed."""
    forward = BertModel.forward

    def fail(error, room=0):
        failures = []

        def limited(network, input_ids, **arguments):
            if input_ids.numel() > room:
                failures.append(input_ids.numel())
                raise error
            return forward(network, input_ids, **arguments)

        monkeypatch.setattr(BertModel, "forward", limited)
        return failures

    return fail


def device_of_job(device="auto", sweep=None, **trainer_keys):
    with job_hardware("auto", sweep, trainer_keys, device=device) as hardware:
        return hardware.device


@pytest.mark.parametrize(
    ("gpus", "keys", "expected"),
    [
        ({}, {}, "cpu"),
        ({"cuda": 2}, {}, "cuda:0"),
        ({"cuda": 2}, {"device": "cpu"}, "cpu"),
        ({"cuda": 2}, {"device": "cuda:1"}, "cuda:1"),
        ({"cuda": 2}, {"device": "cuda:1", "accelerator": "gpu"}, "cuda:1"),
        ({"cuda": 2}, {"device": "cuda", "devices": [1]}, "cuda:1"),
        ({"cuda": 2}, {"accelerator": "cpu"}, "cpu"),
        ({"cuda": 2}, {"device": "cpu", "accelerator": "auto"}, "cpu"),
        ({"mps": True}, {}, "mps"),
        ({"mps": True}, {"accelerator": "gpu"}, "mps"),
        ({"mps": True}, {"strategy": "ddp", "devices": 2}, "cpu"),
    ],
)
def test_a_job_takes_the_device_that_was_asked_for_or_the_best(machine, gpus, keys, expected):
    machine(**gpus)
    assert device_of_job(**keys) == expected


@pytest.mark.parametrize(
    ("gpus", "keys", "message"),
    [
        ({}, {"device": "cuda"}, "set device=cpu"),
        ({}, {"device": "mps"}, "set device=cpu"),
        ({}, {"accelerator": "cuda"}, "set trainer.accelerator=cpu"),
        ({}, {"device": "cuda:x"}, "choose auto, cpu"),
        ({"cuda": 2}, {"device": "cuda:2"}, "last GPU that torch finds is cuda:1"),
        ({"cuda": 2}, {"device": "cpu", "accelerator": "cuda"}, "disagree"),
        ({"cuda": 2}, {"device": "cuda:1", "devices": 1}, "both choose"),
    ],
)
def test_a_device_that_cannot_be_had_is_refused(machine, gpus, keys, message):
    machine(**gpus)
    with pytest.raises(FewshotError, match=message):
        device_of_job(**keys)


def test_a_sweeps_workers_in_one_slurm_job_take_a_gpu_each(machine, tmp_path, monkeypatch):
    machine(cuda=2)
    monkeypatch.setenv("SLURM_JOB_ID", "77")
    with job_hardware("auto", tmp_path):
        assert device_of_job(sweep=tmp_path) == "cuda:1"


@pytest.mark.parametrize(
    ("device", "accelerator", "devices", "precision"),
    [("cuda:1", "cuda", [1], "bf16-mixed"), ("mps", "mps", 1, "32-true")],
)
def test_lightning_is_given_the_same_device(machine, device, accelerator, devices, precision):
    machine(cuda=2, mps=True)
    hardware = choose_hardware("auto", device)
    assert hardware.trainer_keys == {"accelerator": accelerator, "devices": devices}
    assert hardware.training_precision == precision


def test_the_library_keeps_off_a_gpu_when_told_to(machine, tiny_bert, tmp_path):
    machine(cuda=1)  # any real use of it would fail
    clone(Classifier("pt_snn", tiny_bert, device="cpu")).fit(TEXTS, LABELS).save(tmp_path)
    assert load(tmp_path, device="cpu").predict(TEXTS[:1]) == ["heart"]


def test_a_tagger_takes_a_device(tiny_bert, machine):
    machine()
    with pytest.raises(FewshotError, match="device=mps"):
        Tagger("nnshot", tiny_bert, device="mps").fit(["Ask Quill"], [[(4, 9, "NAME")]])


@pytest.mark.parametrize("error", FULL_GPUS)
def test_a_full_gpu_is_given_smaller_batches(error, gpu_encoder, failing, phenotypes):
    texts = [document.text for document in phenotypes.test]
    expected = gpu_encoder.embed_texts(texts)
    failures = failing(error, room=200)
    torch.testing.assert_close(gpu_encoder.embed_texts(texts), expected, rtol=0, atol=1e-5)
    assert 1 < len(failures) < 10  # the smaller size is kept


@pytest.mark.parametrize(
    ("error", "cause"), [(FULL, "out of memory"), (NO_KERNEL, "no kernels"), (NO_MPS_KERNEL, "no kernels")]
)
class TestAGpuThatCannotRunAtAll:
    def test_inference_names_the_cause_and_the_remedy(self, error, cause, gpu_encoder, failing):
        failing(error)
        with pytest.raises(FewshotError, match=f"{cause}.*device=cpu"):
            gpu_encoder.embed_texts(TEXTS)

    def test_so_does_training(self, error, cause, tiny_bert, failing):
        failing(error)
        with pytest.raises(FewshotError, match=f"{cause}.*device=cpu"):
            Classifier("finetune", tiny_bert).fit(TEXTS, LABELS)

    def test_so_does_a_command(self, error, cause):
        assert cause in explain(error)


def test_a_gpu_with_no_room_for_the_weights_names_the_remedy():
    class TooLarge(torch.nn.Module):
        def to(self, device):
            raise FULL

    with pytest.raises(FewshotError, match="device=cpu"):
        replace(choose_hardware("fp32", "cpu"), device="cuda:0").accelerate(TooLarge())


def test_another_error_is_not_blamed_on_the_gpu(gpu_encoder, failing):
    failures = failing(RuntimeError("shapes cannot be multiplied"))
    with pytest.raises(RuntimeError, match="shapes"):
        gpu_encoder.embed_texts(TEXTS)
    assert len(failures) == 1


def test_gradient_checkpointing_replays_an_apple_gpus_dropout(monkeypatch):
    generator = torch.Generator().manual_seed(0)  # stands in for the GPU's, which torch does not restore either
    monkeypatch.setattr(torch.mps, "get_rng_state", generator.get_state)
    monkeypatch.setattr(torch.mps, "set_rng_state", generator.set_state)

    def dropout(inputs):
        return inputs * (torch.rand(100, generator=generator) < 0.5)

    ones = torch.ones(100, requires_grad=True)
    kept = checkpoint(dropout, ones, use_reentrant=False, context_fn=_replay_mps_dropout)
    kept.sum().backward()
    assert torch.equal(ones.grad, kept)


@pytest.fixture
def copied_bytes(monkeypatch):
    """The size of every tensor that is handed to the host."""
    sizes, to_host = [], torch.Tensor.cpu
    monkeypatch.setattr(torch.Tensor, "cpu", lambda tensor: sizes.append(tensor.nbytes) or to_host(tensor))
    return sizes


def test_only_the_texts_vectors_leave_the_gpu(gpu_encoder, copied_bytes):
    vectors = gpu_encoder.pooled_states(["pain " * words for words in range(30, 60)])
    assert sum(copied_bytes) == vectors.nbytes


@pytest.mark.parametrize("pooling", [FIRST_TOKEN, MEAN_OF_TOKENS, WordPooling(layer_groups=((0, 1), (1,)))])
def test_only_the_words_vectors_leave_the_gpu(gpu_encoder, copied_bytes, pooling):
    vectors = gpu_encoder.embed_words([Sentence.whole("xqzxqzxqz " * words) for words in range(1, 20)], pooling)
    assert sum(copied_bytes) == torch.cat(vectors).nbytes
