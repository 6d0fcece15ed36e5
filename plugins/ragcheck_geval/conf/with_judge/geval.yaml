# @package _global_
# What any judge switches on, this plugin's or another's.
scorers:
  judge: {}           # settles the doubtful verdicts

standby:              # a scorer that comes in only once its weight or one of its options is set
  geval:              # scores replies by a rubric
    replaces: judge
    weight: 1.0       # as much as the three offline scorers together
    options:
      rubric: faq           # or a YAML file
      only_unsure: false    # send only the replies whose offline verdict is not sure

generators:
  geval:              # for mode=generate
    criteria: true
    paraphrases: 3
