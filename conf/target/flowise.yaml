# A Flowise chatflow or agentflow: target=flowise url=http://localhost:3000/api/v1/prediction/ID
defaults:
  - http
  - _self_

routes:
  - ['(.*?)/(?:api/v1/prediction|chatbot|canvas|(?:v2/)?agentcanvas)/([^/]+)', '\1/api/v1/prediction/\2']
headers:
  Authorization: "Bearer {{env.FLOWISE_API_KEY?}}"
body:
  question: "{{question}}"
  chatId: "{{session_or_chat}}"
  streaming: true
reply: [text, json.answer, $]
sources:
  - sourceDocuments
  - $[event=sourceDocuments].data
  - $[:][pageContent!=]
  - (agentReasoning|$[event=agentReasoning].data)[*].sourceDocuments
  - (agentFlowExecutedData|$[event=agentFlowExecutedData].data)[*].data.output.sourceDocuments
reasoning: (agentReasoning|$[event=agentReasoning].data)[*].messages
session: [chatId, "$[event=metadata].data.chatId"]
stream:
  delta: data
  event: token
  done: end
