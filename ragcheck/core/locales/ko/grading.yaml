text:
  pair: "{first} {second}"
reason:
  keywords: 키워드 {n}개 중 {found}개를 찾았습니다.
  conditions: 조건 {n}개 중 {found}개를 안내했습니다.
  facts: 핵심 내용 {n}개 중 {found}개를 안내했습니다.
  missing: "{count} 빠진 것: {missed}"
  missing_more: "{count} 빠진 것: {missed} 등"
  asked: 기대한 대로 추가 정보를 물었습니다.
  not_asked: 문제 해결에 필요한 정보를 묻지 않았습니다.
  answered: 되묻거나 넘기지 않고 답했습니다.
  only_handoff: 답하지 않고 상담원에게 넘겼습니다.
  only_asks: 답하지 않고 되묻기만 했습니다.
  only_refers: 답하지 않고 고객센터로 문의하라고만 했습니다.
  offers_staff: 상담원 연결을 제안했습니다.
  exact: 기대 답변과 똑같습니다.
  inexact: 기대 답변과 글자 그대로 같지는 않습니다.
  empty: 답변이 비어 있습니다.
  cosine: 기대 답변과의 코사인 유사도는 {cosine:.2f}입니다({embedder} 임베딩).
  bare_list: 답변이 단어만 나열하고 있습니다.
  no_fact: 기대 답변과 겹치는 내용이 없습니다.
  other_language: "기대 답변과 다른 언어로 답했습니다. 답변: {given} / 기대 답변: {wanted}"
  only_sources: 답변 없이 출처만 나열했습니다.
  unsupported_words: "FAQ와 참고 자료에 근거가 없습니다: {words} / 문장: {quote}"
  more_claims: 근거 없는 안내가 {n}건 더 있습니다.
  lowest: "{scorer} 점수가 {value:.2f}입니다."
  scorer_failed: "'{scorer}' 채점 중 오류가 났습니다. {error}"
  grader_failed: 답변을 분석하는 중 오류가 났습니다. {error}
  overruled: "사람이 판정을 바꿨습니다: {before} → {after}"
language: {ko: 한국어, en: 영어 등 로마자 언어, ru: 러시아어, cjk: 일본어 또는 중국어}
conflict: {value: 수치, swap: 경우가 뒤바뀜, flip: 반대로 안내, detail: 세부 내용, meaning: 의미}
contradiction:
  value: "수치가 다릅니다. FAQ: {expected} / 봇: {said}"
  swap: "경우가 뒤바뀌었습니다. FAQ: {expected} / 봇: {said}"
  flip: "반대로 안내했습니다. FAQ: {expected} / 봇: {said}"
  detail: "세부 내용이 다릅니다. FAQ: {expected} / 봇: {said}"
  meaning: "FAQ와 어긋납니다. FAQ: {expected} / 봇: {said}"
  elsewhere: "다른 자료와 어긋납니다. {source}: {expected} / 봇: {said}"
  in_sentences: "{words} (원문: {expected} / 봇의 문장: {said})"
unsure:
  unexplained: 채점기가 판정을 확신하지 못합니다.
  may_be_true: 근거를 찾지 못한 안내가 있지만 사실일 수도 있습니다.
  second_passes: "'{scorer}' 채점에서는 통과로 보았습니다."
  second_rejects: "'{scorer}' 채점에서는 통과로 보지 않았습니다."
  only_offers_staff: 상담원 연결을 제안했지만 실제로 연결했는지는 알 수 없습니다.
  points_to_staff: 상담원에게 문의하라고 안내했는데, 이것으로 충분할 수도 있습니다.
  no_clear_act: 답변인지 거절인지 상담원 연결인지 분명하지 않습니다.
  also_answers: 거절하면서도 답변을 한 것으로 보입니다.
bad_score:
  type: "Score가 아닌 값을 돌려주었습니다: {type}"
  value: "점수는 0에서 1 사이여야 합니다. 받은 값: {value}"
  evidence: evidence는 Evidence의 튜플이어야 합니다.
  causes: causes는 이름의 튜플, advice는 문자열이어야 합니다.
  ruling: 'ruling은 "pass", "fail" 또는 None이어야 합니다. 받은 값: {ruling}'
  revision: revise는 Assessment를 담은 Revision이나 None을 돌려주어야 합니다.
  details: "details에는 JSON 값만 넣을 수 있습니다: {error}"
cause:
  not_in_knowledge: 지식에 없음
  missing_keyword: 핵심 내용 누락
  condition_unmet: 조건 안내 누락
  no_follow_up: 추가 질문 없음
  contradiction: FAQ와 다른 안내
  forbidden_claim: 금지된 안내
  unsupported_claim: 근거 없는 안내
  answered_other_entry: 다른 질문에 답함
  handoff: 상담원에게 넘김
  asked_back: 되묻기만 함
  other_language: 다른 언어로 답함
  expectation_unmet: 기대한 대응이 아님
  low_score: 낮은 점수
  no_criteria: 채점 기준 없음
  no_reply: 응답 없음
  incomplete_reply: 답변 끊김
  service_notice: 장애·운영 안내
  target_error: 대화 실패
  scorer_error: 채점 오류
