# Publishes the book. In the repository's settings, the source of Pages must be "GitHub Actions".
name: Book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends gcc libc6-dev make cmake python3 \
            ocl-icd-opencl-dev doxygen doxygen-awesome-css cmark-gfm
      - run: cmake -B build && cmake --build build --target docs
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/docs/html

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
