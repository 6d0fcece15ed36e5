rules_doubt:
  asks_for_details: The bot asks for the details that the FAQ asks for, and gives no answer.
  may_agree: The rules compare words, and may have taken another wording for a contradiction.
  may_be_stated: The reply may say what is missing in other words, or the question may not need it.
  may_conflict: “{said}” may go against the FAQ.
  may_be_needed: The reply leaves out “{fact}”, which the question may need.
  own_words: Much of the reply is in words that the FAQ lacks, and the rules cannot check those.
  words_only: The words match the FAQ, but the rules can miss a changed detail.
