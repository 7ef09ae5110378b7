"""Hydra's presets, and the typed settings that check them. Nothing here imports torch."""
