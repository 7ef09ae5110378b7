# Any key of Lightning's Trainer may be set. A null leaves it to the model and the hardware.
accelerator: null  # cpu, cuda or mps; it must agree with device
devices: null      # how many, or a list of which
max_epochs: null   # wins over model.epochs
max_time: null     # stop training after DD:HH:MM:SS
callbacks: null    # a list of Lightning's callbacks, each with its _target_ and its arguments
