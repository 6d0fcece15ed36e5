# @package _global_
# Serves the demo bot on loopback until Ctrl-C.
defaults:
  - /demo_defaults@_here_
  - _self_

mode: demo_bot
documents: null     # a folder of documents or an FAQ file; by default faq=, or the sample named by company=
chat_log: null      # a file that gets a line for each chat
port: 8765          # 0 takes a free one
