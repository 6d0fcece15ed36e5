outage:
  alert: The page showed an error message.
  repeated: The same notice came for {n} unrelated questions.
  broken_off: The reply breaks off with an error message.
  earlier: Message {number} of the conversation got a notice instead of an answer.
  listed: The reply holds a text that notices.always lists.
  may_be: The reply may be a notice that the bot is out of service, and not an answer.
