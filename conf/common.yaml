defaults:
  - _self_
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

precision: auto  # bf16 where the hardware has it and the answers stay the same; or fp32 or bf16 throughout

hydra:
  output_subdir: null
  run:
    dir: outputs/${now:%Y-%m-%d_%H-%M-%S_%f}
  sweep:
    dir: outputs/${now:%Y-%m-%d_%H-%M-%S_%f}
    subdir: ${job_folder:${hydra.overrides.task}}
  callbacks:
    sweep:
      _target_: fewshot.cli.sweeps.Sweep
  help:
    app_name: fewshot
    template: |
      Set any key below with key=value. With -m, key=a,b runs one job for each value.

      $APP_CONFIG_GROUPS
      $CONFIG
