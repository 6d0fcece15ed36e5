outage:
  alert: 페이지에 오류 메시지가 표시되었습니다.
  repeated: 서로 관련 없는 질문 {n}개에 같은 안내가 왔습니다.
  broken_off: 답변이 오류 메시지와 함께 중간에 끊겼습니다.
  earlier: 대화의 {number}번째 메시지에 답변 대신 안내만 왔습니다.
  listed: notices.always에 등록된 문구가 답변에 있습니다.
  may_be: 답변이 아니라 봇이 동작하지 않는다는 안내일 수 있습니다.
