"""From replies to results: calls the grader and the scorers, decides, and says why."""
