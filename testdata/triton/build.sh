#!/bin/bash
# Fills cache/ with Triton from PyPI, and records in variants.txt what Triton itself says of each
# variant: folder, target, num_stages, shared bytes. TRITON_PYTHON may name a Python that has it.
set -euo pipefail

# As long as the placeholder that replaces it, so that no offset in a code object moves.
work=$(mktemp -d /tmp/XXXXXXXX)
trap 'rm -rf "$work"' EXIT
python=${TRITON_PYTHON:-$work/venv/bin/python}
if [ -z "${TRITON_PYTHON:-}" ]; then
  python3 -m venv "$work/venv"
  "$python" -m pip install --quiet triton==3.9.0
fi

cp tile_mm.py "$work"
TRITON_CACHE_DIR=$work/cache "$python" "$work/tile_mm.py" \
  hip:gfx942:32:2 hip:gfx942:128:3 cuda:80:128:3 >variants.txt

rm -rf cache
while read -r folder target stages _; do
  kept=(__grp__tile_mm.json tile_mm.json)
  [[ $target == gfx* ]] && kept+=(tile_mm.hsaco)
  [[ $stages == 2 ]] && kept+=(tile_mm.llir)
  mkdir -p "cache/$folder"
  for file in "${kept[@]}"; do
    LC_ALL=C sed "s|$work|/home/dev/src|g" "$work/cache/$folder/$file" >"cache/$folder/$file"
  done
  sed -i -E 's|"/[^"]*/site-packages/|"/home/dev/site-packages/|g' "cache/$folder/tile_mm.json"
done <variants.txt
