"""A second opinion on each reply, from a multilingual entailment model."""
