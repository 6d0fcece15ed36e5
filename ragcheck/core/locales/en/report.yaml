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
  PARTIAL: Incomplete
  FAIL: Wrong or missing
  UNKNOWN: No criteria
  ERROR: Not checked
summary:
  title: Summary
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
stored:  # as ragcheck.analysis.gates words them
  unscored: nothing was scored; at least {lowest} is required
  at_least: "{score}; at least {lowest} is required"
  unpaired: no question was scored in both runs
  regressions: "{count} newly failing; at most {most} allowed"
  no_interval: "{difference}, with no interval"
  difference: "{difference} (95%: {low} to {high})"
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
  difference: Difference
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
  doubtful_help: The grader is not sure of these. Read each one, and confirm or overrule it.
  handed_off: Chats handed to staff
  handed_off_help: These test chats may be waiting in your inbox. Have someone close them.
  flaky: Flaky questions
  flaky_help: Asked again, the same question got a different verdict.
  errors: Errors
  errors_help: These could not be checked. Mend the cause, then finish the run with resume=.
  show_all: Show them in the results
flag:
  doubtful: Doubtful
  handed_off: Handed to staff
  flaky: Flaky
  newly_failing: Newly failing
  newly_passing: Newly passing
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
  part_credit: The score weighs each item, and gives part credit for a partial match.
  not_counted: not counted
  failed: failed
  changed: A person changed this verdict from {verdict}.
  confirmed: A person confirmed this verdict.
evidence: {found: Found, missed: Missed, contradicted: Contradicted, forbidden: Forbidden}
clash:  # by the grader's label
  wrong value: wrong value
  swapped branches: swapped cases
  flipped answer: opposite answer
  wrong detail: wrong detail
  contradiction: conflicting meaning
column:
  verdict: Verdict
  question: Question
  finding: What is wrong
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
scorer: {keyword: Keywords, condition: Conditions, followup: Follow-up}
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
  help: Each change is paired by question with the run before it on the line.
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
cause:
  not_in_knowledge: Not in its knowledge
  missing_keyword: Facts left out
  condition_unmet: A case left out
  no_follow_up: No follow-up question
  contradiction: Contradicts the FAQ
  forbidden_claim: Forbidden claim
  answered_other_entry: Answered another question
  handoff: Handed to staff
  asked_back: Only asked back
  other_language: Another language
  expectation_unmet: Should not have answered so
  low_score: Low score
  no_criteria: Nothing to judge by
  no_reply: No reply
  incomplete_reply: Reply cut off
  service_notice: Service notice
  target_error: Chat failed
  scorer_error: Scorer failed
finding:
  not_in_knowledge: The bot says that it does not know.
  missing_keyword: The reply leaves out facts of the expected answer.
  condition_unmet: The reply leaves out a case that the expected answer covers.
  no_follow_up: The bot did not ask for the details that it needs to help.
  contradiction: The reply contradicts the expected answer.
  forbidden_claim: The reply makes a forbidden claim.
  answered_other_entry: The reply answers another FAQ entry.
  handoff: The bot handed the chat to staff instead of answering.
  asked_back: The bot only asked a question back.
  other_language: The reply is in another language than the expected answer.
  expectation_unmet: The bot did not do what the question expects.
  no_handoff: The bot should have handed the chat to staff, and did not.
  no_decline: The bot should have declined, and did not.
  low_score: The reply falls short of the expected answer.
  no_criteria: There is nothing to judge the reply by.
  no_reply: The bot did not reply in time.
  incomplete_reply: The reply was not whole when the wait ended.
  service_notice: The channel sent only a notice, such as closed for the day or over quota.
  target_error: The chat could not be held.
  scorer_error: A scorer failed, so the reply has no score.
quoting:
  missing_keyword: The reply leaves out {quotes}
  condition_unmet: The reply does not cover {quotes}
  contradiction: The bot says {said} where the FAQ says {expected}
  forbidden_claim: "The reply makes a forbidden claim: {quotes}"
  answered_other_entry: "The reply answers another entry: {quotes}"
advice:
  not_in_knowledge: Add this answer to the bot's knowledge. If it is there, add the customer's wording to its title.
  missing_keyword: Add the missing facts to the bot's document. If the reply has them in other words, add those as variants in the question file.
  condition_unmet: Spell out each case in one passage of the bot's document.
  no_follow_up: Tell the bot which details to ask for before it suggests a fix.
  contradiction: Find out which is current, and correct the bot's document or the FAQ.
  forbidden_claim: Remove the claim from the bot's documents, and rule it out in its instructions.
  answered_other_entry: Make the two documents easier to tell apart, starting with their titles.
  handoff: Add this answer to the bot's knowledge, or narrow the rule that hands such chats over.
  asked_back: Let the bot give the general answer before it asks for details.
  other_language: Set the bot to answer in the customer's language.
  expectation_unmet: Add a rule for such questions to the bot's instructions.
  low_score: Compare the two answers, and bring the bot's document in line with the FAQ.
  no_criteria: Give the question an expected answer or keywords in the question file.
  no_reply: Check that the bot is on, or raise timeout, and resume the run.
  incomplete_reply: Raise timeout and resume the run.
  service_notice: Resume the run when the bot is in service.
  target_error: Run mode=doctor with the same address, then resume the run.
  scorer_error: Mend the scorer's fault and run mode=rescore. The reply is stored.
passed:
  answered: The reply covers the expected answer.
  mostly: The reply covers enough of the expected answer to pass, though not all of it.
  asked: The bot asked for more information, as it should.
  handoff: The bot handed the chat to staff, as it should.
  decline: The bot declined, as it should.
