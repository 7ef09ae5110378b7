project: clinical-fewshot
entity: null
mode: null  # online, offline or disabled. null follows W&B's own settings, and is offline with no login
dir: ${hydra:runtime.output_dir}
