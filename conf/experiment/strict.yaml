# @package _global_
# An example: +experiment=strict asks more of each reply, writes every report, and exits with 1 below 0.8.
defaults:
  - override /reporters: all

thresholds:
  pass: 0.95
  partial: 0.75
gate:
  min_score: 0.8
