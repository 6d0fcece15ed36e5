# Anthropic's Messages API: target=anthropic url=https://api.anthropic.com target.model=NAME
defaults:
  - http
  - _self_

routes:
  - ['(.*/messages)', '\1']
  - ['(.*?)(/v1)?', '\1/v1/messages']
headers:
  x-api-key: "{{env.ANTHROPIC_API_KEY?}}"
  anthropic-version: "2023-06-01"
body:
  model: "{{model}}"
  system: "{{system}}"
  messages: "{{turns}}"
  max_tokens: 4096
  stream: true
needs_model: true
reply: [content, "content[type=].text"]
sources:
  - (content[:]|content_block).citations
  - delta[type=citations_delta].citation
stream:
  delta: [delta.text, "content_block[type=text].text"]
  done: message_stop
