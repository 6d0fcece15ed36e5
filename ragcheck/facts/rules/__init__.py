"""The grader that works by rules and small fitted weights."""
