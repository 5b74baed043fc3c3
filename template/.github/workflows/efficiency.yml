# Tests your engine, and makes its efficiency table on GitHub's machines.
#
# Make this folder a repository. Under Settings, Secrets and variables, Actions, set the variable
# WORKBENCH to OWNER/NAME of a public repository that holds the workbench. Then use the Actions tab.
name: Efficiency table

on:
  workflow_dispatch:
    inputs:
      flags:
        description: Flags for gol-bench scale
        default: -e mine,threads --require 75%@4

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
      - if: ${{ !vars.WORKBENCH }}
        run: echo "::error::Set the variable WORKBENCH, as the top of this workflow says" && exit 1
      # Cargo.toml expects the workbench's crates beside this folder.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.WORKBENCH }}
      - uses: actions/checkout@v4
        with:
          path: mine
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable test --manifest-path mine/Cargo.toml
      - run: cargo +stable install --path mine --bin bench
      - name: Measure
        env:
          FLAGS: ${{ inputs.flags }}
        run: |
          read -ra flags <<<"$FLAGS"
          # Exit code 3 is INCONCLUSIVE, which the table explains.
          bench scale "${flags[@]}" --format markdown --plot scale.svg --save run.json \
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
