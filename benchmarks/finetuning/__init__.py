"""Fine-tunes the entailment model that the model grader reads with."""
