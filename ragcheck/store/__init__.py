"""A run's folder: its manifest, chat log and results."""
