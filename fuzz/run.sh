#!/usr/bin/env bash
# Usage: fuzz/run.sh TARGET [SECONDS [LIBFUZZER_FLAG...]]
# Seeds a target's corpus from testdata/, builds the target and runs it.
set -euo pipefail
cd "$(dirname "$0")"

target=${1:?name a target: $(cargo fuzz list | xargs)}
seconds=${2:-600}
corpus=$PWD/corpus/$target
mkdir -p "$corpus" "artifacts/$target"

# Copies the files that `find` selects, each under its checksum.
seed() {
  find "$@" -type f -size -64k | while read -r file; do
    cp "$file" "$corpus/$(cksum <"$file" | tr ' ' -)"
  done
}

case $target in
  bitcode) seed ../testdata -name '*.bc' ;;
  text-ir) seed ../testdata -name '*.ll' ;;
  amdgpu-elf) seed ../testdata/{amdgpu,stack} '(' -name '*.o' -o -name '*.hsaco' ')' ;;
  intel) seed ../testdata '(' -name '*.zebin' -o -name '*.legacy' -o -name '*.spv' ')' ;;
  cli-text)
    seed seeds/cli-text
    cat <(echo cache) ../testdata/needed/compat.cache >"$corpus/cache"
    ;;
  launcher) seed seeds/launcher ;;
  commands)
    seed ../testdata/{amdgpu,cases,containers,intel,iree,links,needed,rules,shipped,stack} \
      -not -name '*.txt' -not -name '*.sh'
    ;;
  containers)
    seed ../testdata/{containers,iree,packages,sycl} -not -name '*.txt' -not -name '*.sh'
    (cd .. && FUZZ_SEEDS=$corpus cargo test --quiet -p fat-binary --test unwrap every_sample)
    ;;
esac

# The code is safe Rust, so overflow checks and debug assertions stand in for a sanitizer.
cargo fuzz build --sanitizer none --release --debug-assertions --codegen-units 16 "$target"
program=target/$(rustc --print host-tuple)/release/$target

# The stack of one of rayon's threads, and a cap that also stops allocations that are never touched.
ulimit -s 2048 -v 2097152
time "$program" "$corpus" -artifact_prefix="$PWD/artifacts/$target/" -max_total_time="$seconds" \
  -max_len=65536 -rss_limit_mb=2048 -timeout=10 -close_fd_mask=3 -print_final_stats=1 "${@:3}"
