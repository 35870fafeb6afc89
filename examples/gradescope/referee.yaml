# Make the exam with: referee cases generate --dice 3-6 --count 20 --hidden > exam.yaml
cases: [statement, exam.yaml]

# This leaves a third of the container's 768 MB to the referee and to Gradescope's own harness.
memory_limit: 512MiB

marking:
  maximum: 100 # the assignment's "Autograder Points"
