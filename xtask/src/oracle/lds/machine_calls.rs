//! Which of the functions that hold a trap `llc`'s machine code really calls.

use std::collections::{BTreeMap, BTreeSet};

use super::case::{Facts, between};

/// The flags that make `llc` print its machine instructions, in which a call names its callee. In
/// assembly, a call cannot be told from taking an address.
pub(super) const FLAGS: [&str; 2] = ["-print-after=finalize-isel", "-filetype=null"];

/// Adds `calls F` for each `trap F` that a chain of calls leads to from an entry point, and
/// `may-call F` for every one if such a chain ends in a call through a pointer.
pub(super) fn add_facts(dump: &str, ir: &str, facts: &mut Facts) {
    let mut callees: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for function in dump.split("# Machine code for function ").skip(1) {
        let name = function.split(':').next().unwrap_or_default();
        let calls = function
            .lines()
            .filter(|line| line.contains("SI_CALL") || line.contains("SI_TCRETURN"));
        callees
            .insert(name, calls.map(|call| between(call, ", @", ",").unwrap_or(POINTER)).collect());
    }
    for line in ir.lines().filter(|line| line.contains("alias void")) {
        if let (Some(alias), Some((_, target))) = (between(line, "@", " "), line.rsplit_once('@')) {
            callees.insert(alias, vec![target]);
        }
    }
    // The declaration's `!callback` promises that it calls its argument.
    callees.insert("ext.broker", vec![POINTER]);

    let named = |kind| facts.iter().filter_map(move |fact: &String| fact.strip_prefix(kind));
    let mut pending: Vec<&str> = named("size ").filter_map(|rest| rest.split(' ').next()).collect();
    let mut called = BTreeSet::new();
    while let Some(function) = pending.pop() {
        if called.insert(function) {
            pending.extend(callees.get(function).into_iter().flatten());
        }
    }
    let mut found = Vec::new();
    for trap in named("trap ") {
        found.extend(called.contains(trap).then(|| format!("calls {trap}")));
        found.extend(called.contains(POINTER).then(|| format!("may-call {trap}")));
    }
    facts.extend(found);
}

/// Stands for the target of any call through a pointer.
const POINTER: &str = "*";
