# The writers of the Delta and Iceberg fixtures.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12.15
  - pyarrow=25.0.0
  - deltalake=1.5.0
  - fastavro=1.12.1
  - cramjam=2.11.0
  - zstandard=0.25.0
  - pyroaring=1.0.4
