# The S3 server that the tests start on loopback.
channels: [conda-forge, nodefaults]
dependencies:
  - rclone=1.73.3
