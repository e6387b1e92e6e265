# The linters. They have an environment of their own, because beside GCC the clang tools resolve to version 10.
name: bulkhead-lint
channels:
  - conda-forge
dependencies:
  - clang 22.*
  - clang-tools 22.*
  - typescript 5.*
