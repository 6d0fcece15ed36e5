settling:
  checked: The judge checked the reply claim by claim. {reason}
  slipped: The judge's findings did not hold up, so the doubt stays. {slip}
  too_long: The reply and its expected answer are too long for the judge to check.
  not_there: It quoted “{text}”, which is not in the texts.
  no_quote: It gave a finding without a quote.
  skipped: It said nothing about “{text}”.
  no_such_number: It gave a finding on number {number}, which it was not asked about.
  two_minds: It gave different findings on “{text}”.
  unproven: It passed “{text}” without a quote that supports it.
  nothing_needed: It found that the question needs no fact at all.
