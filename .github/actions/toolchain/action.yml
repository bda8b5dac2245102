name: Toolchain
description: Installs micromamba, and keeps what scripts/setup downloads between runs

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: ~/.cache/parquet-floorplan
        key: toolchain-${{ runner.os }}-${{ hashFiles('scripts/*.yml', 'scripts/libraries.toml') }}
