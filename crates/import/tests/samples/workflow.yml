name: Nightly build
on:
  workflow_dispatch:
  schedule:
    - cron: "17 * * * *"
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - run: make
