# Channel.io's messenger, hosted or embedded. See docs/channelio.md; web.yaml explains the other options.
# These selectors come from public sources, and were not tried on the live service.
defaults:
  - web
  - _self_

name: channelio
selectors:
  launcher: '[data-ch-testid="launcher"]'
  new_chat:
    - '[data-ch-testid="new-chat-button"]'
    - '[data-ch-testid="lounge"] >> text=새 문의하기'
    - '[data-ch-testid="lounge"] >> text=문의하기'
    - '[data-ch-testid="lounge"] >> text=Start a chat'
  input: 'textarea[data-ch-testid="messenger-footer-text-area"]'
  send: '[data-ch-testid="messenger-footer-send-button"]'
  # Class names end in a build hash. Each node is one line of a message.
  message: 'section[role="log"] [class*="DeskMessagestyled__Wrapper"] div[id^="node-"]'
  typing: '[class*="MessageStreamstyled__Typing"]'
frame: 'iframe#ch-plugin-script-iframe'   # holds the messenger on a site that embeds it
# A Playwright selector for what shows once staff have the chat. Channel.io's markup for it is not known.
handoff_notice: null
fallback: true
wait:
  quiet: 3
  late: 6
