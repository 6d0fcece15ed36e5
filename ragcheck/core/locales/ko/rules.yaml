rules_doubt:
  asks_for_details: 챗봇이 FAQ와 같은 정보를 되물었을 뿐 답은 하지 않았습니다.
  may_agree: 규칙은 단어를 비교하므로, 다른 표현을 모순으로 잘못 보았을 수 있습니다.
  may_be_stated: 빠진 내용을 다른 말로 안내했거나, 이 질문에는 필요 없는 내용일 수 있습니다.
  may_conflict: "FAQ와 다를 수 있는 부분이 있습니다: “{said}”"
  may_be_needed: "이 질문에 필요할 수 있는 내용이 빠졌습니다: “{fact}”"
  own_words: FAQ에 없는 표현이 많아 규칙으로는 확인할 수 없습니다.
  words_only: 단어는 FAQ와 맞지만, 규칙은 달라진 세부 내용을 놓칠 수 있습니다.
