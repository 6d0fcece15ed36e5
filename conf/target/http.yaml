# A bot behind an API. The request may hold placeholders such as {{question}}, {{messages}}, {{chat}},
# {{session}}, {{model}}, and {{env.NAME}} for a secret. See docs/targets.md.
name: http
url: null           # by default url=
path: null          # added to the URL, unless that ends with it
routes: []          # without path: pairs of a pattern for the URL's path, and the path to use in its place
method: POST
headers: {}
query: {}           # parameters for the URL, unless it has them
body: null          # JSON; by default {"message": "{{question}}"}
form: {}            # form fields, in place of body
model: null         # the value of {{model}}
needs_model: false  # refuse to start without one
system: null        # a system message that opens {{messages}}
reply: null         # the path to the reply, such as data.messages[0].text
sources: null       # the path to the retrieved documents; by default well-known keys
reasoning: null     # the path to the reasoning; by default well-known keys
error: null         # the path to an error's message, in place of the fields code, status, success and ok
session: null       # the path to a conversation's id, which the next turn sends as {{session}}
greeting: null      # a path that shows that a response only opened the session; the question is sent again
stream:             # for server-sent events and JSON Lines
  delta: null       # the path to each event's text; by default reply
  event: null       # take text only from events of this name, or these names
  done: null        # the name or data of the last event; a stream without it is incomplete
  cumulative: false # each event holds the whole text so far; auto tells by the text
retries: 3          # only if there was no connection, or after 429 or 503
max_wait: 60        # a longer Retry-After stops the run, resumably
