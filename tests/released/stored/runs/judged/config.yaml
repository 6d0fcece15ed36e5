format_version: 1
config:
  company: moon
  faq_root: null
  questions: null
  faq: null
  replies: null
  count: 2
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
  generators:
    geval:
      criteria: true
      paraphrases: 3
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
  baseline: null
  gate:
    min_score: null
    max_regressions: null
    no_decline: false
    topics: {}
  out: /WORKING_FOLDER/runs/judged
  overwrite: false
  resume: null
  run: /WORKING_FOLDER/runs/sweep/0
  report:
    language: auto
    mask: false
  plugins: []
  scorers:
    keyword: {}
    condition: {}
    followup: {}
    geval:
      rubric: faq
      only_unsure: false
  weights:
    keyword: 0.3
    condition: 0.35
    followup: 0.25
    geval: 1.0
  reporters:
    html: {}
  mode: rescore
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
    name: openai
    base_url: http://127.0.0.1:28417/v1
    max_tokens: 1024
    timeout: 60
    retries: 2
    max_wait: 120
    concurrency: 4
    cache: true
    model: stand-in
    api_key_env: OPENAI_API_KEY
    logprobs: true
  aggregate:
    name: mean
choices:
  target: python
  mode: rescore
  judge: openai
typed:
- judge
- judge.base_url
- judge.model
- mode
- out
- run
- weights.keyword
