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
    /// What to do, with the fields of its wordings.
    pub(crate) fix: Option<&'static str>,
    /// The launcher can explain it from the IR that the code generator was given.
    pub(crate) is_from_code_generator: bool,
    /// It stops a build, so no binary was written.
    pub(crate) stops_build: bool,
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
    /// Among the findings of its rule, for the older of the two releases that it gives.
    NewerBitcode,
    /// In the file that it names, whose code object version it may not give.
    VersionFlag,
    /// Among the objects whose device code awaits a link.
    Unlinked,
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
        let (meaning, fix) = (None, None);
        Self {
            source,
            wordings,
            search,
            meaning,
            fix,
            is_from_code_generator: false,
            stops_build: false,
        }
    }

    pub(crate) const fn of_build(source: &'static str, wordings: &'static [&'static str]) -> Self {
        Self { stops_build: true, ..Self::new(source, wordings) }
    }

    pub(crate) const fn of_code_generator(wordings: &'static [&'static str]) -> Self {
        Self { is_from_code_generator: true, ..Self::of_build("LLVM", wordings) }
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
