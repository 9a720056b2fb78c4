//! The part of `undefined-device-symbol` that concerns code which is already linked.

use diag_render::{Diagnostic, Severity};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Import, Object};

use crate::rule::Context;
use crate::wording::{Fill, agree};

/// A warning for each symbol that a file leaves to the loader, which a host program may supply.
pub(super) fn findings(context: &Context) -> Vec<Diagnostic> {
    let facts = context.facts;
    // A link resolves the symbols of what it takes in, and says what is left.
    let finished = facts.objects.iter().filter(|object| !facts.is_link || object.is_bundled());
    let imports = finished.flat_map(|object| {
        let imports = object.amdgpu().into_iter().flat_map(|binary| &binary.imports);
        imports.map(move |import| (object, import))
    });
    let faults = group_by(imports, |(object, import)| (object.origin.file_name(), &import.symbol));
    faults.iter().filter_map(|fault| describe(context, fault)).collect()
}

fn describe(context: &Context, fault: &[(&Object, &Import)]) -> Option<Diagnostic> {
    let kernels = unique(fault.iter().flat_map(|(_, import)| &import.kernels));
    let kernels = context.unless_allowed(&kernels)?;
    let (file, name) = (fault[0].0.origin.file_name(), context.name(&fault[0].1.symbol));
    let users = match kernels.len() {
        0 => String::new(),
        count => {
            format!(", which {} {}", context.names.kernels(&kernels), agree(count, "needs", "need"))
        }
    };
    let diagnostic = context
        .with_severity(Severity::Warning, format!("{file} does not define `{name}`{users}"))
        .found_in(fault.iter().map(|(object, _)| &object.origin))
        .targets(fault.iter().filter_map(|(object, _)| object.target_name()))
        .kernel_symbols(kernels)
        .note("the code object will not load unless the host program supplies the symbol")
        .help("link the file that defines it; `-Wl,--no-undefined` makes lld insist on that");
    Some(diagnostic)
}
