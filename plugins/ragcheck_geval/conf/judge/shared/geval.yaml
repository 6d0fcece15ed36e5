# The options that both judges of this plugin have.
judge:
  base_url: null      # another server, such as http://localhost:11434/v1
  max_tokens: 4096    # of one answer; doubled when an answer is cut off
  timeout: 60         # seconds for one request
  retries: 2          # after a time-out, a server's error or an unusable answer
  max_wait: 120       # a longer Retry-After, in seconds, stops the run
  concurrency: 4
  cache: true
