list:
  all: "{items}"
  first: "{items} and {n} more"
  note: "{what}: {places}."
count:
  entry: ["{n} entry", "{n} entries"]
  row: ["{n} row", "{n} rows"]
  sheet: ["{n} sheet", "{n} sheets"]
  question: ["{n} question", "{n} questions"]
