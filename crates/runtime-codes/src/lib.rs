//! Level Zero, Unified Runtime, HIP and HSA result codes.
