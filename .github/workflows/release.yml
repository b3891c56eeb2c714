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
          # An older system, so that the C libraries run with an older glibc.
          - os: ubuntu-22.04
            target: x86_64-unknown-linux-gnu
            program: tadb
            # It then starts half a millisecond sooner, and needs no library.
            rustc: -C target-feature=+crt-static
          - os: macos-latest
            target: aarch64-apple-darwin
            program: tadb
          - os: windows-latest
            target: x86_64-pc-windows-msvc
            program: tadb.exe
          - os: ubuntu-22.04
            target: x86_64-pc-windows-gnu
            program: tadb.exe
            cmake: -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: tadb-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup target add "$TARGET"
      - if: matrix.target == 'x86_64-pc-windows-gnu'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: cargo rustc --locked --release --package tadb --bin tadb --target "$TARGET" -- ${{ matrix.rustc }}
      - name: Bundle the program and the C libraries
        run: |
          cmake -S cmake -B target/c -DTADB_CARGO_TARGET="$TARGET" ${{ matrix.cmake }}
          cmake --build target/c --config Release
          cmake --install target/c --config Release --prefix "$NAME"
          cp "target/$TARGET/release/${{ matrix.program }}" README.md LICENSE* "$NAME"
          mkdir dist
          if [[ $TARGET == *windows* ]]; then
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
