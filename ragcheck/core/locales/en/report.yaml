page:
  report: Chatbot check
  comparison: Comparison of two runs
  sweep: Sweep
  trend: Trend
  contents: Sections
  skip: Skip to the results
  more: Show {n} more
  more_in_report: "… and {n} more in the report."
  made_by: Made by ragcheck {version}
notice:
  demo: This is a demo. The company is made up and a local demo bot answered, so the score says nothing about any real service.
  sample: These questions are a made-up sample, and are not about any real company.
  subset: Only questions that had failed or changed were asked. This is not the bot's overall score.
  stopped: "The run was cut short, and some questions were not asked: {why}"
  masked: Phone numbers, emails and similar data are shown as •••, and screenshots are left out. Names and street addresses are not masked.
  rescored: Stored replies, graded again
verdict: {PASS: PASS, PARTIAL: PARTIAL, FAIL: FAIL, UNKNOWN: UNKNOWN, ERROR: ERROR}
meaning:
  PASS: Right
  PARTIAL: Partly right
  FAIL: Wrong or missing
  UNKNOWN: No criteria
  ERROR: Not checked
summary:
  title: Summary
  right: "{right} of {n} right"
  right_of: "{right} of {n}"
  none_scored: No reply was scored
  pass_rate: pass rate
  grader: "Grader: {name}, version {version}."
  settled: ["A judge settled {n} doubtful verdict.", "A judge settled {n} doubtful verdicts."]
  score: Score
  interval: 95% interval {low} to {high}
  no_interval: Too few scored questions for an interval
  interval_help: The range in which the bot's true score on questions like these is likely to lie. More questions narrow it.
  coverage:
    - "{asked} of the file's {n} question asked, {scored} scored."
    - "{asked} of the file's {n} questions asked, {scored} scored."
  repeats: Each was asked {n} times, and each reply is counted.
  unscored: UNKNOWN and ERROR have no score, and do not count as wrong answers.
gates: {title: Gates, met: Met, missed: Missed}
compare:
  title: Against the baseline
  better: The bot got better.
  worse: The bot got worse.
  higher: The score rose, but the two runs were not graded alike.
  lower: The score fell, but the two runs were not graded alike.
  unclear: A difference of this size could be chance.
  untested: These runs cannot show whether the bot changed.
  interval: 95% interval {low} to {high}
  paired: ["{n} question was scored in both runs.", "{n} questions were scored in both runs."]
  rates: "Pass rate on the questions in common: {before} in the baseline, {now} now."
  difference: Difference in score
  baseline: Baseline
  this_run: This run
  moved: Between FAIL and PARTIAL
  unchanged: No verdict changed.
mend:
  title: What to mend first
  by_frequency: The questions that customers ask most come first, and then the worst replies.
  by_verdict: The worst replies come first. Give the FAQ a frequency for each entry to rank them by how often customers ask.
  nothing: Every scored reply passed.
  nothing_scored: No reply was scored.
  tries: Wrong in {wrong} of {n} replies
unsupported:
  title: Unsupported claims
  help: These replies state something specific that is in neither the question, the FAQ nor the knowledge files.
  if_true: If a claim is true, add it to the FAQ, or give its document with knowledge=.
  to_count: A claim counts only where faq= gives the whole FAQ, since another entry may hold it, and never with unsupported=show.
  counted: Counts against the verdict
  not_counted: Does not change the verdict
  finding: Nothing supports {quotes}
  remark: The reply makes a claim that nothing supports. It does not change the verdict.
frequency:
  count: "Frequency: {count}"
  "10": Asked very often
  "8": Asked often
  "5": Asked sometimes
  "2": Asked rarely
  "0": Asked very rarely
attention:
  title: Needs a person
  doubtful: Doubtful verdicts
  doubtful_help: The grader is not sure of these, and the likeliest to be wrong come first. Read each one, and confirm or overrule it.
  handed_off: Chats handed to staff
  handed_off_help: These test chats may be waiting in your inbox. Have someone close them.
  flaky: Flaky questions
  flaky_help: Asked again, the same question got a different verdict.
  errors: Errors
  errors_help: These could not be checked. Mend the cause, then finish the run with resume=.
  show_all: Show them in the results
flag:
  doubtful: Doubtful
  unsupported: Unsupported claim
  handed_off: Handed to staff
  flaky: Flaky
  newly_failing: Newly failing
  newly_passing: Newly passing
  settled: Settled by a judge
  overruled: Decided by a person
charts:
  title: Where it goes wrong
  topics: Score by topic
  in_brackets: In brackets, the number of replies
  no_topic: No topic
  causes: Main cause, where not PASS
  latency: Seconds to a whole reply
  latency_figures: Half took up to {median} s, and 95% up to {slow} s.
  first_text: The first text typically showed after {seconds} s.
  replies: ["{n} reply", "{n} replies"]
