# ragcheck makes the run's folder, plans the sweeps and writes the logs and the help, so these stay empty.
defaults:
  - override output: null
  - override sweeper: null
  - override help: null
  - override hydra_help: null
  - override hydra_logging: null
  - override job_logging: null
  - override env: null
