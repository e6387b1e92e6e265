# The compiler of the sanitizer presets, with libFuzzer and a symbolizer.
name: bulkhead-sanitize
channels:
  - conda-forge
dependencies:
  - clangxx 21.*
  - compiler-rt 21.*
  - llvm-tools 21.*
