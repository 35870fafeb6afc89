# Copy this to .github/workflows/referee.yml, beside a referee.yaml that names your solvers, cases and baseline.
# Set the repository variables REFEREE_REPOSITORY (Dice Referee's git address) and REFEREE_REVISION (a commit of it).
name: referee

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The file or folder that the speed gate compares with the base branch's.
  SOLVER: solver.cpp

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - id: cache
        uses: actions/cache@v5
        with:
          path: tools
          key: referee-${{ runner.arch }}-${{ vars.REFEREE_REVISION }}
      - if: steps.cache.outputs.cache-hit != 'true'
        env:
          REPOSITORY: ${{ vars.REFEREE_REPOSITORY }}
          REVISION: ${{ vars.REFEREE_REVISION }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root tools --git "$REPOSITORY" --rev "$REVISION" referee
      - uses: actions/upload-artifact@v6
        with:
          name: referee
          path: tools/bin/referee

  judge:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: referee
          path: tools
      - name: Judge one shard
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          chmod +x tools/referee
          tools/referee run --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: judge
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Merge the shards
        run: |
          chmod +x referee
          ./referee report shard-*.json --json results.json --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: results
          path: |
            results.json
            junit.xml

  speed:
    needs: install
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/download-artifact@v7
        with:
          name: referee
          path: tools
      - name: Compare with the base branch
        run: |
          chmod +x tools/referee
          if [ -e "$SOLVER" ] && [ ! -e "base/$SOLVER" ]; then
            echo "$SOLVER is new, so there is no earlier version to compare it with." >> "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          tools/referee bench "base/$SOLVER" "$SOLVER" --max-slowdown 10% --markdown "$GITHUB_STEP_SUMMARY"
