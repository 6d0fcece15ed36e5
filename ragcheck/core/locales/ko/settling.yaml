settling:
  checked: 평가 모델이 답변을 문장별로 확인했습니다. {reason}
  slipped: 평가 모델의 근거를 확인할 수 없어 검토 대상으로 남겼습니다. {slip}
  too_long: 답변과 기대 답변이 너무 길어 평가 모델에 보내지 않았습니다.
  not_there: "원문에 없는 인용: “{text}”"
  no_quote: 인용 없이 판단했습니다.
  skipped: "판단하지 않은 내용: “{text}”"
  no_such_number: 묻지 않은 {number}번 항목을 판단했습니다.
  two_minds: "서로 다르게 판단한 내용: “{text}”"
  unproven: "근거 없이 맞다고 본 내용: “{text}”"
  nothing_needed: 이 질문에 필요한 내용이 하나도 없다고 보았습니다.
