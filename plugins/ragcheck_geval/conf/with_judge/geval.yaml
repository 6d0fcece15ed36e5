# @package _global_
# What any judge switches on, this plugin's or another's.
scorers:
  geval:
    rubric: faq           # or a YAML file
    only_unsure: false    # send only the replies whose offline verdict is not sure

weights:
  geval: 1.0          # as much as the three offline scorers together

generators:
  geval:              # for mode=generate
    criteria: true
    paraphrases: 3
