"""Lightning: the LightningModules, the one function that builds a Trainer, and the ranks of DDP."""
