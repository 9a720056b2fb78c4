//! A result code and the runtime it belongs to.

use std::fmt;

use crate::tables::{self, Row};
use crate::{Cause, Fault};

/// A library that returns result codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Runtime {
    /// Intel's driver interface: `ze_result_t`.
    LevelZero,
    /// The layer under SYCL: `ur_result_t`.
    UnifiedRuntime,
    /// `hipError_t`.
    Hip,
    /// The layer under HIP: `hsa_status_t`.
    Hsa,
    /// `cl_int`. Older SYCL runtimes print the same values as `PI_ERROR_*`.
    OpenCl,
}

impl Runtime {
    pub(crate) const ALL: [Self; 5] =
        [Self::LevelZero, Self::UnifiedRuntime, Self::Hip, Self::Hsa, Self::OpenCl];

    /// Its known codes.
    pub fn codes(self) -> impl Iterator<Item = Code> + Clone {
        tables::rows(self).iter().map(move |row| Code::new(self, row.value))
    }
}

impl fmt::Display for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LevelZero => "Level Zero",
            Self::UnifiedRuntime => "Unified Runtime",
            Self::Hip => "HIP",
            Self::Hsa => "HSA",
            Self::OpenCl => "OpenCL",
        })
    }
}

/// A value that a runtime returned, known to us or not.
///
/// It displays as name, value and meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    runtime: Runtime,
    value: i32,
}

impl Code {
    /// Takes any value. Cast one that a binding gives as `u32`.
    pub const fn new(runtime: Runtime, value: i32) -> Self {
        Self { runtime, value }
    }

    /// Every known code, runtime by runtime.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Runtime::ALL.into_iter().flat_map(Runtime::codes)
    }

    /// The runtime that returned it.
    pub const fn runtime(self) -> Runtime {
        self.runtime
    }

    /// The number.
    pub const fn value(self) -> i32 {
        self.value
    }

    /// The number in the base that the runtime's header uses.
    fn value_text(self) -> String {
        match self.runtime {
            Runtime::LevelZero | Runtime::UnifiedRuntime | Runtime::Hsa
                if !(0..0x1000).contains(&self.value) =>
            {
                format!("{:#x}", self.value)
            }
            _ => self.value.to_string(),
        }
    }

    /// Its name in the runtime's header, if known.
    pub fn name(self) -> Option<&'static str> {
        self.row().map(|row| row.name)
    }

    /// What happened, as a clause with no full stop, if known.
    pub fn meaning(self) -> Option<&'static str> {
        self.row().map(|row| row.meaning)
    }

    /// Whether it reports a failure, not success, progress or a warning. An unknown code does.
    pub fn is_error(self) -> bool {
        self.row().is_none_or(|row| row.is_error)
    }

    /// What may have led to it, the likeliest first. Every known error has at least one.
    pub fn causes(self) -> &'static [Cause] {
        self.row().map_or(&[], |row| row.causes)
    }

    /// What in a binary can cause it, each once. Empty if nothing in a binary can.
    pub fn faults(self) -> impl Iterator<Item = Fault> + Clone {
        let causes = self.causes();
        causes.iter().enumerate().filter_map(move |(index, cause)| {
            cause.fault().filter(|&fault| causes[..index].iter().all(|c| c.fault() != Some(fault)))
        })
    }

    fn row(self) -> Option<&'static Row> {
        tables::rows(self.runtime).iter().find(|row| row.value == self.value)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row() {
            Some(row) => write!(f, "{} ({}): {}", row.name, self.value_text(), row.meaning),
            None => write!(f, "unknown {} result {}", self.runtime, self.value_text()),
        }
    }
}

impl std::error::Error for Code {}
