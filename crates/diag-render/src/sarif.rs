//! The format for code scanning services.

use std::io::{self, Write};

use crate::{Diagnostic, Severity};

/// The program that a SARIF log comes from.
#[derive(Clone, Debug)]
pub struct SarifTool {
    name: String,
    version: String,
    rules: Vec<SarifRule>,
}

impl SarifTool {
    /// A tool and the rules that it checks.
    pub fn new(
        name: impl Into<String>,
        version: impl Into<String>,
        rules: impl IntoIterator<Item = SarifRule>,
    ) -> Self {
        Self { name: name.into(), version: version.into(), rules: rules.into_iter().collect() }
    }
}

/// The description of one diagnostic code.
#[derive(Clone, Debug, serde::Serialize)]
pub struct SarifRule {
    code: String,
    level: Severity,
    summary: String,
    explanation: String,
}

impl SarifRule {
    /// A rule with its default level, a one-line summary, and an explanation in Markdown.
    pub fn new(
        code: impl Into<String>,
        level: Severity,
        summary: impl Into<String>,
        explanation: impl Into<String>,
    ) -> Self {
        Self { code: code.into(), level, summary: summary.into(), explanation: explanation.into() }
    }
}

/// Writes a SARIF 2.1.0 log of one run.
pub fn write_sarif(
    out: &mut impl Write,
    tool: &SarifTool,
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    crate::write_json(out, &(&tool.name, &tool.version, &tool.rules, diagnostics))
}
