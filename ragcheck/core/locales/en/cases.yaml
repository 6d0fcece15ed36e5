generated:
  unanswered: Left out {count} with no answer in words
  merged: Merged {count} into an earlier one with the same question
  several_answers: Any of the differing answers counts for {count}
  repeated_questions: ["{n} repeated question", "{n} repeated questions"]
  unclear_title: Put the category before {count}, unclear alone
  titles: ["{n} title", "{n} titles"]
  saved: Saved {count} to {file}, where you can edit them.
  unsaved: "{file} cannot be written, so the questions are kept with the run only."
question_file:
  encoding: Read {file} in {encoding}.
  faq_changed: "{faq} has changed since {file} was made: {changes}. To take that over and keep your edits, run: ragcheck mode=generate update=true {keys}"
  faq_unreadable: "{faq} may have changed since {file} was made, but cannot be read. {error}"
  needs_review: "The FAQ's answer changed for {count}: {ids}. Check the criteria, then clear 'needs_review'."
  old_criteria: "'expected' was edited, but not the criteria that are scored, in: {ids}. Edit them too, or delete them to have new ones generated."
  newer_workbook: "{workbook} is newer than {file}, which is used. To use it, set questions={workbook}."
faq_change:
  answers: ["{n} changed answer", "{n} changed answers"]
  questions: ["{n} reworded question", "{n} reworded questions"]
  added: ["{n} new entry", "{n} new entries"]
  removed: ["{n} removed entry", "{n} removed entries"]
updated:
  added: Added {count}
  changed: Took over the changed answer of {count}
  flagged: Marked {count} with 'needs_review', for edits made under the old answer
  retired: Moved {count} no longer in the FAQ to 'retired'
replies_file:
  read: ["Read {n} reply from {file}.", "Read {n} replies from {file}."]
  read_encoded: ["Read {n} reply from {file}, in {encoding}.", "Read {n} replies from {file}, in {encoding}."]
  columns: "Columns: {columns}."
  parts: "Beside the answer: {columns}."
  no_reference: None holds a reference (adapter.reference).
  blank: Left out {count} with neither question nor reply
  skipped_sheets: Skipped {count}, hidden or with no replies (adapter.sheet takes one)
  unmatched: "{n} replies answer no question of that file, and keep their own criteria. The first: {first}"
selection:
  uncovered: A sample of {sample} cannot cover {n} topics. Raise select.sample.
agent:
  timed_out: The agent did not answer in {seconds} s. Raise timeout=.
  empty: The model's answer is empty.
  failed: "OpenAI's chat model '{model}' failed: {error}"
  no_answer: OpenAI's chat model '{model}' returned no answer.
  cut_off: "OpenAI's chat model '{model}' cut its answer off: {why}."
embedder:
  failed: "OpenAI's embedding model '{model}' failed: {error}"
  miscounted: OpenAI's model '{model}' returned {vectors} vectors for {texts} texts.
  bad_vector: The embedding model returned a vector that is zero or not a number. Try another.
