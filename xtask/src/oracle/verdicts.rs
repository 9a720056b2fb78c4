//! Questions put to a toolchain, with its answers: compared with ours, and kept for `cargo test`.

use std::{env, fs};

use anyhow::{Result, ensure};

/// A question and the toolchain's answer, one line each.
pub(super) type Verdict = (String, String);

/// Fails if we answer any question differently.
pub(super) fn compare(verdicts: &[Verdict], ours: fn(&str) -> String) -> Result<()> {
    let wrong: Vec<_> = verdicts
        .iter()
        .map(|(question, theirs)| (question, theirs, ours(question)))
        .filter(|(_, theirs, ours)| *theirs != ours)
        .map(|(question, theirs, ours)| format!("{question}\n  theirs: {theirs}\n  ours:   {ours}"))
        .collect();
    let shown = wrong[..wrong.len().min(20)].join("\n");
    ensure!(wrong.is_empty(), "{} of {} differ:\n{shown}", wrong.len(), verdicts.len());
    Ok(())
}

/// Writes the verdicts to the file that a fixture's `build.sh` names in `RECORD_VERDICTS`, if any.
pub(super) fn record<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Result<()> {
    if let Some(path) = env::var_os("RECORD_VERDICTS") {
        let lines = verdicts.map(|(question, answer)| format!("{question}\t{answer}\n"));
        fs::write(path, lines.collect::<String>())?;
    }
    Ok(())
}
