generated:
  unanswered: 글로 된 답변이 없는 {count}를 제외했습니다
  merged: 질문이 같은 {count}를 앞의 항목에 합쳤습니다
  several_answers: "{count}는 답변이 여러 가지여서 그중 어느 것이든 정답으로 인정합니다"
  repeated_questions: 중복 질문 {n}개
  unclear_title: 그것만으로는 뜻이 분명하지 않은 {count} 앞에 분류를 붙였습니다
  titles: 제목 {n}개
  saved: "{count}를 {file}에 저장했습니다. 이 파일에서 질문을 수정할 수 있습니다."
  unsaved: "{file}에 저장할 수 없어 질문은 이번 실행 폴더에만 보관합니다."
question_file:
  encoding: "{file} 파일을 {encoding} 인코딩으로 읽었습니다."
  faq_changed: "{file} 파일을 만든 뒤 {faq} 파일이 바뀌었습니다: {changes}. 직접 수정한 내용은 유지하면서 반영하려면 다음을 실행하세요: ragcheck mode=generate update=true {keys}"
  faq_unreadable: "{file} 파일을 만든 뒤 {faq} 파일이 바뀌었을 수 있지만 읽을 수 없습니다. {error}"
  needs_review: "{count}의 FAQ 답변이 바뀌었습니다: {ids}. 채점 기준을 확인한 뒤 'needs_review'를 지워 주세요."
  old_criteria: "다음 질문은 'expected'만 수정되고 채점 기준은 그대로입니다: {ids}. 기준도 수정하거나, 새로 생성되도록 기준을 지워 주세요."
  newer_workbook: "지금 쓰는 {file} 파일보다 {workbook} 파일이 더 최신입니다. 이 파일을 쓰려면 questions={workbook} 설정을 추가하세요."
faq_change:
  answers: 바뀐 답변 {n}개
  questions: 표현이 바뀐 질문 {n}개
  added: 새 항목 {n}개
  removed: 삭제된 항목 {n}개
updated:
  added: "{count}를 추가했습니다"
  changed: "{count}에 바뀐 답변을 반영했습니다"
  flagged: 이전 답변을 기준으로 수정된 {count}에 'needs_review' 표시를 했습니다
  retired: FAQ에서 사라진 {count}를 'retired'로 옮겼습니다
replies_file:
  read: "{file}에서 답변 {n}개를 읽었습니다."
  read_encoded: "{file}에서 답변 {n}개를 {encoding} 인코딩으로 읽었습니다."
  columns: "사용한 열: {columns}."
  parts: "답변과 함께 읽은 열: {columns}."
  no_reference: 기준 답변이 있는 열은 없습니다(adapter.reference).
  blank: 질문도 답변도 없는 {count}를 제외했습니다
  skipped_sheets: 숨겨져 있거나 답변이 없는 {count}를 건너뛰었습니다(adapter.sheet로 지정할 수 있습니다)
  unmatched: "답변 {n}개는 그 파일에 해당하는 질문이 없어 원래 기준으로 채점합니다. 첫 번째 질문: {first}"
selection:
  uncovered: 표본 {sample}개로는 주제 {n}개를 모두 다룰 수 없습니다. select.sample을 늘려 주세요.
agent:
  timed_out: 에이전트가 {seconds}초 안에 답하지 않았습니다. timeout= 값을 늘려 주세요.
  empty: 모델의 답변이 비어 있습니다.
  failed: "OpenAI 채팅 모델 '{model}' 호출에 실패했습니다: {error}"
  no_answer: OpenAI 채팅 모델 '{model}'에서 답변을 받지 못했습니다.
  cut_off: "OpenAI 채팅 모델 '{model}'의 답변이 중간에 끊겼습니다: {why}."
embedder:
  failed: "OpenAI 임베딩 모델 '{model}' 호출에 실패했습니다: {error}"
  miscounted: OpenAI 모델 '{model}'에 텍스트 {texts}개를 보냈지만 벡터는 {vectors}개를 받았습니다.
  bad_vector: 임베딩 모델이 0이거나 숫자가 아닌 벡터를 반환했습니다. 다른 모델을 사용해 보세요.
