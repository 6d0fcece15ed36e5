# A RAGFlow chat assistant or agent: target=ragflow url=http://localhost/api/v1/chats/ID/completions
defaults:
  - http
  - _self_

routes:
  - ['(.*/completions)', '\1']
  - ['(.*?)(?:/api/v1|/v1)?/(chats|agents|chatbots|agentbots)/([^/]+)', '\1/api/v1/\2/\3/completions']
  - ['(.*?)/(?:next-)?chat/([0-9a-f]{32})', '\1/api/v1/chats/\2/completions']
  - ['(/api|/api/v1|/v1)?', '/api/v1/chat/completions']   # this one needs +target.body.chat_id
headers:
  Authorization: "Bearer {{env.RAGFLOW_API_KEY?}}"
body:
  question: "{{question}}"
  session_id: "{{session}}"
  stream: true
reply: [data.answer, data.data.content]
sources: (data|data.data).reference.chunks
error:
  - $[code!=0]
  - data[answer*=**ERROR**].answer    # how RAGFlow passes on its model's failure
  - data[content*=**ERROR**].content
session: [data.session_id, session_id]
greeting: data[id=null][final=][chat_id=].session_id
stream:
  delta: ["data[running_status=].answer", "$[event=message].data.content"]
  cumulative: auto    # it depends on the version
