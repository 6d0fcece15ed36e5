# @package _global_
# Fitted to 48 replies. The fitted settings agree with you better,
# also on questions they were not fitted to.
weights:
  keyword: 0.4
  condition: 0.35
  followup: 0.25
thresholds:
  pass: 0.79
  partial: 0.6
