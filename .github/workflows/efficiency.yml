# The efficiency table on GitHub's machines, for whoever has fewer than four cores.
# Start it from the Actions tab. docs/platforms.md says how to read it.
name: Efficiency table

on:
  workflow_dispatch:
    inputs:
      flags:
        description: Flags for gol-bench scale
        default: --require 75%@4

permissions:
  contents: read

jobs:
  table:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable install --locked --path gol-bench
      - name: Measure
        env:
          FLAGS: ${{ inputs.flags }}
        run: |
          read -ra flags <<<"$FLAGS"
          # Exit code 3 is INCONCLUSIVE, which the table explains.
          gol-bench scale "${flags[@]}" --format markdown --plot scale.svg --save run.json \
            >>"$GITHUB_STEP_SUMMARY" || [ $? = 3 ]
      - id: upload
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            scale.svg
            run.json
      - if: ${{ !cancelled() && steps.upload.outputs.artifact-url }}
        env:
          URL: ${{ steps.upload.outputs.artifact-url }}
        run: echo "[The plot and the saved run]($URL)" >>"$GITHUB_STEP_SUMMARY"
