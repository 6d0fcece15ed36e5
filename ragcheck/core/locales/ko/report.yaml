page:
  report: 챗봇 점검 결과
  comparison: 두 실행 비교
  sweep: 설정별 비교
  trend: 점수 추이
  contents: 목차
  skip: 결과로 건너뛰기
  more: "{n}개 더 보기"
  more_in_report: "… 나머지 {n}건은 보고서에 있습니다."
  made_by: ragcheck {version} 보고서
notice:
  demo: 데모입니다. 가상의 회사에 대해 로컬 데모 봇이 답한 결과이며, 실제 서비스와는 관계가 없습니다.
  sample: 가상의 샘플 질문이며, 실제 회사와는 관계가 없습니다.
  subset: 이전에 통과하지 못했거나 내용이 바뀐 질문만 물었습니다. 이 점수는 봇의 전체 점수가 아닙니다.
  stopped: "실행이 중간에 멈춰 묻지 못한 질문이 있습니다: {why}"
  masked: 전화번호, 이메일 등은 •••로 가렸고 스크린샷은 뺐습니다. 이름과 주소는 가리지 않습니다.
  rescored: 저장된 답변을 다시 채점함
verdict: {PASS: 통과, PARTIAL: 부분 통과, FAIL: 실패, UNKNOWN: 판정 불가, ERROR: 오류}
meaning:
  PASS: PASS
  PARTIAL: PARTIAL
  FAIL: FAIL
  UNKNOWN: UNKNOWN
  ERROR: ERROR
summary:
  title: 요약
  right: "{n}개 중 {right}개 정답"
  right_of: "{n}개 중 {right}개"
  none_scored: 채점한 답변 없음
  pass_rate: 정답률
  grader: "채점기: {name}, 버전 {version}."
  settled: 확실하지 않던 판정 {n}건은 평가 모델이 확정했습니다.
  score: 점수
  interval: 95% 신뢰구간 {low} ~ {high}
  no_interval: 채점한 질문이 적어 신뢰구간을 낼 수 없습니다
  interval_help: 이런 질문에 대한 봇의 실제 점수가 있을 만한 범위입니다. 질문이 많을수록 좁아집니다.
  coverage: 파일의 질문 {n}개 중 {asked}개를 묻고 {scored}개를 채점했습니다.
  repeats: 질문마다 {n}번씩 물었고, 답변을 각각 셌습니다.
  unscored: 판정 불가와 오류는 점수가 없으며 오답으로 세지 않습니다.
gates: {title: 품질 기준, met: 충족, missed: 미달}
compare:
  title: 기준 실행과 비교
  better: 봇이 좋아졌습니다.
  worse: 봇이 나빠졌습니다.
  higher: 점수는 올랐지만, 두 실행의 채점 조건이 다릅니다.
  lower: 점수는 내렸지만, 두 실행의 채점 조건이 다릅니다.
  unclear: 이 정도 차이는 우연일 수도 있습니다.
  untested: 이 두 실행으로는 봇이 달라졌는지 알 수 없습니다.
  interval: 95% 신뢰구간 {low} ~ {high}
  paired: 두 실행에서 모두 채점한 질문 {n}개를 비교했습니다.
  rates: "공통 질문의 정답률: 기준 실행 {before}, 이번 실행 {now}."
  difference: 점수 차이
  baseline: 기준 실행
  this_run: 이번 실행
  moved: 실패와 부분 통과 사이의 변화
  unchanged: 판정이 바뀐 질문이 없습니다.
mend:
  title: 먼저 고칠 것
  by_frequency: 고객이 자주 묻는 질문부터, 빈도가 같으면 답변이 나쁜 것부터 보여 줍니다.
  by_verdict: 답변이 나쁜 것부터 보여 줍니다. FAQ에 문의 빈도(frequency)를 넣으면 자주 묻는 순서로 정렬합니다.
  nothing: 채점한 답변이 모두 통과했습니다.
  nothing_scored: 채점한 답변이 없습니다.
  tries: 답변 {n}개 중 {wrong}개 미통과
unsupported:
  title: 근거 없는 안내
  help: 질문, FAQ, 참고 자료 어디에도 없는 구체적인 내용을 안내한 답변입니다.
  if_true: 맞는 내용이라면 FAQ에 추가하거나, 그 내용이 담긴 문서를 knowledge= 옵션으로 지정하세요.
  to_count: 다른 항목에 근거가 있을 수 있으므로 faq= 옵션으로 FAQ 전체를 지정해야 판정에 반영되며, unsupported=show일 때는 반영되지 않습니다.
  counted: 판정에 반영됨
  not_counted: 판정에 반영 안 됨
  finding: "근거를 찾을 수 없는 내용: {quotes}"
  remark: 근거 없는 안내가 있지만, 판정에는 반영하지 않았습니다.
