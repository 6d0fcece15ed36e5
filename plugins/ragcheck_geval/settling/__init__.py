"""The scorer `judge`: has a language model settle the doubtful verdicts, claim by claim."""
