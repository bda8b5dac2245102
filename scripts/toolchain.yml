channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - clang-tools=21.1.8
  - cmake=4.4.4
  - ninja=1.13.2
  - catch2=3.16.0
  - nodejs=20.20.2
  - python=3.12.15
  - ruff=0.16.9
  - mypy=1.20.0
  - shellcheck=0.11.0
