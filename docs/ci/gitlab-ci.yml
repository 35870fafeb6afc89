# Copy this to .gitlab-ci.yml, beside a referee.yaml that names your solvers, cases and baseline.
# Set the CI/CD variables REFEREE_REPOSITORY (Dice Referee's git address) and REFEREE_REVISION (a commit of it).
referee:
  image: rust:1
  cache:
    key: referee-$REFEREE_REVISION
    paths: [tools]
  script:
    - test -x tools/bin/referee || cargo install --locked --root tools --git "$REFEREE_REPOSITORY" --rev "$REFEREE_REVISION" referee
    - tools/bin/referee run --json results.json --junit junit.xml
  artifacts:
    when: always
    paths: [results.json]
    reports:
      junit: junit.xml
