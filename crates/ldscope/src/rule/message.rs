//! The errors that compilers and runtimes print in words.

/// One error that a tool prints, in all its wordings. See
/// [`Rule::explaining`](crate::Rule::explaining).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ToolchainMessage {
    pub(crate) source: &'static str,
    pub(crate) wordings: &'static [&'static str],
    pub(crate) search: Search,
    /// What it means, with the fields of its wordings, where its rule's summary says too little.
    pub(crate) meaning: Option<&'static str>,
    /// What to do, where no rule's text says so.
    pub(crate) fix: Option<&'static str>,
    /// The launcher can explain it from the IR that the code generator was given.
    pub(crate) is_from_code_generator: bool,
}

/// How to find what can have caused a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Search {
    /// By the name, ordinal and size that it gives, among the kernels that its source can meet.
    Overflow(Family),
    /// Among the Intel kernels that do not fit under the sanitizer.
    Sanitizer,
    /// Among the findings of its rule.
    Findings,
    /// By testing the causes of missing code for a GPU of this vendor.
    MissingCode(Family),
    /// Among the findings of its rule, for a runtime that is older than the version it gives.
    CodeObjectVersion,
    /// Among the kernels whose names are near the one that it misses.
    NearestName(Family),
    /// By the name and the bound that it gives.
    BlockSize(Family),
    /// By the name and the size that it gives.
    Stack,
    /// Among the kernels whose LDS is over the limit.
    AnyOverflow,
    /// No binary shows its cause.
    Nowhere,
}

/// A kind of kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Amd,
    Iree,
    Triton,
    Intel,
}

impl ToolchainMessage {
    /// A message that `source` prints. Each wording is a part of a line, the most telling first.
    ///
    /// Letter case does not matter. `{name}` stands for a kernel, variable or file, and narrows the
    /// rule's findings to those that mention it. `{bytes}` and `{limit}` stand for numbers.
    pub const fn new(source: &'static str, wordings: &'static [&'static str]) -> Self {
        let search = Search::Findings;
        Self { source, wordings, search, meaning: None, fix: None, is_from_code_generator: false }
    }

    pub(crate) const fn of_code_generator(wordings: &'static [&'static str]) -> Self {
        Self { is_from_code_generator: true, ..Self::new("LLVM", wordings) }
    }

    pub(crate) const fn searching(self, search: Search) -> Self {
        Self { search, ..self }
    }

    pub(crate) const fn meaning(self, meaning: &'static str) -> Self {
        Self { meaning: Some(meaning), ..self }
    }

    pub(crate) const fn fixed_by(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }
}
