gate:
  unscored: nothing was scored; at least {lowest} is required
  at_least: "{score}; at least {lowest} is required"
  unpaired: no question was scored in both runs
  regressions: "{count} newly failing; at most {most} allowed"
  unsupported: ["{n} reply with an unsupported claim; at most {most} allowed", "{n} replies with an unsupported claim; at most {most} allowed"]
  scored: "{scored} of {selected} selected questions have a score; a share of at least {lowest} is required"
  no_interval: "{difference}, with no interval"
  difference: "{difference} (95%: {low} to {high})"
warning:
  nothing_paired: "No question was scored in both runs, so there is nothing to compare."
  unpaired: "Questions left out, as only one run scored them: {before} in the baseline, {now} now."
  criteria: "The expected answer or the criteria differ for {count} of the paired questions. Rescore the baseline with the new question file to compare like with like."
  weights: "The weights differ: {before} in the baseline, {now} in this run."
  rulings: "Only one of the runs has a scorer that passed or failed replies outright: {scorers}. Rescore the baseline with the same scorers."
  thresholds: "The thresholds differ: {before} in the baseline, {now} in this run."
  version: "The baseline was graded by ragcheck {before}, and this run by {now}. Rescore the baseline."
  grader: "The graders differ: {before} in the baseline, {now} in this run. mode=compare grades both alike."
  unsupported: "Unsupported claims count differently: unsupported={before} in the baseline, {now} in this run."
  regraded_baseline: "The baseline was graded in another way, so its stored replies were regraded like this run's (grader={grader}). Its folder is unchanged."
  regraded_run: "This run was graded in another way, so its stored replies were regraded like the baseline's (grader={grader}). Its folder is unchanged."
  regraded_both: "The stored replies of both runs were regraded alike (grader={grader}). Their folders are unchanged."
  masked: ["{n} masked reply could not be regraded without its run's folder, and keeps its old verdict.", "{n} masked replies could not be regraded without their run's folder, and keep their old verdicts."]
  faq_lost: "A results file does not hold its run's FAQ, so claims were checked only against what it quotes. Name the run's folder, or give faq= and knowledge=."
  unjudged: ["The judge was not asked about {n} regraded reply, since that is paid for. To have it judged, rescore that run with the judge.", "The judge was not asked about {n} regraded replies, since that is paid for. To have them judged, rescore that run with the judge."]
  overruled: "A person changed the verdict of {count} of the paired questions in only one of the runs."
  subset: "A run asked only the questions that had failed or changed, so this is not the bot as a whole."
  asked_again: "These questions were asked again because they had failed. Some would pass by luck with no change to the bot, so the difference flatters it and has no interval. Confirm it with a full run."
  stopped: "A run was cut short, so only the questions that it reached are compared."
stopped:
  interrupted: It was interrupted.
  no_stored_reply: Some questions have no stored reply.
  max_chats: max_chats={most} was reached.
  max_handoffs: max_handoffs={most} was reached.
  notices: "{n} chats in a row ended in ERROR. The channel sends only a notice: “{notice}” If that is a real answer, resume with notices.never= set to a part of it."
  errors: "{n} chats in a row ended in ERROR. The last one: {error}"
run:
  without_model: The grading model could not be had, so the rules graded these replies. They misjudge more of them, above all reworded answers and invented details.
  empty_reply: The bot's reply was empty.
  still_watched: The run stopped while more of this reply could still come. A resume asks again.
  unused_decision: "{file}, line {line}: the decision on '{question}' was not applied, since no result has that same question, expected answer and reply."
knowledge:
  faq_in_part: "{file} lacks some entries of its FAQ, and {faq} cannot be read, so unsupported claims are shown and lower no verdict. Name the FAQ with faq=."
  own_reference: ["{n} reply answers a question that the FAQ words otherwise, and is graded by its row's reference.", "{n} replies answer questions that the FAQ words otherwise, and are graded by their rows' references."]
  other_reference: ["{n} row has a reference that is not the FAQ's answer to its question, and is graded by the FAQ's: {first}", "{n} rows have a reference that is not the FAQ's answer to their question, and are graded by the FAQ's. The first: {first}"]
