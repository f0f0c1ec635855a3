# Publishes the site, once Settings > Pages > Source is "GitHub Actions".
name: pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    if: github.ref_type == 'branch' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python course.py site build/site
      - name: The runner's Chrome printed the slides
        run: test -s build/site/slides/lecture-1.pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  deploy:
    # A copy that has not turned Pages on still builds the site, and does not fail here.
    if: github.event.repository.has_pages
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
