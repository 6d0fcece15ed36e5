capture:
  empty: The bot's reply is empty.
  too_long: The reply is over {limit} characters long.
  timed_out: No whole reply came in {seconds} s. If the bot is just slow, raise timeout=.
  in_turn: "Message {number} of {total}: {detail}"
  no_row: "{path} no longer has a row for this question."
retry:
  long_wait: The server asks for a wait of {seconds} seconds, which is more than {setting} ({limit}). Go on later.
  attempts: "Attempts: {n}."
  slow_down: Lower concurrency=, or set rate_limit=.
request:
  no_connection: "Cannot connect to {url}: {error}. Check the address."
  failed: "The request failed: {error} It may have been answered, so it is not sent again."
  status: The bot answered HTTP {status}.
  redirect: Set the URL to {url}.
  check_body: Check target.body.
  check_key: Check the key in target.headers.
  check_url: Check the URL.
  check_method: Check the URL and target.method.
  no_variable: The request needs the environment variable {name}. Set it.
  bad_header: The header '{name}' holds a line break or a control character. Check its value.
  bad_url: "'{url}' does not make a web address. Check it."
response:
  quote: "It sent: {text}"
  too_long: The response is over {limit} characters long.
  not_text: The response is {kind}, not text.
  broken_json: The response is broken or cut-off JSON.
  web_page: The response is a web page. Give the API's address, or use target=web.
  not_json: The response is not JSON, though target.reply is a path into it.
  error: The bot reports an error.
  stopped_early: "The model stopped early: {reason}."
  no_end_mark: The stream stopped before its end mark.
  error_event: The stream reports an error.
  broken_event: An event is broken or cut-off JSON.
  named_events: "The stream has '{name}' events. Name the reply's: target.stream.event=."
reply_path:
  no_text: There is no text at '{path}'.
  unclear: It is not clear which part is the reply.
  set_it: Set {option}= to the reply's path.
  keeps_missing: The bot responds, but its reply is not found. Resume the run with the settings that find it.
  try: "To read it, add: {settings}"
  preset: target={name} reads responses of this shape.
  text_at: "Text is at: {paths}."
function:
  raised: "{name}: {error}"
  at_line: "{error} ({file}, line {line})"
  not_text: It gave a {kind}, not text.
judge:
  no_answer: "The judge did not answer: {reason}"
  other_format: "{url} did not send a {kind}."
  too_long: The text is over {limit} characters, and was not sent.
  cut_off: The judge's answer was cut off by judge.max_tokens.
  not_json: The judge's answer is not JSON ({error}).
  misfit: "The judge's answer does not fit the schema: {fault}."
  keeps_failing: "The judge's server failed {n} times in a row: {reason}"
  no_credit: "The judge's account has no credit left: {reason}"
  refused: "The judge refused the request. {advice}: {reason}"
  check_key: Check the key
  check_billing: Check the account's billing
  check_access: Check that the key may use judge.model
  check_model: Check judge.model and judge.base_url
  cancelled: The judge was stopped.
