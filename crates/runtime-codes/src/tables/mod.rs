//! The codes of each runtime.

mod causes;
mod hip;
mod hsa;
mod level_zero;
mod opencl;
mod unified;

use crate::{Cause, Code, Runtime};

pub(crate) struct Row {
    pub(crate) value: i32,
    pub(crate) name: &'static str,
    /// Another name for the same value.
    alias: Option<&'static str>,
    pub(crate) meaning: &'static str,
    pub(crate) is_error: bool,
    pub(crate) causes: &'static [Cause],
    /// What logs say in place of the name: lower-case words, one space apart, `hip` for `ROCm`
    /// and `CUDA`.
    pub(crate) phrases: &'static [&'static str],
}

impl Row {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.alias)
    }

    const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    const fn printed(self, phrases: &'static [&'static str]) -> Self {
        Self { phrases, ..self }
    }
}

const fn error(
    value: i32,
    name: &'static str,
    meaning: &'static str,
    causes: &'static [Cause],
) -> Row {
    Row { value, name, alias: None, meaning, is_error: true, causes, phrases: &[] }
}

/// A result that is not a failure.
const fn status(value: i32, name: &'static str, meaning: &'static str) -> Row {
    Row { is_error: false, ..error(value, name, meaning, &[]) }
}

pub(crate) fn rows(runtime: Runtime) -> &'static [Row] {
    match runtime {
        Runtime::LevelZero => level_zero::ROWS,
        Runtime::UnifiedRuntime => unified::ROWS,
        Runtime::Hip => hip::ROWS,
        Runtime::Hsa => hsa::ROWS,
        Runtime::OpenCl => opencl::ROWS,
    }
}

pub(crate) fn all() -> impl Iterator<Item = (Code, &'static Row)> {
    (Runtime::ALL.into_iter())
        .flat_map(|runtime| rows(runtime).iter().map(move |r| (Code::new(runtime, r.value), r)))
}

/// The words that a runtime's names may start with, in their order.
pub(crate) fn prefix_words(runtime: Runtime) -> &'static [&'static str] {
    match runtime {
        Runtime::LevelZero => &["ze", "result", "exp", "ext", "error", "warning"],
        Runtime::UnifiedRuntime => &["ur", "result", "error"],
        Runtime::Hip => &["hip", "error"],
        Runtime::Hsa => &["hsa", "status", "error"],
        Runtime::OpenCl => &["cl", "pi", "error"],
    }
}
