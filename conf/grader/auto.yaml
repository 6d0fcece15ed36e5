# The model, or the rules where it cannot be had. RAGCHECK_GRADER=rules or model settles which.
name: auto
folder: null   # a copy of the model, for a machine with no connection
cache: true    # keep what the model has read, for rescoring and sweeps
