# Tests every push and pull request. To publish the site, run it by hand and tick "publish".
name: Course

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the site to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

env:
  COURSE_NEEDS_BROWSER: "1" # a missing browser fails its tests, where it would skip them

jobs:
  test:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
        include:
          - os: ubuntu-latest
            browser: google-chrome
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    env:
      COURSE_BROWSER: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py test
      - run: python start.py test -m thorough

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install -c constraints.txt -e ".[dev,site]"
      - run: ruff check && ruff format --check && mypy
      - run: pytest -n auto tests/site
      - if: inputs.publish
        run: python tools/build_site.py "$RUNNER_TEMP/site" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  teaching:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install -c constraints.txt -e ".[test,teaching]"
      - run: pytest -n auto tests/teaching

  publish:
    if: inputs.publish
    needs: [test, site]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
