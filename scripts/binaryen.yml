# Apart from the toolchain, whose Emscripten pins a Binaryen that is too old for its own -O3 link.
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121
