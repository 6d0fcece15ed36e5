# An n8n Chat Trigger or Webhook: target=n8n url=https://example.com/webhook/ID/chat
defaults:
  - http
  - _self_

routes:
  - ['(.*/webhook(-test)?/.+)', '\1']
headers:
  Authorization: "Bearer {{env.N8N_API_KEY?}}"
body:
  action: sendMessage
  chatInput: "{{question}}"
  sessionId: "{{chat}}"
reply:      # in an object, or in each item of a list
  - ($|[:]).output
  - ($|[:]).text
  - ($|[:]).(output|response|message).text
  - ($|[:]).(output.answer|answer)
  - ($|[:]).response
  - ($|[:]).reply
  - ($|[:])[output=][data=][result=][status=][success=][code=].message   # beside those, it is a status
  - $
sources:
  - ($|[:]).(sources|sourceDocuments|documents|context)
  - ($|[:]).intermediateSteps[*].observation
error:
  - $[message=Workflow was started,Error in workflow]   # what n8n sends in place of a workflow's result
  - $[code=400,401,403,404,429,500,502,503,504]
  - $[status=error,failed]
  - $[success=false]
stream:
  delta: content
  event: item
