# The steps of a chat in the browser.
chat_step:
  tab: open a tab
  load: load the page
  open: open the chat
  find: find the chat
  button: press a button
  form: fill the form
  greeting: wait for the greeting
  type: type the question
  send: send the question
  read: read the reply
  handoff: look for a hand-off

# What shows that a bot is still at work. The keys are the names in the page's scripts.
chat_sign:
  a_stop_button: a stop button
  a_typing_indicator: a typing indicator
  progress_text: progress text
  an_open_request: an open request
  only_an_acknowledgement: only an acknowledgement

# Why a step failed, and what to do.
widget:
  failed: "Step '{step}' failed: {problem}"
  crashed: the page crashed, closed or moved on ({what}). Resume the run to ask again.
  frozen: it stopped responding
  unreachable: >-
    {url} cannot be reached ({reason}). Check the address, your network and target.proxy; for a slow site,
    raise target.wait.startup.
  error_page: >-
    the site answered HTTP {status}. Check the address; for a page behind a login, set target.storage_state or
    target.headers.
  step_unmatched: nothing visible matched within {seconds:g} s. Mend target.steps.
  field_refuses: the field takes no text. Check its selector, and close what covers it.
  broken_code: the channel's plugin raised {error}
  slow_code: >-
    the channel's plugin did not finish within {seconds:g} s. Check what it waits for; for a slow site, raise
    target.wait.startup.
  early_handoff: >-
    the chat counts as handed to staff before the question, so that was not sent. If the screenshot shows no
    hand-off, check target.handoff_notice, or the channel's is_handed_off (is an await missing?).
  no_button: no button '{label}' appeared within {seconds:g} s. Mend target.buttons.
  two_inputs: "'{first}' and '{second}' both look like it."
  input_unmatched: nothing matched target.selectors.input within {seconds:g} s; the page may have changed.
  no_input: no chat input appeared within {seconds:g} s.
  clicked: "Clicked: {labels}."
  try_inputs: "If one of these boxes is the chat's, add its setting to your command: {settings}."
  try_launchers: "If one of these opens the chat, add its setting to your command: {settings}."
  setting: "{setting} ({label})"
  set_selectors: Check the address, or set target.selectors.launcher and target.selectors.input.
  other_ways: >-
    If the chat first wants a form or a button, set target.form or target.buttons; if it loads late, raise
    target.wait.startup.
  locked: the input stays locked. The bot may want one of its buttons.
  dialog: a dialog keeps the keyboard. Close it with target.steps.
  cut_short: >-
    the input took {taken} of its {n} characters, so it was not sent. Shorten the question, or check
    target.selectors.input.
  not_sent: neither Enter nor a button sent it. Set target.selectors.send.
  request_failed: the widget's request to its bot failed ({failure}). Check its server, then resume.
  still_busy: "the reply was not whole after {seconds:g} s: the chat still had {sign}. Raise timeout."
  still_changing: "the reply was not whole after {seconds:g} s: its text was still changing. Raise timeout."
  only_busy: after {seconds:g} s the chat still had {sign}, but no text. Raise timeout.
  message_unmatched: new text appeared, but none that target.selectors.message matches. Mend that selector.
  only_greeting: >-
    the bot said nothing but a greeting within {seconds:g} s. Check that it is switched on. If the screenshot
    shows a reply, set target.selectors.message.
  silent: >-
    the bot said nothing within {seconds:g} s. Check that it is switched on. If the screenshot shows a reply,
    set target.selectors.message.

browser:
  install: >-
    Install one with: python -m playwright install --with-deps chromium (or, on Debian: apt-get install
    chromium). To use one that you have, set target.browser.path or the variable RAGCHECK_BROWSER.
  not_found: No browser was found.
  not_runnable: "{source} names {path}, which is not a browser that can be run."
  own: The browser
  no_start: "{name} does not start: {reason}."
  no_display: Without a display, set headless=true.
  refuses: "The browser refuses target.storage_state, locale or proxy: {reason}"
