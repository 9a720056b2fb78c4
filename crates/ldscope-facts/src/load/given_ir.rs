//! Reads the IR that binaries were compiled from.

use std::sync::Arc;

use lds_lowering_analysis::{LinkOptions, Program};
use rayon::prelude::*;

use super::Settings;
use crate::code::{Ir, IrSettings};
use crate::collections::group_by;
use crate::model::{Origin, Unreadable};
use crate::object::{Facts, GivenIr, Object};

/// Reads [`Settings::ir`], and offers it to every AMDGPU code object.
pub(super) fn offer(facts: &mut Facts, settings: &Settings) {
    let (found, _) = super::read_files(&super::Loader::FILES, &settings.ir, &Settings::default());
    let Facts { mut objects, mut unreadable, .. } = super::analyse(found, settings);
    objects.retain(has_names);
    if objects.is_empty() && unreadable.is_empty() {
        let cause = "`--ir` needs LLVM IR from before the LDS lowering, and this holds none";
        let origins = settings.ir.iter().map(|path| Origin::of_file(path));
        unreadable.extend(origins.map(|origin| Unreadable::new(origin, cause)));
    }
    facts.unreadable.extend(unreadable);
    lend(facts, objects, settings);
}

impl Facts {
    /// Does what [`Settings::ir`] does, with IR that has been read already.
    pub fn lend_ir(&mut self, mut ir: Self, settings: &Settings) {
        ir.objects.retain(has_names);
        if !ir.objects.is_empty() {
            lend(self, ir.objects, settings);
        }
    }
}

/// IR that has been through the lowering has lost the names that it is wanted for.
fn has_names(object: &Object) -> bool {
    object.ir().is_some_and(|ir| !ir.lowering.was_already_lowered())
}

fn lend(facts: &mut Facts, mut objects: Vec<Object>, settings: &Settings) {
    let by_target = group_by(&objects, |object| object.target);
    let several = by_target.par_iter().filter(|modules| modules.len() > 1);
    let linked: Vec<_> = several.map(|modules| link(modules, settings)).collect();
    objects.extend(linked);
    let given = Arc::new(GivenIr::new(objects));
    for object in facts.objects.iter_mut().filter(|object| object.amdgpu().is_some()) {
        object.given_ir = Some(given.clone());
    }
}

fn link(objects: &[&Object], settings: &Settings) -> Object {
    let irs = objects.iter().filter_map(|object| object.ir());
    let modules = irs.clone().flat_map(|ir| ir.program().modules().iter().cloned());
    let origins = irs.flat_map(|ir| ir.origins.iter().cloned());
    let mut link_options = LinkOptions::default();
    link_options.llvm_major = settings.llvm;
    let settings = IrSettings {
        forced_target: settings.mcpu,
        strategy: settings.strategy,
        llvm: settings.llvm,
        is_linked: true,
        ..IrSettings::default()
    };
    let program = Program::link(modules.collect(), &link_options);
    Object::of_ir(Ir::new(program, origins.collect(), &settings))
}
