# Other projects' Parquet writers, which make the fixtures, the samples and the benchmark's files.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12.15
  - pyarrow=25.0.0
  - python-duckdb=1.5.1
  - polars=1.44.2
  - fastparquet=2025.12.0
  - numpy=2.5.4
  - pandas=3.0.6
  - pillow=12.3.0
