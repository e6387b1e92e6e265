#!/usr/bin/env bash
# Usage: check_includes.sh FOLDER ALLOWED...
#
# Fails if a source in FOLDER includes a file of ours from outside the ALLOWED folders. Entry points may include more.
allowed=$(IFS='|' && echo "${*:2}")
if grep -rnP --include='*.h' --include='*.cc' --exclude='*main.cc' "^#include \"(?!($allowed)/)" "$1" >&2; then
  echo "error: by the layering in CMakeLists.txt, $1 may include only ${*:2}" >&2
  exit 1
fi
