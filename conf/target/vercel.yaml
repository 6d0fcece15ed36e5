# A route of the Vercel AI SDK, as useChat calls it: target=vercel url=http://localhost:3000/api/chat
defaults:
  - http
  - _self_

routes:
  - ['(/api)?', '/api/chat']
headers:
  Authorization: "Bearer {{env.VERCEL_API_KEY?}}"
body:
  id: "{{chat}}"
  messages: "{{ui_messages}}"
  trigger: submit-message
reply: [$, text, parts, content, "messages[-1][role=assistant].content", answer]
sources:
  - sources
  - $[type=source-url,source-document]
  - $[type=source].data
  - $[type=data-source,data-sources,data-documents,data-context,data-citations].data
  - ($[type=data].data[:]|data|messageMetadata).(sources|documents|citations)
  - $[type=text-end].citations
  - ($[type=tool-output-available].output|$[type=tool-result].data.result).([:]|results|documents|sources|chunks)
stream:
  delta: [delta, textDelta]
  event: text-delta
