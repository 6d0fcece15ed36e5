# A Dify chat, agent or chatflow app: target=dify url=https://api.dify.ai/v1
defaults:
  - http
  - _self_

routes:
  - ['(.*/chat-messages)', '\1']
  - ['(.*?)(/v1)?', '\1/v1/chat-messages']
headers:
  Authorization: "Bearer {{env.DIFY_API_KEY?}}"
body:
  query: "{{question}}"
  inputs: {}
  user: "ragcheck-{{chat}}"
  conversation_id: "{{session}}"
  response_mode: streaming    # agent apps have no other
  auto_generate_name: false   # a title would cost a further call to the model
reply: answer
sources:
  - metadata.retriever_resources
  - $[event=node_finished].data[node_type=knowledge-retrieval].outputs.result
session: conversation_id
stream:
  event: [message, agent_message]
  done: message_end
