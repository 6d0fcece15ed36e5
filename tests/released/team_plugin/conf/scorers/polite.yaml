# @package _global_
scorers:
  polite:
    word: please
weights:
  polite: 0.1
