format_version: 1
config:
  company: moon
  faq_root: null
  questions: null
  faq: null
  replies: null
  count: 3
  repeats: 1
  select:
    topics: []
    ids: []
    frequency: []
    sample: null
    margin: null
    seed: 0
    paraphrases: 0
    only: []
  generators: {}
  url: null
  concurrency: 1
  timeout: 60
  rate_limit: null
  headless: auto
  confirm: true
  chat_cost: 0.5
  max_chats: 1
  max_handoffs: null
  thresholds:
    pass: 0.85
    partial: 0.6
  overrules: null
  baseline: null
  gate:
    min_score: null
    max_regressions: null
    no_decline: false
    topics: {}
  out: /WORKING_FOLDER/runs/sweep-cut-short
  overwrite: false
  resume: null
  run: null
  report:
    language: auto
    mask: false
  plugins: []
  scorers:
    keyword: {}
    condition: {}
    followup: {}
  weights:
    keyword: 0.6
    condition: 0.35
    followup: 0.25
  reporters:
    html: {}
  mode: run
  target:
    name: python
    function: shop_bot.answer
    reply: null
  adapter:
    name: auto
    question: null
    answer: null
    reference: null
    topic: null
    id: null
    sheet: null
    header: null
    encoding: null
    separator: null
    language: null
    drafts: false
  judge:
    name: none
  aggregate:
    name: mean
choices:
  target: python
typed:
- company
- concurrency
- count
- max_chats
- out
- target
- target.function
- weights.keyword
