# OpenAI's Responses API: target=openai_responses url=https://api.openai.com/v1 target.model=NAME
defaults:
  - http
  - _self_

routes:
  - ['(.*/responses)', '\1']
  - ['(.*/v\d\w*)', '\1/responses']
  - ['(.*)', '\1/v1/responses']
headers:
  Authorization: "Bearer {{env.OPENAI_RESPONSES_API_KEY|OPENAI_API_KEY?}}"
body:
  model: "{{model}}"
  instructions: "{{system}}"
  input: "{{turns}}"
  include: [file_search_call.results]   # without it, the sources have no text
  stream: true
needs_model: true
reply:
  - ($|response).output[type=message].content
  - output_text
  - output[type=,message].content[type=].text
sources:
  - (output|response.output|item)[type=file_search_call].results
  - (output|response.output|item)[type=message].content[:].annotations
  - annotation
stream:
  delta: delta
  event: [response.output_text.delta, response.refusal.delta]
  done: response.completed
