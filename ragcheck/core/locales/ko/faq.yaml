list:
  all: "{items}"
  first: "{items} 외 {n}개"
  note: "{what}: {places}."
count:  # each ends in 개, so that one particle fits them all
  entry: 항목 {n}개
  row: 행 {n}개
  sheet: 시트 {n}개
  question: 질문 {n}개
  line: 줄 {n}개
  title: 제목 {n}개
  object: 객체 {n}개
  file: 파일 {n}개
  intent: 인텐트 {n}개
place:
  row: "{within}{at}행"
  line: "{within}{at}번째 줄"
  entry: "{within}{at}번째 항목"
  question: "{within}{at}번째 질문"
  item: "{within}{at}번째 항목"
  text_line: "{within}본문 {at}번째 줄"
  intent: "{within}인텐트 {at}"
  top: "{within}문서 최상위"
read:
  file: "{path}에서 {count}를 {format} 형식으로 읽었습니다."
  encoded_file: "{path}에서 {count}를 {format} 형식으로 읽었습니다. 인코딩은 {encoding}입니다."
  encoded_files: "{count}를 {encoding} 인코딩으로 읽었습니다"
  in_sheet: "'{name}' 시트: {note}"
  in_file: "{name}: {note}"
  columns: "사용한 열: {columns}."
  unnamed_columns: "사용한 열(머리글 행 없음): {columns}."
  keys: "사용한 키: {columns}."
  no_question: 질문이 없는 {count}를 제외했습니다
  other_keys: FAQ 항목과 키가 다른 {count}를 건너뛰었습니다
  other_list: "'{list}' 목록은 건너뛰었습니다. 읽으려면 adapter={list} 설정을 지정하세요."
  skipped_sheets: 숨겨져 있거나 질문이 없는 {count}를 건너뛰었습니다(adapter.sheet로 지정할 수 있습니다)
  skipped_files: 가져올 FAQ가 없는 {count}를 건너뛰었습니다
  further_page: 내보낸 자료에 다음 페이지가 더 있습니다. 모든 페이지를 한 폴더에 저장한 뒤 그 폴더를 지정하세요.
taken:
  question: 질문 = {names}
  answer: 답변 = {names}
  paraphrases: 유사 질문 = {names}
  topic: 주제 = {names}
  subtopic: 하위 주제 = {names}
  id: ID = {names}
  keywords: 키워드 = {names}
  frequency: 빈도 = {names}
  language: 언어 = {names}
  pair: "{first}; {second}"
  guessed: "{columns} (내용을 보고 판단했습니다. 틀렸다면 adapter.question과 adapter.answer를 지정하세요)"
rows:
  draft: 초안이나 비공개로 표시된 {count}를 제외했습니다(포함하려면 adapter.drafts=true)
  other_language: 다른 언어로 된 {count}를 제외했습니다
  heading: "{count}를 구역 제목으로 보았습니다"
  continued: 질문이 없는 {count}를 바로 위 답변에 이어 붙였습니다
  reworded: "{count}를 앞선 질문의 다른 표현으로 보았습니다"
  formatted: "{count}는 답변이 소수나 날짜인데 셀 서식 없이 읽었습니다"
  languages: 여러 언어({languages})의 항목이 있습니다. 하나만 쓰려면 adapter.language={first}처럼 지정하세요.
  filled_down: "'{column}' 열의 빈 셀에는 바로 위의 값을 적용했습니다."
  above_table: 표 위에 있는 {count}를 건너뛰었습니다
  repeated_header: 머리글이 반복된 {count}를 건너뛰었습니다
  unquoted: "{count}에서 따옴표로 묶이지 않은 '{separator}' 기호를 마지막 열의 내용으로 보았습니다"
layout:
  mapping: "'{column}' 열에 질문과 답변이 짝을 이루어 들어 있습니다."
  alternating: "'{marker}' 열을 보고 '{column}' 열의 질문과 그 아래 답변을 구분했습니다."
  single_cell: "'{column}' 열에 질문과 답변이 함께 들어 있습니다."
outline:
  style: "질문을 구분한 기준: {style}."
  outside: 어느 항목에도 속하지 않는 {count}를 건너뛰었습니다
  reworded: "{count}를 바로 아래 질문의 다른 표현으로 보았습니다"
  before_arrow: 화살표 앞에 있는 {count}를 질문으로 보았습니다
  draft: 초안인 페이지여서 제외했습니다(포함하려면 adapter.drafts=true).
  front_matter: 문서 머리말(front matter)의 FAQ를 가져오고, 본문의 {count}는 건너뛰었습니다
title_style:
  marker: Q 같은 질문 표시
  heading: 제목
  summary: 접는 영역의 제목
  bold: 굵은 글씨
  numbered: 번호
  line: 질문으로 된 줄
  bullet: 글머리 기호
web_page:
  shown: 페이지에 표시된 질문을 가져왔습니다.
  declared: 페이지의 schema.org 데이터에서 질문을 가져왔습니다.
  partly_declared: schema.org 데이터에는 질문이 {declared}개만 있고, 그중 {hidden}개는 페이지에 표시되지 않습니다.
  undeclared: 이 질문들과 맞지 않는 페이지의 {count}는 건너뛰었습니다.
  broken_data: "읽을 수 없는 데이터를 건너뛰었습니다: {error}"
intents:
  no_examples: 예문이나 텍스트 응답이 없는 {count}를 제외했습니다
  no_phrases: 학습 문구나 텍스트 응답이 없는 {count}를 제외했습니다
  other_files: 봇 설정과 함께 있는 {count}는 건너뛰었으니 따로 읽어 주세요
cleaned:
  repaired: UTF-8이 서유럽 문자로 잘못 저장된 {count}를 복구했습니다
  doubled: "{count}에서 답변의 반복된 뒷부분을 잘라 냈습니다"
  training_mark: "{count}에서 파인튜닝 파일의 구분 기호를 잘라 냈습니다"
  topic_in_title: "{count}는 제목에서 카테고리를 가져왔습니다"
  damaged: "{count}에 깨진 글자(�)가 있습니다"
