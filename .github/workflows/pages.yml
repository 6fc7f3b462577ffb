# Publishes the student site. docs/teaching/README.md says how to turn this on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    # Any warning of Doxygen's fails the build, so this takes the version that CI tests.
    container: debian:12
    permissions:
      contents: read
    steps:
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends \
            ca-certificates doxygen doxygen-awesome-css g++ git python3-pip
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the student site
        env:
          CHAPTERS: ${{ vars.SITE_CHAPTERS }}
        run: ./course docs --student ${CHAPTERS:+--chapters "$CHAPTERS"}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/student-site/html

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
