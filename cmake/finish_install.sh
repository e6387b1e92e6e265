#!/usr/bin/env bash
# Usage: finish_install.sh ENVIRONMENT PREFIX STRIP
#
# Strips the installed libraries, and gathers the licence of each package that has given a file or a header.
set -euo pipefail
environment=$1 prefix=$2 strip=$3
licenses=$prefix/share/doc/bulkhead/licenses

find "$prefix/lib/bulkhead" -type f -exec "$strip" --strip-unneeded {} +

field() { sed -n "s/^ \{1,4\}\"$1\": \"\(.*\)\",\?$/\1/p" "$2" | head -n 1; }

rm -rf "$licenses"
mkdir -p "$licenses"
cat >"$licenses/README.md" <<'TEXT'
# Licences of other people's work

Bulkhead comes with conda-forge's builds of these packages. Each folder here has one's licence, and the recipe that
built it, which names its source and holds any patches.

| Package | Version | Licence |
| --- | --- | --- |
TEXT

{
  (cd "$prefix/lib/bulkhead" && printf '"lib/%s"\n' *)
  (cd "$prefix/share/bulkhead" && printf '"%s"\n' fonts/*.ttf)
  printf '%s\n' '"share/poppler/cMap/' '"include/CLI/CLI.hpp"' '"include/boost/asio.hpp"'
} | grep -lFf - "$environment"/conda-meta/*.json | while read -r record; do
  name=$(field name "$record")
  about=$(field extracted_package_dir "$record")/info
  if [[ ! -d $about ]]; then
    echo "The licence of $name has gone with the package cache. Delete $environment, and try again." >&2
    exit 1
  fi
  echo "| $name | $(field version "$record") | $(field license "$record") |" >>"$licenses/README.md"
  mkdir "$licenses/$name"
  [[ ! -d $about/licenses ]] || cp -RL "$about/licenses/." "$licenses/$name"
  [[ ! -d $environment/share/licenses/$name ]] || cp -RL "$environment/share/licenses/$name/." "$licenses/$name"
  tar --create --gzip --file "$licenses/$name/recipe.tar.gz" --directory "$about" recipe
done
chmod -R u+w,a+rX "$licenses"
