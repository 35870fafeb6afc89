format: 1
solvers:
  best: reference
  naive: sh -c 'echo thinking >&2; echo 0 RIGHT'
cases: [suite.yaml]
baseline: run.json
time_limit: 3s
memory_limit: 256MiB
input: yaml
strict: true
languages:
  python: { time_factor: 3 }
