model_doubt:
  may_agree: “{said}” 부분이 FAQ와 어긋나는지 확실하지 않습니다.
  may_be_enough: 같은 내용을 다른 말로 했거나, 이 질문에는 필요 없는 내용일 수 있습니다.
  may_be_wrong: “{said}” 부분을 FAQ와 대조해 보세요. 맞는 내용인지 확실하지 않습니다.
  may_follow: FAQ에 없는 숫자이지만 계산한 값일 수 있습니다. 계산이 맞는지 확인해 보세요.
  may_lack: 질문에 필요한 내용이 답변에서 빠졌을 수 있습니다.
  may_need: “{fact}” 내용이 답변에서 빠졌을 수 있습니다. 질문에 필요한 내용인지 확인해 보세요.
