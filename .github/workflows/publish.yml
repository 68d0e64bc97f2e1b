# Builds the lab for those who have no Rust: a site for each push to main, and files for each release.
# The site needs Settings → Pages → Source set to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]

permissions: {}

# One run at a time for each branch or tag, so that an older site never replaces a newer one.
concurrency:
  group: publish-${{ github.ref }}

jobs:
  # The only job that runs the project's code and its dependencies, so it may write nothing.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Build
        run: |
          rustup target add wasm32-unknown-unknown
          npm run build

      - name: Lay out the site
        if: github.event_name == 'push'
        # The lab is at the root. The examples find their files where a checkout has them.
        run: |
          site="$RUNNER_TEMP/site"
          cp -r dist "$site"
          cp -r --parents dist examples node_modules/reveal.js/{LICENSE,dist/reveal.{css,js}} "$site"
      - uses: actions/upload-pages-artifact@v4
        if: github.event_name == 'push'
        with:
          path: ${{ runner.temp }}/site

      - name: Pack the offline file, the npm tarball and the Python wheel
        if: github.event_name == 'release'
        run: |
          files="$RUNNER_TEMP/files"
          mkdir "$files"
          cp dist/svm-lab.html "$files"
          npm pack --pack-destination "$files"
          python3 -m pip wheel --no-deps --wheel-dir "$files" ./python
      - uses: actions/upload-artifact@v4
        if: github.event_name == 'release'
        with:
          name: files
          path: ${{ runner.temp }}/files
          if-no-files-found: error

  pages:
    if: github.event_name == 'push'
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
        uses: actions/deploy-pages@v4

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: files
          path: files
      - name: Attach the files to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" files/* --clobber
