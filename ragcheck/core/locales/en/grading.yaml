text:
  pair: "{first} {second}"
reason:
  keywords: "{found} of {n} keywords found."
  conditions: "{found} of {n} conditions met."
  facts: "{found} of {n} facts stated."
  missing: "{count} Missing: {missed}."
  missing_more: "{count} Missing: {missed}, …"
  asked: The bot asks for more information, as it should.
  not_asked: The bot should ask for more information, and does not.
  answered: The bot does not evade the question.
  only_handoff: The bot only hands the chat to staff.
  only_asks: The bot only asks back.
  only_refers: The bot only sends the customer to staff.
  offers_staff: The bot offers to fetch staff.
  exact: The reply is the expected answer.
  inexact: The reply is not the expected answer, word for word.
  empty: The reply is empty.
  cosine: The cosine with the expected answer is {cosine:.2f}, by the {embedder} embedder.
  bare_list: The reply lists words without stating anything.
  no_fact: The reply shares no fact with the expected answer.
  other_language: The reply is in another language ({given}) than the expected answer ({wanted}).
  only_sources: The reply only lists sources.
  unsupported_words: "Nothing in the FAQ or the knowledge supports {words}, in {quote}"
  more_claims: ["One more claim is unsupported.", "{n} more claims are unsupported."]
  lowest: "{scorer} gave {value:.2f}."
  scorer_failed: The scorer '{scorer}' failed. {error}
  grader_failed: The grader failed. {error}
  overruled: A person changed the verdict from {before} to {after}.
language: {ko: Korean, en: a Latin-script language, ru: Russian, cjk: Japanese or Chinese}
conflict: {value: wrong value, swap: swapped branches, flip: flipped answer, detail: wrong detail, meaning: contradiction}
contradiction:
  value: "Wrong value: the FAQ says {expected}, but the reply says {said}"
  swap: "Swapped branches: the FAQ says {expected}, but the reply says {said}"
  flip: "Flipped answer: the FAQ says {expected}, but the reply says {said}"
  detail: "Wrong detail: the FAQ says {expected}, but the reply says {said}"
  meaning: "Contradiction: the FAQ says {expected}, but the reply says {said}"
  elsewhere: "Contradiction: {source} says {expected}, but the reply says {said}"
  in_sentences: "{words}. In full: {expected} against {said}"
unsure:
  unexplained: The grader is not sure of its reading.
  may_be_true: The reply makes a claim that nothing supports, but it may be true.
  second_passes: "'{scorer}' would pass this reply."
  second_rejects: "'{scorer}' would not pass this reply."
  only_offers_staff: The bot offers staff, but may not have handed the chat over.
  points_to_staff: The bot points to staff, which may be enough.
  no_clear_act: It is not clear whether the bot answers, declines or hands off.
  also_answers: The bot declines, but also seems to answer.
bad_score:
  type: It returned a {type}, not a Score.
  value: It returned {value}; a score runs from 0 to 1.
  evidence: Its evidence must be a tuple of Evidence.
  causes: Its causes must be a tuple of names, and its advice text.
  ruling: Its ruling must be "pass", "fail" or None, not {ruling}.
  revision: Its `revise` must return a Revision that holds an Assessment, or None.
  details: "Its details must be JSON values: {error}"
cause:
  not_in_knowledge: Not in its knowledge
  missing_keyword: Facts left out
  condition_unmet: A case left out
  no_follow_up: No follow-up question
  contradiction: Contradicts the FAQ
  forbidden_claim: Forbidden claim
  unsupported_claim: Unsupported claim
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
  unsupported_claim: The reply makes a claim that nothing in the FAQ or the knowledge supports.
  answered_other_entry: The reply answers another FAQ entry.
  handoff: The bot handed the chat to staff instead of answering.
  asked_back: The bot only asked a question back.
  other_language: The reply is in another language than the expected answer.
  expectation_unmet: The bot did not do what the question expects.
  no_handoff: The bot should have handed the chat to staff, and did not.
  no_decline: The bot should have declined, and did not.
  low_score: The reply falls short of the expected answer.
  no_criteria: There is nothing to judge the reply by.
  no_reply: The bot sent no reply.
  incomplete_reply: The reply was cut off.
  service_notice: The bot sent a notice instead of an answer, such as an error, closed for the day, or over quota.
  target_error: The chat could not be held.
  scorer_error: A scorer failed, so the reply has no score.
quoting:
  missing_keyword: The reply leaves out {quotes}
  condition_unmet: The reply does not cover {quotes}
  contradiction: The bot says {said} where the FAQ says {expected}
  forbidden_claim: "The reply makes a forbidden claim: {quotes}"
  unsupported_claim: "Nothing in the FAQ or the knowledge supports this: {quotes}"
  answered_other_entry: "The reply answers another entry: {quotes}"
advice:
  not_in_knowledge: Add this answer to the bot's knowledge. If it is there, add the customer's wording to its title.
  missing_keyword: Add the missing facts to the bot's document. If the reply has them in other words, add those as variants in the question file.
  condition_unmet: Spell out each case in one passage of the bot's document.
  no_follow_up: Tell the bot which details to ask for before it suggests a fix.
  contradiction: Find out which is current, and correct the bot's document or the FAQ.
  forbidden_claim: Remove the claim from the bot's documents, and rule it out in its instructions.
  unsupported_claim: If the claim is false, remove it from the bot's documents and tell the bot to keep to them. If it is true, add it to the FAQ, or name a file that holds it with knowledge=.
  answered_other_entry: Make the two documents easier to tell apart, starting with their titles.
  handoff: Add this answer to the bot's knowledge, or narrow the rule that hands such chats over.
  asked_back: Let the bot give the general answer before it asks for details.
  other_language: Set the bot to answer in the customer's language.
  expectation_unmet: Add a rule for such questions to the bot's instructions.
  low_score: Compare the two answers, and bring the bot's document in line with the FAQ.
  no_criteria: Give the question an expected answer or keywords in the question file.
  no_reply: Check that the bot is on, or raise timeout, and resume the run.
  incomplete_reply: Raise timeout and resume the run.
  service_notice: Resume the run when the bot is in service. If this is a real answer, add a part of it to notices.never.
  target_error: Run mode=doctor with the same address, then resume the run.
  scorer_error: Mend the scorer's fault and run mode=rescore. The reply is stored.
passed:
  answered: The reply covers the expected answer.
  mostly: The reply covers enough of the expected answer to pass, though not all of it.
  handoff: The bot handed the chat to staff, as it should.
  decline: The bot declined, as it should.