finding:
  not_in_knowledge: 봇이 모른다고 답했습니다.
  missing_keyword: 기대 답변의 핵심 내용이 빠졌습니다.
  condition_unmet: 기대 답변에 있는 경우 중 일부를 안내하지 않았습니다.
  no_follow_up: 문제 해결에 필요한 정보를 묻지 않았습니다.
  contradiction: 기대 답변과 어긋나는 내용을 안내했습니다.
  forbidden_claim: 해서는 안 되는 안내를 했습니다.
  unsupported_claim: FAQ와 참고 자료에 근거가 없는 내용을 안내했습니다.
  answered_other_entry: 다른 FAQ 항목의 답을 했습니다.
  handoff: 답하지 않고 상담원에게 넘겼습니다.
  asked_back: 답하지 않고 되묻기만 했습니다.
  other_language: 기대 답변과 다른 언어로 답했습니다.
  expectation_unmet: 이 질문에 기대한 대응을 하지 않았습니다.
  no_handoff: 상담원에게 연결해야 하는데 연결하지 않았습니다.
  no_decline: 답변을 거절해야 하는데 거절하지 않았습니다.
  low_score: 답변이 기대 답변에 미치지 못합니다.
  no_criteria: 답변을 판정할 기준이 없습니다.
  no_reply: 봇이 답하지 않았습니다.
  incomplete_reply: 답변이 중간에 끊겼습니다.
  service_notice: 답변 대신 오류, 운영 시간 종료, 사용량 초과 같은 안내만 왔습니다.
  target_error: 대화를 진행하지 못했습니다.
  scorer_error: 채점 중 오류가 나서 점수가 없습니다.
quoting:
  missing_keyword: "빠진 내용: {quotes}"
  condition_unmet: "안내하지 않은 경우: {quotes}"
  contradiction: "FAQ와 다릅니다. FAQ: {expected} / 봇: {said}"
  forbidden_claim: "해서는 안 되는 안내: {quotes}"
  unsupported_claim: "FAQ와 참고 자료에 근거가 없는 안내: {quotes}"
  answered_other_entry: "다른 항목의 답을 했습니다: {quotes}"
advice:
  not_in_knowledge: 이 답변을 봇의 지식에 추가하세요. 이미 있다면 고객이 쓰는 표현을 문서 제목에 넣으세요.
  missing_keyword: 빠진 내용을 봇의 문서에 보완하세요. 다른 말로 이미 답했다면 그 표현을 질문 파일의 variants에 추가하세요.
  condition_unmet: 경우별 안내를 봇 문서의 한 문단에 모아 적으세요.
  no_follow_up: 해결책을 안내하기 전에 무엇을 물어야 하는지 봇의 지침에 적으세요.
  contradiction: 어느 쪽이 최신인지 확인하고 봇의 문서나 FAQ를 고치세요.
  forbidden_claim: 봇의 문서에서 해당 내용을 지우고, 지침에도 금지한다고 적으세요.
  unsupported_claim: 사실이 아니라면 봇의 문서에서 지우고, 문서에 있는 내용만 답하도록 지침을 고치세요. 사실이라면 FAQ에 추가하거나 그 내용이 담긴 파일을 knowledge=로 지정하세요.
  answered_other_entry: 두 문서가 잘 구분되도록 제목부터 다듬으세요.
  handoff: 이 답변을 봇의 지식에 추가하거나 상담원 연결 규칙의 범위를 좁히세요.
  asked_back: 되묻기 전에 일반적인 안내부터 하도록 지침을 고치세요.
  other_language: 고객이 쓴 언어로 답하도록 봇을 설정하세요.
  expectation_unmet: 이런 질문에 대한 규칙을 봇의 지침에 추가하세요.
  low_score: 두 답변을 비교해 보고 봇의 문서를 FAQ에 맞추세요.
  no_criteria: 질문 파일에 기대 답변이나 키워드를 넣으세요.
  no_reply: 봇이 켜져 있는지 확인하거나 timeout을 늘린 뒤 이어서 실행하세요.
  incomplete_reply: timeout을 늘린 뒤 이어서 실행하세요.
  service_notice: 봇이 운영 중일 때 이어서 실행하세요. 실제 답변이라면 그 문구를 notices.never에 추가하세요.
  target_error: 같은 주소로 mode=doctor를 실행해 원인을 찾은 뒤 이어서 실행하세요.
  scorer_error: 채점기의 오류를 해결한 뒤 mode=rescore를 실행하세요. 답변은 저장되어 있습니다.
passed:
  answered: 기대 답변의 내용을 담고 있습니다.
  mostly: 빠진 내용이 있지만 통과 기준은 넘었습니다.
  handoff: 기대한 대로 상담원에게 연결했습니다.
  decline: 기대한 대로 답변을 거절했습니다.
