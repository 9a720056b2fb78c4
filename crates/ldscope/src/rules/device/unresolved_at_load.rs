//! The part of `undefined-device-symbol` that concerns code which is already linked.

use diag_render::{Diagnostic, Severity};

use crate::facts::{Import, Object};
use crate::rules::Context;
use crate::wording::{Subject, agree, group_by, unique};

/// A warning for each symbol that a file leaves to the loader, which a host program may supply.
pub(in crate::rules) fn findings(context: &Context) -> Vec<Diagnostic> {
    let facts = context.facts;
    // A link resolves the symbols of what it takes in, and says what is left.
    let finished = facts.objects.iter().filter(|object| !facts.is_link || object.bundle.is_some());
    let imports = finished.flat_map(|object| {
        let imports = object.binary().into_iter().flat_map(|binary| &binary.imports);
        imports.map(move |import| (object, import))
    });
    let faults = group_by(imports, |(object, import)| (object.origin.file_name(), &import.symbol));
    let describe =
        |fault: Vec<(&Object, &Import)>| {
            let kernels = unique(fault.iter().flat_map(|(_, import)| &import.kernels));
            let kernels = context.unless_allowed(&kernels)?;
            let (file, name) = (fault[0].0.origin.file_name(), context.name(&fault[0].1.symbol));
            let users = match kernels.len() {
                0 => String::new(),
                count => {
                    let need = agree(count, "needs", "need");
                    format!(", which {} {need}", context.names.kernels(&kernels))
                }
            };
            Some(context
            .with_severity(Severity::Warning, format!("{file} does not define `{name}`{users}"))
            .found_in(fault.iter().map(|(object, _)| &object.origin))
            .targets(fault.iter().filter_map(|(object, _)| object.target_name()))
            .kernel_symbols(kernels)
            .note("the code object will not load unless the host program supplies the symbol")
            .help("link the file that defines it; `-Wl,--no-undefined` makes lld insist on that"))
        };
    faults.into_iter().filter_map(describe).collect()
}
