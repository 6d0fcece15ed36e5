# Every key can be set on the command line: python -m ragcheck company=acme weights.keyword=0.5
defaults:
  - _self_
  - hydra/ragcheck
  # These three always apply. A choice in their group is laid over them.
  - scorers/default
  - weights/default
  - reporters/default
  - mode: run
  - target: auto
  - optional implied/target@_global_: of_${oc.select:target}   # the one that auto takes
  - adapter: auto
  - grader: auto
  - scorers: null
  - optional implied/judge@_global_: of_${oc.select:judge}     # for any judge but none, the files in with_judge/
  - judge: none
  - weights: null
  - aggregate: mean
  - reporters: null
  - optional company: null

# What to ask
company: null       # data/{company}/test-questions.json, generated from data/{company}/faq.* if missing
faq_root: null      # the folder that holds {company}/02_extraction/faq.json
questions: null     # a question file
faq: null           # an FAQ file or folder
replies: null       # replies to grade, with no bot
count: null         # the first N questions
repeats: 1          # chats for each question
select:
  topics: []
  ids: []
  frequency: []     # words such as high, or one number: at least that often
  sample: null      # this many questions, drawn from every topic
  margin: null      # a sample large enough for this margin of error, such as 0.05
  seed: 0
  paraphrases: 0    # the most paraphrases to ask for each question, or all
  only: []          # failed, changed: ask again only those, against baseline
generators: {}

# Whom to ask
url: null
concurrency: 3      # chats open at once
timeout: 60         # seconds to wait for one reply
rate_limit: null    # the most chats to start in a minute
headless: auto

# Cost
confirm: true       # at a terminal, ask before more than 20 chats with a real bot
chat_cost: 0.50     # US dollars for one chat, for the estimate
max_chats: null
max_handoffs: null

# Verdicts
knowledge: []       # files or folders with what else the bot may truthfully say
thresholds:
  pass: 0.85
  partial: 0.60
unsupported: partial   # what a specific claim that nothing supports does to a verdict: partial, fail or show
notices:            # where ragcheck mistakes an outage for an answer, or the reverse
  always: []        # a reply that holds one of these texts is an ERROR, and a resume asks again
  never: []         # a reply that holds one of these is graded
overrules: null     # decisions saved from a report
baseline: null      # a run to compare with
gate:
  min_score: null
  min_pass_rate: null     # the lowest share of PASS
  max_unsupported: null   # the most replies with a specific claim that nothing supports
  min_scored: 0.8         # where any gate is set: the lowest share of selected questions with a score
  max_regressions: null   # questions that passed in baseline and now do not
  no_decline: false       # fail if the score fell against baseline by more than chance explains
  topics: {}              # the lowest accepted score of single topics

# Output
out: null
overwrite: false
resume: null
run: null           # the stored run that rescore and compare read
report:
  language: auto    # ko, en, or auto: that of the questions
  mask: false       # hide phone numbers, emails and the like

plugins: []         # local Python files
