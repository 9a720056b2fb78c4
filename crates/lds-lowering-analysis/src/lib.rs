//! Predict LLVM's AMDGPU LDS lowering: reachability, strategy, layout and call paths.
