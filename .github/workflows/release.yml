name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/toolchain
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      # npm takes a statement of provenance only from the repository that the package names.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: scripts/pack "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  # Only the jobs below can publish, and they run none of the project's or its dependencies' code.
  npm:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Publish the tarball that was tested
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          channel=latest
          [[ $GITHUB_REF_NAME == *-* ]] && channel=next
          npm publish ./*.tgz --access public --tag "$channel" --provenance
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  github:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Attach the tarball and the site to the release
        run: |
          flags=(--verify-tag --notes-file notes.md)
          [[ $GITHUB_REF_NAME == *-* ]] && flags+=(--prerelease)
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 || gh release create "$GITHUB_REF_NAME" "${flags[@]}"
          gh release upload "$GITHUB_REF_NAME" ./*.tgz ./*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
