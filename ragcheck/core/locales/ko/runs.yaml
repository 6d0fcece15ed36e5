gate:
  unscored: 채점한 답변 없음 (기준 {lowest} 이상)
  at_least: "{score} (기준 {lowest} 이상)"
  unpaired: 두 실행에서 모두 채점한 질문 없음
  regressions: 새로 미통과 {count}개 (최대 {most}개 허용)
  unsupported: 근거 없는 내용이 있는 답변 {n}개 (최대 {most}개 허용)
  scored: 선택한 질문 {selected}개 중 {scored}개 채점 (기준 비율 {lowest} 이상)
  no_interval: "{difference} (신뢰구간 없음)"
  difference: "{difference} (95% 신뢰구간 {low} ~ {high})"
warning:
  nothing_paired: 두 실행에서 모두 채점한 질문이 없어 비교할 수 없습니다.
  unpaired: "한쪽에서만 채점해 비교에서 뺀 질문: 기준 실행 {before}개, 이번 실행 {now}개."
  criteria: 질문 {count}개의 기대 답변이나 채점 기준이 서로 다릅니다. 같은 조건으로 비교하려면 기준 실행을 새 질문 파일로 다시 채점하세요.
  weights: "가중치가 다릅니다. 기준 실행: {before}, 이번 실행: {now}"
  rulings: "통과나 실패를 직접 결정한 채점기({scorers})가 한쪽 실행에만 있습니다. 기준 실행을 같은 채점기로 다시 채점하세요."
  thresholds: "판정 기준 점수가 다릅니다. 기준 실행: {before}, 이번 실행: {now}"
  version: 채점한 ragcheck 버전이 다릅니다(기준 실행 {before}, 이번 실행 {now}). 기준 실행을 다시 채점하세요.
  grader: "채점 방식이 다릅니다(기준 실행 {before}, 이번 실행 {now}). mode=compare는 두 실행을 같은 방식으로 채점합니다."
  unsupported: "근거 없는 내용을 다루는 방식(unsupported)이 다릅니다. 기준 실행: {before}, 이번 실행: {now}"
  regraded_baseline: 기준 실행은 채점 방식이 달라, 저장된 답변을 이번 실행과 같은 방식(grader={grader})으로 다시 채점했습니다. 저장된 결과는 그대로입니다.
  regraded_run: 이번 실행은 채점 방식이 달라, 저장된 답변을 기준 실행과 같은 방식(grader={grader})으로 다시 채점했습니다. 저장된 결과는 그대로입니다.
  regraded_both: 두 실행의 저장된 답변을 같은 방식(grader={grader})으로 다시 채점했습니다. 저장된 결과는 그대로입니다.
  masked: 개인정보를 가린 답변 {n}개는 실행 폴더가 없어 다시 채점하지 못했고, 이전 판정을 그대로 씁니다.
  faq_lost: 결과 파일에는 FAQ가 들어 있지 않아, 답변 내용을 그 파일에 인용된 부분과만 대조했습니다. 실행 폴더를 지정하거나 faq=와 knowledge=를 입력하세요.
  unjudged: 다시 채점한 답변 {n}개는 비용이 들기 때문에 평가 모델에 묻지 않았습니다. 평가받으려면 그 실행을 평가 모델과 함께 다시 채점하세요.
  overruled: 질문 {count}개는 한쪽 실행에서만 사람이 판정을 바꿨습니다.
  subset: 통과하지 못했거나 바뀐 질문만 물은 실행이 있어, 봇 전체를 비교한 것이 아닙니다.
  asked_again: 이전에 통과하지 못한 질문을 골라 다시 물었습니다. 봇이 그대로여도 일부는 운으로 통과하므로 차이가 실제보다 좋게 나오며, 신뢰구간은 내지 않습니다. 전체 실행으로 확인하세요.
  stopped: 중간에 멈춘 실행이 있어, 그때까지 물은 질문만 비교했습니다.
stopped:
  interrupted: 실행을 중단했습니다.
  no_stored_reply: 저장된 답변이 없는 질문이 있습니다.
  max_chats: 대화 수 한도(max_chats={most})에 이르렀습니다.
  max_handoffs: 상담원 연결 한도(max_handoffs={most})에 이르렀습니다.
  notices: "대화 {n}건이 연달아 오류로 끝났습니다. 채널이 안내문만 보냅니다: “{notice}” 실제 답변이라면 notices.never=에 그 문구를 넣고 이어서 실행하세요."
  errors: "대화 {n}건이 연달아 오류로 끝났습니다. 마지막 오류: {error}"
run:
  without_model: 채점 모델을 불러오지 못해 규칙으로 채점했습니다. 규칙은 판정을 더 자주 틀리며, 특히 표현을 바꾼 답변과 지어낸 내용에 약합니다.
  empty_reply: 봇의 답변이 비어 있습니다.
  still_watched: 답변이 더 올 수 있는 동안 실행이 멈췄습니다. 이어서 실행하면 다시 묻습니다.
  unused_decision: "{file} {line}번째 줄: '{question}'에 대한 판정은 반영하지 않았습니다. 질문, 기대 답변, 봇의 답변이 모두 같은 결과가 없습니다."
knowledge:
  faq_in_part: "{file}에 FAQ 항목 일부가 없고 {faq} 파일을 읽을 수 없어, 근거 없는 내용은 표시만 하고 판정에는 반영하지 않습니다. faq=로 FAQ를 지정하세요."
  own_reference: 답변 {n}개는 FAQ와 질문 표현이 달라 각 행의 기준 답변으로 채점합니다.
  other_reference: "행 {n}개는 기준 답변이 FAQ의 답변과 달라 FAQ의 답변으로 채점합니다. 첫 번째 질문: {first}"
