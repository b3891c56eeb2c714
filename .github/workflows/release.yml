name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          # An older system, so that the binaries run with an older glibc.
          - os: ubuntu-22.04
            target: x86_64-unknown-linux-gnu
            program: tadb
            libraries: libtadb_c.a libtadb_c.so
          - os: macos-latest
            target: aarch64-apple-darwin
            program: tadb
            libraries: libtadb_c.a libtadb_c.dylib
          - os: windows-latest
            target: x86_64-pc-windows-msvc
            program: tadb.exe
            libraries: tadb_c.lib tadb_c.dll tadb_c.dll.lib
    runs-on: ${{ matrix.os }}
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      NAME: tadb-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo build --locked --release --package tadb
      - run: cargo rustc --locked --release --package tadb-c --crate-type staticlib,cdylib
      - name: Bundle the program, the C library and its header
        run: |
          built=target/$CARGO_BUILD_TARGET/release
          mkdir -p dist "$NAME/include" "$NAME/lib"
          cp "$built/${{ matrix.program }}" README.md LICENSE* "$NAME"
          cp runtime/c/include/tadb.h "$NAME/include"
          for library in ${{ matrix.libraries }}; do cp "$built/$library" "$NAME/lib"; done
          if [[ $RUNNER_OS == macOS ]]; then
            install_name_tool -id @rpath/libtadb_c.dylib "$NAME/lib/libtadb_c.dylib"
          fi
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum tadb-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" tadb-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
