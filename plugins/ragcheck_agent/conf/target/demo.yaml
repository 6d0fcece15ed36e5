# The demo bot, started on loopback and asked through the Channel.io driver, whose options it takes too.
defaults:
  - channelio
  - /demo_defaults@_here_
  - _self_

name: demo
documents: null     # a folder of documents or an FAQ file; by default a sample's documents, or the run's own FAQ
embedded: false     # ask on a site that embeds the messenger, not on the hosted page
chat_log: null      # a file that gets a line for each chat
port: 0             # 0 takes a free one
browser:
  loopback_only: true
wait:               # the demo bot shows that it is typing until its reply is whole
  quiet: 0.5
  late: 0
