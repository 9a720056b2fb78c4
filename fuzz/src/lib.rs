//! What the fuzz targets share.

mod ir;
mod program;

pub use ir::read_and_lower;
pub use program::{enter_scratch_folder, run_on, run_on_machine};

/// How many of a file's kernels, variables or symbols are looked into. Asking about every pair
/// would make the target quadratic where the program is not.
pub const SAMPLE: usize = 24;

/// Keeps rayon's work on the fuzzer's thread, so that an input always takes the same path.
pub fn use_one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("no pool has been started");
}
