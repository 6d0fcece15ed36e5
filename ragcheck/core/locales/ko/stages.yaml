stage: {retrieval: 검색, knowledge: 오래된 문서, generation: 모델}
stages:
  title: 검색, 문서, 모델 중 어디의 문제인가
  help: 통과하지 못한 답변마다 봇이 검색해 온 출처를 확인했습니다.
  retrieval: 필요한 내용이 어느 출처에도 없습니다.
  knowledge: 출처에 틀린 내용이 있습니다.
  generation: 출처에는 문제가 없습니다.
  untraced: 나머지 {n}건은 출처 본문으로 확인할 수 없었습니다.
  count: "{stage} {n}건"
  counts: "단계별 실패: {counts}."
  column: 단계
  source: 출처 {n}
  fact: 출처에 없음
stage_finding:
  retrieval: 봇이 검색해 온 출처 어디에도 필요한 내용이 없습니다.
  knowledge: 봇이 검색해 온 출처에 틀린 내용이 있습니다.
  generation: 봇이 검색해 온 출처에는 맞는 내용이 있었습니다.
  made_up: 맞는 출처가 있었는데도 어느 출처에도 없는 내용을 덧붙였습니다.
  conduct: 출처가 아니라 봇이 답하는 방식의 문제입니다.
advice_retrieval:
  any: 이 내용을 봇의 문서에 추가하세요. 이미 있다면 검색이 놓친 것이니, 문서 제목에 고객이 쓰는 표현을 넣거나 검색 결과 수를 늘리세요.
advice_knowledge:
  any: 인용된 문서를 고치거나 삭제하세요. 그 문서가 최신이라면 FAQ를 고치세요.
  forbidden_claim: 인용된 문서에서 그 내용을 지우고, 봇의 지침에서도 금지하세요.
  unsupported_claim: 사실이 아니라면 인용된 문서에서 지우세요. 사실이라면 FAQ에 추가하거나 그 문서를 knowledge=로 지정하세요.
advice_generation:
  any: 출처의 수치와 조건을 그대로 전하도록 봇에 지시하거나 더 나은 모델을 써 보세요. 문서는 고치지 않아도 됩니다.
  not_in_knowledge: 출처에 답이 있었습니다. 답변을 거절하게 만드는 규칙이나 점수 기준을 완화하세요.
  handoff: 출처에 답이 있었습니다. 이런 대화를 상담원에게 넘기는 규칙의 범위를 좁히세요.
  answered_other_entry: 봇이 엉뚱한 출처로 답했습니다. 맞는 출처가 먼저 오게 하거나, 넘기는 문서 수를 줄이거나, 더 나은 모델을 써 보세요.
  missing_keyword: 질문에 필요한 내용을 출처에서 빠짐없이 전하도록 봇에 지시하세요. 답변에 다른 표현으로 들어 있다면 질문 파일의 variants에 추가하세요.
  condition_unmet: 출처에 나온 경우와 예외를 모두 안내하도록 봇에 지시하세요.
  forbidden_claim: 봇의 지침에서 그 내용을 금지하세요. 출처에는 없는 내용입니다.
  unsupported_claim: 출처에 있는 내용만 말하도록 봇에 지시하세요. 사실이라면 FAQ에 추가하거나 그 내용이 담긴 파일을 knowledge=로 지정하세요.
