text:
  pair: "{first} {second}"
