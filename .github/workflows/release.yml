name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && cargo xtask dist
      - if: matrix.os == 'ubuntu-22.04'
        run: tar -czf target/dist/kimi-room-site.tar.gz -C target/dist/site .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      NETLIFY_SITE_ID: ${{ vars.NETLIFY_SITE_ID }}
      VERCEL_ORG_ID: ${{ vars.VERCEL_ORG_ID }}
      VERCEL_PROJECT_ID: ${{ vars.VERCEL_PROJECT_ID }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
      # The hosts are handed finished files, so neither needs Rust.
      - run: mkdir site && tar -xzf kimi-room-site.tar.gz -C site
      - if: env.NETLIFY_SITE_ID != ''
        run: npx --yes netlify-cli deploy --prod --no-build --dir site
        env:
          NETLIFY_AUTH_TOKEN: ${{ secrets.NETLIFY_AUTH_TOKEN }}
      - if: env.VERCEL_PROJECT_ID != ''
        run: npx --yes vercel deploy site --prod --yes --token "$VERCEL_TOKEN"
        env:
          VERCEL_TOKEN: ${{ secrets.VERCEL_TOKEN }}
