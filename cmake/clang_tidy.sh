#!/usr/bin/env bash
# Usage: clang_tidy.sh CLANG_TIDY BUILD_DIR CACHE_DIR [FOLDER...]
#
# Runs clang-tidy on each of the build's translation units, or on those with a source in one of the folders. A unit that
# has passed is remembered by the hash of its command and of all that it includes, and is not checked again.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
export root clang_tidy=$1 cache=$3
cd "$2"
shift 3
export folders=$*
mkdir -p "$cache"

# clang must be told where the environment's GCC keeps its headers.
gcc_folder=$(dirname "$("$CXX" -print-libgcc-file-name)")
export gcc_folder sysroot=$("$CXX" -print-sysroot)

check_unit() {
  local words=() flags=() inputs=() source key output folder wanted=
  eval "words=(${1#*g++ })"
  source=${words[-1]}
  [[ $source == */proto.dir/* ]] && return
  for folder in $folders; do
    grep -qsE "[/\"]${folder%/}/" - "$source" <<<"$source" && wanted=yes
  done
  [[ -n $folders && -z $wanted ]] && return
  # The last eight words are "-MD -MT x -MF x -o x -c", before the source.
  flags=("${words[@]:0:${#words[@]}-9}")
  mapfile -t inputs < <("$CXX" "${flags[@]}" -MM "$source" | sed 's/^[^ ]*://; s/ \\$//' | xargs -n 100 printf '%s\n')
  key=$({ echo "$clang_tidy ${flags[*]//$root/}" && cat "$root/.clang-tidy" "${inputs[@]}"; } | sha256sum | cut -c1-32)
  [[ -e $cache/$key ]] && return
  if output=$("$clang_tidy" --quiet --config-file="$root/.clang-tidy" "$source" -- "${flags[@]}" -Wno-error \
    --target=x86_64-conda-linux-gnu --gcc-install-dir="$gcc_folder" --sysroot="$sysroot" 2>&1); then
    touch "$cache/$key"
  else
    echo "$output"
    return 1
  fi
}
export -f check_unit

ninja -t commands executables test_programs | grep -e ' -MD .* -c ' | tr '\n' '\0' |
  xargs -0 -n 1 -P "${JOBS:-$(nproc)}" bash -c 'check_unit "$1"' _ || {
  echo "clang-tidy found problems." >&2
  exit 1
}
echo "clang-tidy found no problems."
