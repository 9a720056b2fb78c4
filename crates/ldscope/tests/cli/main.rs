//! The program end to end, on committed fixtures.

mod accounting;
mod added_rules;
mod bad_files;
mod bad_input;
mod block_size;
mod bombs;
mod budgets;
mod cases;
mod config;
mod containers;
mod devices;
mod diff;
mod docs;
mod explain;
mod explain_logs;
mod extract;
mod failed_builds;
mod gpu_support;
mod hostile_names;
mod init;
mod intel;
mod intel_devices;
mod iree;
#[cfg(unix)]
mod kpack;
#[cfg(unix)]
mod launcher;
#[cfg(unix)]
mod launcher_bench;
#[cfg(unix)]
mod launcher_files;
#[cfg(unix)]
mod launcher_random;
#[cfg(unix)]
mod launcher_transparency;
mod lds_rules;
mod link;
mod machine;
mod matchers;
#[cfg(unix)]
mod needed;
mod output;
mod packages;
mod project;
mod released;
mod sarif;
mod stack;
mod stages;
mod support;
mod sycl;
mod terminal;
mod tidy;
mod triton;
mod triton_json;
mod variables;
mod verdicts;
