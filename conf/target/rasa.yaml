# A Rasa assistant's REST channel: target=rasa url=http://localhost:5005
defaults:
  - http
  - _self_

routes:
  - ['(.*/webhooks/[^/]+)(/webhook)?', '\1/webhook']
  - ['(.*/webhook)', '\1']
  - ['(.*?)(/webhooks)?', '\1/webhooks/rest/webhook']
query:
  token: "{{env.RASA_API_KEY?}}"                    # for --auth-token
headers:
  Authorization: "Bearer {{env.RASA_API_KEY?}}"     # for a JWT
body:
  sender: "{{chat}}"
  message: "{{question}}"
reply:
  - "[*].(text|custom.text|custom.data.text|custom.blocks[*].text.text)"
  - "[*].(buttons[*].title|image)"    # only if there is no text
sources: "[*].(custom|metadata).(sources|documents|citations|search_results)"
stream:
  delta: (text|custom.text)
