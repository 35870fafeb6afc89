# Read a count and that many whole numbers, and print the largest sum of two of them.
problem_format_version: 2025-09
type: scoring
name: Pair Sum
uuid: 6f1c1f0e-5a0b-4d55-9d0c-3f6a2b7c8e41
limits:
  time_limit: 1
