import re

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from fewshot.cli.arguments import for_hydra
from fewshot.config.presets import CONF, presets
from fewshot.models.spec import model_spec

KEY_LINE = re.compile(r"(?m)^  ([\w.]+)=(.*?)  +(\S.*)$")


def shown(here, *arguments):
    """Each key with its value and its meaning."""
    return KEY_LINE.findall(here(*arguments, "--help").stdout)


def composed(command, arguments):
    with initialize_config_dir(str(CONF), version_base="1.3"):
        return compose(command, for_hydra(arguments), return_hydra_config=True)


@pytest.mark.parametrize(
    ("command", "own", "foreign"),
    [
        (
            "train",
            {"shots", "model.penalty", "model.suspicion", "plm.name", "trainer.max_time"},
            {"checkpoint", "input"},
        ),
        ("evaluate", {"checkpoint", "data.train", "review"}, {"shots", "data.unlabelled", "protocol.folds"}),
        ("predict", {"checkpoint", "input", "output"}, {"keep", "shots", "hydra.run.dir"}),
        ("redact", {"checkpoint", "input", "keep"}, {"shots"}),
    ],
)
def test_a_command_shows_its_own_keys_and_each_can_be_set(here, command, own, foreign):
    keys = {key for key, *_ in shown(here, command)}
    assert own <= keys
    assert not foreign & keys
    config = composed(command, [f"{key}=marker" for key in keys])
    assert {OmegaConf.select(config, key) for key in keys} == {"marker"}


@pytest.mark.parametrize("name", list(presets("model")))
def test_a_models_settings_are_all_explained_and_accepted_as_shown(here, tiny_bert, name):
    settings = [(key, value) for key, value, _ in shown(here, "train", f"model={name}") if key.startswith("model.")]
    explained = {key.removeprefix("model.") for key, _ in settings}
    accepted = set()
    for task in presets("model")[name]["tasks"]:
        defaults = model_spec(presets("model")[name], task, {"name": tiny_bert}).settings
        fields = defaults.model_fields_set
        assert fields <= explained
        typed = [f"{key}={value}" for key, value in settings if key.removeprefix("model.") in fields]
        config = OmegaConf.to_container(composed("train", [f"model={name}", *typed]).model)
        accepted |= model_spec(config, task, {"name": tiny_bert}).settings.model_fields_set
    assert accepted == explained
