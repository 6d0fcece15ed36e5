reading:
  removed: 봇의 답변이 채팅에서 삭제되었고, 대신 온 답변이 없습니다. 답변을 회수하는 필터가 있는지 확인해 주세요.
  only_reasoning: >-
    봇이 생각 과정만 보여 주고 답변은 하지 않았습니다. 봇이 느리다면 timeout을 늘려 주세요. 스크린샷에 답변이 보인다면
    target.selectors.reasoning을 설정해 주세요.
