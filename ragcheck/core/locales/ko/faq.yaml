list:
  all: "{items}"
  first: "{items} 외 {n}개"
  note: "{what}: {places}."
count:  # each ends in 개, so that one particle fits them all
  entry: 항목 {n}개
  row: 행 {n}개
  sheet: 시트 {n}개
  question: 질문 {n}개
