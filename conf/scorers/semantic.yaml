# @package _global_
# The share of the expected answer's facts that the reply states. It implies grader=model.
scorers:
  semantic:
    model: null      # the same as grader.folder
    device: cpu      # no other is used
    cache: true      # grader.cache
weights:
  semantic: 0.25
