chat_step:
  tab: 탭 열기
  load: 페이지 불러오기
  open: 채팅 열기
  find: 채팅창 찾기
  button: 버튼 누르기
  form: 양식 입력
  greeting: 인사말 기다리기
  type: 질문 입력
  send: 질문 보내기
  read: 답변 읽기
  handoff: 상담원 연결 확인

chat_sign:
  a_stop_button: 중지 버튼 표시
  a_typing_indicator: 입력 중 표시
  progress_text: 진행 중 문구
  an_open_request: 끝나지 않은 요청
  only_an_acknowledgement: 기다려 달라는 안내만 받음

widget:
  failed: "'{step}' 단계에서 실패했습니다: {problem}"
  crashed: 페이지가 비정상 종료되었거나, 닫혔거나, 다른 곳으로 이동했습니다({what}). 실행을 이어서 하면 다시 질문합니다.
  frozen: 응답 없음
  unreachable: >-
    {url}에 접속할 수 없습니다({reason}). 주소와 네트워크, target.proxy를 확인해 주세요. 느린 사이트라면
    target.wait.startup을 늘려 주세요.
  error_page: >-
    사이트가 HTTP {status} 오류를 반환했습니다. 주소를 확인해 주세요. 로그인이 필요한 페이지라면 target.storage_state나
    target.headers를 설정해 주세요.
  step_unmatched: "{seconds:g}초 안에 화면에서 해당 요소를 찾지 못했습니다. target.steps를 수정해 주세요."
  field_refuses: 입력란에 글자가 입력되지 않습니다. 선택자를 확인하고, 입력란을 가리는 창을 닫아 주세요.
  broken_code: "채널 플러그인에서 오류가 발생했습니다: {error}"
  slow_code: >-
    채널 플러그인이 {seconds:g}초 안에 작업을 끝내지 못했습니다. 무엇을 기다리는지 확인해 주세요. 느린 사이트라면
    target.wait.startup을 늘려 주세요.
  early_handoff: >-
    질문하기 전부터 상담원에게 연결된 상태로 보여 질문을 보내지 않았습니다. 스크린샷에 상담원 연결 표시가 없다면
    target.handoff_notice나 채널의 is_handed_off(await 누락 여부)를 확인해 주세요.
  no_button: "{seconds:g}초 안에 '{label}' 버튼이 나타나지 않았습니다. target.buttons를 수정해 주세요."
  two_inputs: "'{first}', '{second}' 둘 다 채팅 입력란처럼 보입니다."
  input_unmatched: "{seconds:g}초 안에 target.selectors.input에 맞는 요소를 찾지 못했습니다. 페이지가 바뀌었을 수 있습니다."
  no_input: "{seconds:g}초 안에 채팅 입력란이 나타나지 않았습니다."
  clicked: "클릭한 요소: {labels}."
  try_inputs: "다음 중 채팅 입력란이 있다면 해당 설정을 명령에 추가해 주세요: {settings}."
  try_launchers: "다음 중 채팅을 여는 버튼이 있다면 해당 설정을 명령에 추가해 주세요: {settings}."
  setting: "{setting} ({label})"
  set_selectors: 주소를 확인하거나 target.selectors.launcher와 target.selectors.input을 설정해 주세요.
  other_ways: >-
    먼저 양식을 입력하거나 버튼을 눌러야 하는 채팅이라면 target.form이나 target.buttons를 설정하고, 채팅이 늦게 뜬다면
    target.wait.startup을 늘려 주세요.
  locked: 입력란이 계속 잠겨 있습니다. 봇이 제시한 버튼을 먼저 눌러야 할 수 있습니다.
  dialog: 대화 상자 때문에 키보드 입력이 되지 않습니다. target.steps로 대화 상자를 닫아 주세요.
  cut_short: >-
    질문 {n}자 중 {taken}자만 입력되어 보내지 않았습니다. 질문을 줄이거나 target.selectors.input을 확인해 주세요.
  not_sent: Enter 키로도 버튼으로도 전송되지 않았습니다. target.selectors.send를 설정해 주세요.
  request_failed: 위젯이 봇에 보낸 요청이 실패했습니다({failure}). 봇 서버를 확인한 뒤 실행을 이어서 해 주세요.
  still_busy: "{seconds:g}초가 지나도 답변이 끝나지 않았습니다(채팅 상태: {sign}). timeout을 늘려 주세요."
  still_changing: "{seconds:g}초가 지나도 답변 내용이 계속 바뀌고 있었습니다. timeout을 늘려 주세요."
  only_busy: "{seconds:g}초가 지나도 답변이 오지 않았습니다(채팅 상태: {sign}). timeout을 늘려 주세요."
  message_unmatched: 새 글이 나타났지만 target.selectors.message에 맞는 것은 없었습니다. 이 선택자를 수정해 주세요.
  only_greeting: >-
    봇이 {seconds:g}초 동안 인사말만 보냈습니다. 봇이 켜져 있는지 확인해 주세요. 스크린샷에 답변이 보인다면
    target.selectors.message를 설정해 주세요.
  silent: >-
    봇이 {seconds:g}초 동안 아무 말도 하지 않았습니다. 봇이 켜져 있는지 확인해 주세요. 스크린샷에 답변이 보인다면
    target.selectors.message를 설정해 주세요.

browser:
  install: >-
    다음 명령으로 설치해 주세요: python -m playwright install --with-deps chromium (Debian에서는 apt-get install
    chromium). 이미 설치된 브라우저를 쓰려면 target.browser.path나 환경 변수 RAGCHECK_BROWSER를 설정해 주세요.
  not_found: 브라우저를 찾지 못했습니다.
  not_runnable: "{source}에 지정한 경로({path})는 실행할 수 있는 브라우저가 아닙니다."
  own: 기본 브라우저
  no_start: "{name} 실행에 실패했습니다: {reason}."
  no_display: 디스플레이가 없는 환경이라면 headless=true로 설정해 주세요.
  refuses: "브라우저가 target.storage_state, locale 또는 proxy 설정을 받아들이지 않습니다: {reason}"
