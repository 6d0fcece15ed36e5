capture:
  empty: 봇의 답변이 비어 있습니다.
  too_long: 답변이 {limit}자를 넘습니다.
  timed_out: "{seconds}초 안에 답변이 끝나지 않았습니다. 봇이 느린 것뿐이라면 timeout= 값을 늘리세요."
  in_turn: "메시지 {total}개 중 {number}번째: {detail}"
  no_row: "{path} 파일에 이 질문의 행이 더 이상 없습니다."
retry:
  long_wait: 서버가 {seconds}초를 기다리라고 요청했는데, {setting} 값({limit}초)보다 깁니다. 나중에 이어서 실행하세요.
  attempts: "{n}번 시도했습니다."
  slow_down: concurrency= 값을 낮추거나 rate_limit= 옵션을 설정하세요.
request:
  no_connection: "{url}에 연결할 수 없습니다({error}). 주소를 확인하세요."
  failed: 요청이 실패했습니다({error}). 봇이 이미 답했을 수 있어 다시 보내지 않습니다.
  status: 봇이 HTTP {status} 응답을 보냈습니다.
  redirect: "URL을 다음 주소로 바꾸세요: {url}"
  check_body: target.body를 확인하세요.
  check_key: target.headers의 키를 확인하세요.
  check_url: URL을 확인하세요.
  check_method: URL과 target.method를 확인하세요.
  no_variable: 요청에 필요한 환경 변수 {name} 값이 없습니다. 값을 설정하세요.
  bad_header: "'{name}' 헤더에 줄바꿈이나 제어 문자가 있습니다. 값을 확인하세요."
  bad_url: "'{url}' 값으로는 웹 주소를 만들 수 없습니다. 값을 확인하세요."
response:
  quote: "받은 내용: {text}"
  too_long: 응답이 {limit}자를 넘습니다.
  not_text: 응답이 텍스트가 아니라 {kind} 형식입니다.
  broken_json: 응답의 JSON이 깨졌거나 중간에 끊겼습니다.
  web_page: 응답이 웹 페이지입니다. API 주소를 넣거나 target=web을 사용하세요.
  not_json: target.reply에 JSON 경로가 설정되어 있지만 응답은 JSON이 아닙니다.
  error: 봇이 오류를 알려 왔습니다.
  stopped_early: 모델이 답변을 끝내기 전에 멈췄습니다({reason}).
  no_end_mark: 종료 표시가 오기 전에 스트림이 끊겼습니다.
  error_event: 스트림으로 오류가 전달되었습니다.
  broken_event: 이벤트의 JSON이 깨졌거나 중간에 끊겼습니다.
  named_events: 스트림에 '{name}' 이벤트가 있습니다. 답변이 담긴 이벤트의 이름을 target.stream.event= 옵션에 지정하세요.
reply_path:
  no_text: "'{path}' 경로에 텍스트가 없습니다."
  unclear: 어느 부분이 답변인지 알 수 없습니다.
  set_it: "{option}= 옵션에 답변의 경로를 지정하세요."
  keeps_missing: 봇은 응답하지만 그 안에서 답변을 찾지 못했습니다. 답변을 찾을 설정을 더해 이어서 실행하세요.
  try: "답변을 읽으려면 다음 설정을 추가하세요: {settings}"
  preset: 이 형식의 응답은 target={name} 설정으로 읽을 수 있습니다.
  text_at: "텍스트가 있는 경로: {paths}"
function:
  raised: "{name} 함수에서 오류가 났습니다: {error}"
  at_line: "{error} ({file} {line}번째 줄)"
  not_text: 텍스트가 아닌 {kind} 값을 반환했습니다.
judge:
  no_answer: "평가 모델이 응답하지 않았습니다: {reason}"
  other_format: "{url}의 응답이 {kind} 형식이 아닙니다."
  too_long: 내용이 {limit}자를 넘어 평가 모델에 보내지 않았습니다.
  cut_off: 평가 모델의 응답이 judge.max_tokens 한도에서 잘렸습니다.
  not_json: 평가 모델의 응답이 JSON이 아닙니다({error}).
  misfit: "평가 모델의 응답이 정해진 형식에 맞지 않습니다: {fault}"
  keeps_failing: "평가 모델 서버가 {n}번 연속으로 실패했습니다: {reason}"
  no_credit: "평가 모델 계정에 남은 크레딧이 없습니다: {reason}"
  refused: "평가 모델이 요청을 거부했습니다. {advice}: {reason}"
  check_key: 키를 확인하세요
  check_billing: 계정의 결제 상태를 확인하세요
  check_access: 이 키로 judge.model을 쓸 수 있는지 확인하세요
  check_model: judge.model과 judge.base_url을 확인하세요
  cancelled: 평가 모델 호출이 중단되었습니다.
