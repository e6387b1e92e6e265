# clang-format and clang-tidy. They have an environment of their own, because beside GCC they resolve to version 10.
name: bulkhead-lint
channels:
  - conda-forge
dependencies:
  - clang 22.*
  - clang-tools 22.*
  - python >=3.11
