# The delays of target=demo and mode=demo_bot, in seconds.
greeting_delay: 1.0
reply_delay: 0.5
word_delay: 0.04