results:
  title: Results
  search: Search
  search_hint: Question, reply or id
  all: All
  flag: Marked as
  order: Order
  in_file_order: As in the file
  worst: Worst first
  riskiest: Most doubtful first
  asked: Most asked first
  slowest: Slowest first
  showing: "{shown} shown of {matching} matching, from {total} results"
  showing_all: "{shown} of {total} results"
  none: No result matches.
  clear: Clear filters
  expand: Open all
  collapse: Close all
  more: Show more
  expected: Expected answer
  also_right: Also right
  no_expected: The question has no expected answer.
  should_ask: The bot should ask for more information.
  should_handoff: The bot should hand the chat to staff.
  should_decline: The bot should decline.
  must_not_say: Must not claim
  reply: The bot's reply
  no_answer: The bot told the customer nothing.
  partial_reply: What had arrived
  empty_reply: No text arrived.
  conversation: The conversation before the graded reply
  customer: Customer
  bot: Bot
  advice: To mend
  grader: Grader
  step: What failed
  screenshot: The page when the chat failed
  file: "In the run's folder: {path}"
  repeat: Try {n}
  seconds: "{seconds} s"
  weight: weight {weight}
  part_credit: A score weighs each item, and gives part credit for a partial match.
  fails_apart: A contradiction or a forbidden claim fails the reply, whatever these scores are.
  lowered_apart: An unsupported claim keeps the reply from passing, whatever these scores are.
  not_counted: not counted
  ruled_pass: passes outright
  ruled_fail: fails outright
  failed: failed
  changed: A person changed this verdict from {verdict}.
  settled: "{scorer} settled this verdict, since the grader was not sure."
  confirmed: A person confirmed this verdict.
parts:
  reasoning: Reasoning (not graded)
  sources: Sources ({n})
  staff: Staff messages (not graded)
  alert: The channel's alert
  cut: Shortened here. The whole text is in test-rag-results.json.
evidence:
  found: Found
  missed: Missed
  contradicted: Contradicted
  forbidden: Forbidden
  unsupported: Unsupported
  faq: FAQ
  entry: FAQ entry “{question}”
  differs_elsewhere: The bot says {said} where another entry or document says {expected}
junit: {expected: Expected, reply: Reply, step: Step}
printed:
  demo: "Demo: a made-up company, answered by the local demo bot."
  score: Score {score}{interval}.
  no_score: none
  interval: " (95%: {low} to {high})"
  coverage: "{asked} of {in_file} questions asked, {scored} of {asked} scored."
  subset: Only what {subset} was asked, so this is not the bot's overall score.
  more_results: … and {n} more {verdict}, in the report.
  rest: … the rest are in the report.
  doubtful: Doubtful verdicts, for a person to read
  flaky: Flaky, with different verdicts over repeats
  handed_off: Handed to staff, so these chats may need closing
  baseline: "Against baseline: {change}, {n} questions."
  met: "{gate} met: {detail}"
  missed: "{gate} MISSED: {detail}"
  wrote: Wrote {path}
  stopped: The run was cut short. {why}
  resume: "To finish it, asking only what has no whole reply: {command}"
column:
  verdict: Verdict
  question: Question
  finding: What is wrong
  claim: Claim
  doubt: Why it is doubtful
  right: Right
  topic: Topic
  cause: Cause
  score: Score
  interval: 95% interval
  scored: Scored / in file
  job: Job
  settings: Settings
  status: Status
  run: Run
  started: Started
  change: Change
  note: Note
decide:
  title: Your verdict
  note: Note (optional)
  yours: "You: {verdict}"
  count: "Decisions: {n}"
  save: Save decisions
  unsaved: not saved yet
  how: "Apply them, with no new chats:"
details:
  title: About this run
  target: Bot
  weights: Weights
  thresholds: Thresholds
  threshold_values: PASS from {passing}, PARTIAL from {partial}
  rescored_from: Rescored from
  aggregate: "Aggregate: {name}"
  usage: "Usage: {name}"
  notes: Notes
scorer: {keyword: Keywords, condition: Conditions, followup: Follow-up, judge: Judge}
sweep:
  jobs: Jobs
  count: ["{n} job", "{n} jobs"]
  failed: The job failed. Its error is in the terminal's output.
  status_0: Complete
  status_1: Gate missed
  status_3: Incomplete
  unstable: Verdicts that depend on the weights
  unstable_count: "{unstable} of {n} replies got different verdicts in different jobs. The reply is the same, so only the grading settings moved them."
  stable: All {n} replies got the same verdict in every job.
  nothing_shared: No two jobs graded the same reply.
trend:
  chart: "Score over time, with 95% intervals. The table below has the same figures."
  help: The line shows the score. Each change is paired by question with the run before it on the line.
  latest: Latest run
  skipped: Folders that could not be read
  rescored: "Not on the line: rescored"
  same_replies: "Not on the line: the same replies as an earlier run"
  subset: "Not on the line: only failed or changed questions"
  stopped: "Not on the line: cut short"
  unscored: "Not on the line: nothing was scored"
  better: better
  worse: worse
  higher: higher, but graded differently
  lower: lower, but graded differently
  unclear: could be chance
  untested: not tested
