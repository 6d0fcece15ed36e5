verdicts:
  file: verdicts.txt