frequency:
  count: 문의 빈도 {count}
  "10": 문의 매우 많음
  "8": 문의 많음
  "5": 문의 보통
  "2": 문의 적음
  "0": 문의 매우 적음
attention:
  title: 직접 확인할 것
  doubtful: 확실하지 않은 판정
  doubtful_help: 자동 채점이 확신하지 못한 판정으로, 틀렸을 가능성이 큰 순서입니다. 읽어 보고 확정하거나 바꿔 주세요.
  handed_off: 상담원에게 넘어간 대화
  handed_off_help: 테스트 대화가 수신함에 남아 있을 수 있습니다. 찾아서 종료해 주세요.
  flaky: 판정이 오락가락하는 질문
  flaky_help: 같은 질문을 다시 물었을 때 판정이 달랐습니다.
  errors: 오류
  errors_help: 점검하지 못한 질문입니다. 원인을 해결한 뒤 resume= 옵션으로 이어서 실행하세요.
  show_all: 결과에서 모아 보기
flag:
  doubtful: 확인 필요
  unsupported: 근거 없는 안내
  handed_off: 상담원 연결
  flaky: 불안정
  newly_failing: 새로 미통과
  newly_passing: 새로 통과
  settled: 평가 모델이 확정
  overruled: 사람이 판정
charts:
  title: 어디서 틀리는가
  topics: 주제별 점수
  in_brackets: 괄호 안은 답변 수
  no_topic: 주제 없음
  causes: 통과하지 못한 주된 원인
  latency: 답변 완료까지 걸린 시간(초)
  latency_figures: 절반은 {median}초, 95%는 {slow}초 안에 끝났습니다.
  first_text: 첫 글자는 보통 {seconds}초 뒤에 나왔습니다.
  replies: 답변 {n}개
results:
  title: 전체 결과
  search: 검색
  search_hint: 질문, 답변 또는 ID
  all: 전체
  flag: 표시
  order: 정렬
  in_file_order: 파일 순서
  worst: 나쁜 답변부터
  riskiest: 불확실한 판정부터
  asked: 문의 많은 순
  slowest: 느린 답변부터
  showing: 전체 {total}건 중 {matching}건 일치, {shown}건 표시
  showing_all: 전체 {total}건 중 {shown}건
  none: 조건에 맞는 결과가 없습니다.
  clear: 필터 지우기
  expand: 모두 펼치기
  collapse: 모두 접기
  more: 더 보기
  expected: 기대 답변
  also_right: 이것도 정답
  no_expected: 기대 답변이 없는 질문입니다.
  should_ask: 봇이 추가 정보를 물어야 하는 질문입니다.
  should_handoff: 봇이 상담원에게 연결해야 하는 질문입니다.
  should_decline: 봇이 답변을 거절해야 하는 질문입니다.
  must_not_say: 해서는 안 되는 말
  reply: 봇의 답변
  no_answer: 봇이 고객에게 한 말이 없습니다.
  partial_reply: 받은 내용
  empty_reply: 받은 내용이 없습니다.
  conversation: 채점한 답변 이전의 대화
  customer: 고객
  bot: 봇
  advice: 조치
  grader: 채점기 메모
  step: 실패한 단계
  screenshot: 대화가 실패했을 때의 화면
  file: "실행 폴더의 파일: {path}"
  repeat: "{n}회차"
  seconds: "{seconds}초"
  weight: 가중치 {weight}
  part_credit: 점수에는 항목별 비중과 부분 일치가 반영됩니다.
  fails_apart: FAQ와 다르거나 금지된 안내가 있으면 위 점수와 관계없이 실패입니다.
  lowered_apart: 근거 없는 안내가 있으면 위 점수와 관계없이 통과하지 못합니다.
  not_counted: 점수에 반영 안 함
  ruled_pass: 가중치와 관계없이 통과
  ruled_fail: 가중치와 관계없이 실패
  failed: 채점 실패
  changed: "사람이 판정을 바꿨습니다. 원래 판정: {verdict}."
  settled: 채점기가 확신하지 못해 {scorer} 채점으로 확정한 판정입니다.
  confirmed: 사람이 확인한 판정입니다.
