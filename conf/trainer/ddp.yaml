# A model's batch size is the global one: the ranks divide each batch among them.
defaults:
  - default

strategy: ddp  # auto or ddp
devices: 2     # how many on each machine, or a list of which
num_nodes: 1   # machines
