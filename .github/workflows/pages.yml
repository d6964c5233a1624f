# Tests the site, and publishes each version in Cargo.toml once, at /VERSION/. The `releases` branch keeps every
# published version, because a deployment replaces the whole site.
#
# In the repository's settings, set Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install Rust
        run: |
          rustup toolchain install 1.100 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.100
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/schedlab
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('scripts/tools.sh') }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ runner.os }}-${{ hashFiles('scripts/tools.sh') }}-
      # The site checks leave the release build that they tested in dist/.
      - run: ./dev test
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist

  deploy:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: dist
      - name: Add this version to the releases branch
        run: |
          if [[ -n $(git ls-remote --heads origin releases) ]]; then
            git fetch --depth 1 origin releases:releases
            git worktree add releases releases
          else
            git worktree add --orphan -b releases releases
          fi
          node scripts/publish.js releases
          cd releases
          git add --all
          if ! git diff --cached --quiet; then
            git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
              commit --quiet --message "Publish $GITHUB_SHA"
            git push origin releases
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: releases
      - id: deployment
        uses: actions/deploy-pages@v5