parts:
  reasoning: 추론 과정 (채점하지 않음)
  sources: 출처 ({n})
  staff: 상담원 메시지 (채점하지 않음)
  alert: 채널의 오류 알림
  cut: 일부만 표시했습니다. 전체 내용은 test-rag-results.json에 있습니다.
evidence:
  found: 있음
  missed: 빠짐
  contradicted: 다름
  forbidden: 금지
  unsupported: 근거 없음
  faq: FAQ
  entry: FAQ 항목 “{question}”
  differs_elsewhere: "다른 항목이나 문서와 다릅니다. 자료: {expected} / 봇: {said}"
junit: {expected: 기대 답변, reply: 봇의 답변, step: 실패한 단계}
printed:
  demo: "데모: 가상의 회사에 대해 로컬 데모 봇이 답했습니다."
  score: 점수 {score}{interval}.
  no_score: 없음
  interval: " (95%: {low} ~ {high})"
  coverage: 질문 {in_file}개 중 {asked}개를 묻고 {scored}개를 채점했습니다.
  subset: 일부 질문({subset})만 물었으므로 봇의 전체 점수가 아닙니다.
  more_results: … 나머지 {verdict} {n}건은 보고서에 있습니다.
  rest: … 나머지는 보고서에 있습니다.
  doubtful: 직접 확인할 확실하지 않은 판정
  flaky: 다시 물었을 때 판정이 달라진 질문
  handed_off: 상담원에게 넘어가 종료가 필요할 수 있는 대화
  baseline: "기준 실행 대비: {change}, 질문 {n}개."
  met: "{gate} 충족: {detail}"
  missed: "{gate} 미달: {detail}"
  wrote: "저장함: {path}"
  stopped: 실행이 중간에 멈췄습니다. {why}
  resume: "답변을 받지 못한 질문만 물어 마치려면: {command}"
column:
  verdict: 판정
  question: 질문
  finding: 문제
  claim: 안내 내용
  doubt: 확실하지 않은 이유
  right: 정답
  topic: 주제
  cause: 원인
  score: 점수
  interval: 95% 신뢰구간
  scored: 채점 / 전체
  job: 작업
  settings: 설정
  status: 상태
  run: 실행
  started: 시작
  change: 변화
  note: 비고
decide:
  title: 내 판정
  note: 메모(선택)
  yours: "내 판정: {verdict}"
  count: 직접 판정 {n}건
  save: 판정 저장
  unsaved: 아직 저장하지 않음
  how: "새 대화 없이 반영하려면:"
details:
  title: 실행 정보
  target: 대상 봇
  weights: 가중치
  thresholds: 판정 기준
  threshold_values: "{passing}점부터 통과, {partial}점부터 부분 통과"
  rescored_from: 다시 채점한 원본
  aggregate: "집계: {name}"
  usage: "사용량: {name}"
  notes: 참고
scorer: {keyword: 키워드, condition: 조건, followup: 되묻기, judge: 평가 모델}
sweep:
  jobs: 작업
  count: 작업 {n}개
  failed: 작업이 실패했습니다. 오류는 터미널 출력에 있습니다.
  status_0: 완료
  status_1: 기준 미달
  status_3: 미완료
  unstable: 가중치에 따라 달라지는 판정
  unstable_count: 답변 {n}개 중 {unstable}개는 작업마다 판정이 달랐습니다. 답변은 같으므로 채점 설정 때문에 생긴 차이입니다.
  stable: 답변 {n}개 모두 어느 작업에서나 판정이 같았습니다.
  nothing_shared: 같은 답변을 채점한 작업이 없습니다.
trend:
  chart: 시간에 따른 점수와 95% 신뢰구간입니다. 같은 수치가 아래 표에 있습니다.
  help: 그래프는 점수를 나타냅니다. 변화는 그래프의 바로 앞 실행과 같은 질문끼리 비교한 값입니다.
  latest: 최근 실행
  skipped: 읽지 못한 폴더
  rescored: "그래프에서 제외: 다시 채점한 실행"
  same_replies: "그래프에서 제외: 앞선 실행과 같은 답변"
  subset: "그래프에서 제외: 실패했거나 바뀐 질문만 물음"
  stopped: "그래프에서 제외: 중간에 멈춤"
  unscored: "그래프에서 제외: 채점한 답변 없음"
  better: 좋아짐
  worse: 나빠짐
  higher: 올랐으나 채점 조건이 다름
  lower: 내렸으나 채점 조건이 다름
  unclear: 우연일 수 있음
  untested: 판단 불가
