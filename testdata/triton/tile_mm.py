"""Compiles variants of one kernel into $TRITON_CACHE_DIR, which needs no GPU.

Each argument is BACKEND:ARCH:TILE:STAGES[:WARPS]. For each, one line gives the variant's
folder, the target, the stages, and the shared memory that Triton says it needs.
"""

import sys
from pathlib import Path

import triton  # type: ignore[import-not-found,import-untyped,unused-ignore]
from triton import language as tl


@triton.jit  # type: ignore[misc,untyped-decorator,unused-ignore]
def tile_mm(a: tl.tensor, c: tl.tensor, depth: tl.tensor, tile: tl.constexpr) -> None:
    i = tl.arange(0, tile)
    total = tl.zeros((tile, tile), tl.float32)
    for step in range(0, depth, tile):
        x = tl.load(a + i[:, None] * depth + i[None, :] + step)
        y = tl.load(a + (i[:, None] + step) * tile + i[None, :])
        total += tl.dot(x, y)
    tl.store(c + i[:, None] * tile + i[None, :], total)


def build(variant: str) -> None:
    backend, arch, tile, stages, *warps = variant.split(":")
    signature = {"a": "*fp16", "c": "*fp32", "depth": "i32", "tile": "constexpr"}
    aligned = {(n,): [["tt.divisibility", 16]] for n in range(3)}
    source = triton.compiler.ASTSource(tile_mm, signature, {"tile": int(tile)}, aligned)
    target = triton.backends.compiler.GPUTarget(
        backend, int(arch) if backend == "cuda" else arch, 64 if "gfx9" in arch else 32
    )
    options = {"num_warps": int(warps[0]) if warps else 8, "num_stages": int(stages)}
    kernel = triton.compile(source, target=target, options=options)
    folder = Path(kernel.metadata_group["tile_mm.json"]).parent.name
    print(folder, arch, stages, kernel.metadata.shared)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        build(argument)
