# What target=demo and mode=demo_bot share.
chat_log: null      # a file that gets a line for each chat
greeting_delay: 1.0 # seconds, as are the next two
reply_delay: 0.5
word_delay: 0.04
