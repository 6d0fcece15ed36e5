# Written by mode=inspect. Keep it in conf/target/, and run with target=local.
name: web
url: http://127.0.0.1:41245/
selectors:
  launcher: null
  new_chat: button.start
  input: textarea[data-ch-testid="messenger-footer-text-area"]
  send: null
  message: null
  typing: null
  form_submit: null
fallback: true
steps: []
buttons: []
form: {}
wait:
  startup: 30
  greeting: 0.5
  quiet: 0.5
  pause: 12
  late: 0
preload: true
storage_state: null
headers: {}
locale: null
proxy:
  server: null
  username: null
  password: null
  bypass: null
trace: never
browser:
  path: null
  args: []
  loopback_only: true
