# Any chat widget, found from the page's address alone. See docs/widgets.md.
name: web
url: null             # url= overrides it

# CSS or text=Label, one or a list of alternatives. What is null is discovered.
selectors:
  launcher: null      # opens the widget
  new_chat: null      # leads from its home screen to a chat
  input: null
  send: null
  message: null       # the bot's messages
  reasoning: null     # its thinking blocks and tool steps
  sources: null       # each source that it shows
  staff: null         # the messages of a person who has joined
  typing: null        # shown while the bot is at work
  form_submit: null
fallback: false       # discover, with a warning, what a selector no longer matches

# Before the question. Write a secret as ${oc.env:NAME}.
steps: []             # after the page loads: click, fill (with value), press, wait, goto
buttons: []           # the labels of workflow buttons, pressed in order as they appear
form: {}              # a contact form: each field's label or selector, and its value

wait:                 # in seconds
  startup: 30         # for the page, and again for the chat's input
  greeting: 3.5       # for a greeting that comes after the input
  quiet: 2            # of silence that end a reply
  pause: 12           # the same after "one moment", or while a request is open
  late: 5             # of silence until a finished chat is closed; text that comes meanwhile is added
preload: true         # open the next pages while the bot is answering

storage_state: null   # a login saved by Playwright
headers: {}           # sent to the page's own origin only
locale: null          # such as ko-KR
user_agent: null      # for a site that treats a headless browser differently
proxy:
  server: null
  username: null
  password: null      # ${oc.env:NAME}
  bypass: null
trace: never          # or errors, always. A trace holds cookies, headers and all that was typed.
browser:
  path: null          # else RAGCHECK_BROWSER, Playwright's own Chromium, or one on PATH
  args: []
  loopback_only: false  # refuse every request that would leave this machine
