list:
  all: "{items}"
  first: "{items} and {n} more"
  note: "{what}: {places}."
count:
  entry: ["{n} entry", "{n} entries"]
  row: ["{n} row", "{n} rows"]
  sheet: ["{n} sheet", "{n} sheets"]
  question: ["{n} question", "{n} questions"]
  line: ["{n} line", "{n} lines"]
  title: ["{n} title", "{n} titles"]
  object: ["{n} object", "{n} objects"]
  file: ["{n} file", "{n} files"]
  intent: ["{n} intent", "{n} intents"]
place:
  row: "{within}row {at}"
  line: "{within}line {at}"
  entry: "{within}entry {at}"
  question: "{within}question {at}"
  item: "{within}item {at}"
  text_line: "{within}line {at} of the text"
  intent: "{within}intent {at}"
  top: "{within}the top level"
read:
  file: Read {count} from {path} as {format}.
  encoded_file: Read {count} from {path} as {format}, in {encoding}.
  encoded_files: Read {count} in {encoding}
  in_sheet: "Sheet '{name}': {note}"
  in_file: "{name}: {note}"
  columns: "Columns: {columns}."
  unnamed_columns: "Columns (no header row): {columns}."
  keys: "Keys: {columns}."
  no_question: Left out {count} with no question
  other_keys: Skipped {count} with other keys than the entries have
  other_list: Skipped '{list}', which adapter={list} reads.
  skipped_sheets: Skipped {count}, hidden or with no questions (adapter.sheet takes one)
  skipped_files: Skipped {count} with no FAQ to take
  further_page: The export has a further page. Save all pages in one folder, and name that.
taken:
  question: question = {names}
  answer: answer = {names}
  paraphrases: paraphrases = {names}
  topic: topic = {names}
  subtopic: subtopic = {names}
  id: id = {names}
  keywords: keywords = {names}
  frequency: frequency = {names}
  language: language = {names}
  pair: "{first}; {second}"
  guessed: "{columns} (told by content; if wrong, set adapter.question and adapter.answer)"
rows:
  draft: Left out {count} marked as a draft or as not shown (adapter.drafts=true keeps them)
  other_language: Left out {count} in another language
  heading: Took {count} as the heading of a section
  continued: Joined {count} with no question to the answer above
  reworded: Took {count} as another wording of an earlier question
  formatted: The answer is a fraction or a date, read without its cell's format, in {count}
  languages: The entries are in {languages}. To take one, set adapter.language={first}.
  filled_down: Empty cells of '{column}' take the value above them.
  above_table: Skipped {count} above the table
  repeated_header: Skipped the header, repeated in {count}
  unquoted: Took the unquoted '{separator}' as part of the last column in {count}
layout:
  mapping: "'{column}' maps each question to its answer."
  alternating: "'{marker}' tells the questions in '{column}' from the answers below them."
  single_cell: "'{column}' holds both the question and the answer."
outline:
  style: "Questions are set off by: {style}."
  outside: Skipped {count} outside any entry
  reworded: Took {count} as another wording of the question below it
  before_arrow: Took {count} before an arrow as a question
  draft: Left out the page, which is a draft (adapter.drafts=true keeps it).
  front_matter: Took the front matter's FAQ, and skipped {count} of the text
title_style:
  marker: marker
  heading: heading
  summary: summary
  bold: bold
  numbered: numbered
  line: line
  bullet: bullet
web_page:
  shown: Took the questions that the page shows.
  declared: Took the page's schema.org questions.
  partly_declared: Its schema.org data has only {declared} of them; {hidden} of these are not shown.
  undeclared: Skipped {count} on the page that these do not match.
  broken_data: "Skipped: {error}"
intents:
  no_examples: Left out {count} with no examples or no text response
  no_phrases: Left out {count} with no phrases or no text response
  other_files: Skipped {count} beside the bot's own, to be read apart
cleaned:
  repaired: Repaired {count} in which UTF-8 had been saved as Western text
  doubled: Cut the repeated second half of the answer in {count}
  training_mark: Cut the separator of a fine-tuning file from {count}
  topic_in_title: Took the category from the title in {count}
  damaged: Some characters are damaged (�) in {count}
