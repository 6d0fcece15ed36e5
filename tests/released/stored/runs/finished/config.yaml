format_version: 1
config:
  company: moon
  faq_root: null
  questions: null
  faq: null
  replies: null
  count: null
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
  max_chats: null
  max_handoffs: null
  thresholds:
    pass: 0.85
    partial: 0.6
  overrules: null
  baseline: /WORKING_FOLDER/runs/baseline
  gate:
    min_score: 0.9
    max_regressions: 0
    no_decline: true
    topics:
      HT_CONTACT: 0.5
  out: /WORKING_FOLDER/runs/finished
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
    exact:
      ignore_case: true
  weights:
    keyword: 0.4
    condition: 0.35
    followup: 0.25
    exact: 0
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
    name: qp
choices:
  target: python
  aggregate: qp
  scorers:
  - exact
typed:
- aggregate
- baseline
- company
- concurrency
- gate.max_regressions
- gate.min_score
- gate.no_decline
- gate.topics.HT_CONTACT
- out
- scorers
- target
- target.function
