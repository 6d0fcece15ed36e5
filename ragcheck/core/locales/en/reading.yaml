# Why what a widget showed is no reply.
reading:
  removed: >-
    the bot's reply was removed from the chat, and nothing came in its place. Check whether a filter withdraws
    its answers.
  only_reasoning: >-
    the bot showed its reasoning, but no answer. If it is slow, raise timeout. If the screenshot shows an answer,
    set target.selectors.reasoning.
