defaults:
  - _self_
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

device: auto     # a CUDA GPU, else an Apple GPU, else the CPU; or cpu, cuda, cuda:N or mps
precision: auto  # bf16 where the hardware has it and the answers stay the same; or fp32 or bf16 throughout

hydra:
  output_subdir: null
  run:
    dir: outputs/${now:%Y-%m-%d_%H-%M-%S_%f}  # the job's folder
  sweep:
    dir: outputs/${now:%Y-%m-%d_%H-%M-%S_%f}  # with -m, the sweep's folder
    subdir: ${job_folder:${hydra.overrides.task}}
  callbacks:
    output:
      _target_: fewshot.cli.sweeps.OutputCallback
  help:
    template: ${command_help:}
