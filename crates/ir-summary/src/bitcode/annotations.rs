//! The metadata that is part of the summary: module flags, addresses and callbacks.
//!
//! Each function gives `None` where the metadata is malformed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{PassedFunction, drain_to_set};
use super::id;
use super::lookup::Source;
use super::metadata::Roots;
use crate::limits::MAX_CALLBACKS;
use crate::model::associate;
use crate::{Function, Global, GlobalId, GlobalKind, Name};

/// The first string of `llvm.ident`.
pub(super) fn ident(source: &Source, roots: &Roots) -> Option<Name> {
    let metadata = source.metadata(None);
    metadata.string(metadata.first_element(id(*roots.idents.first()?))?)
}

pub(super) fn add_callbacks(
    source: &Source,
    passed: &[PassedFunction],
    globals: &mut [Global],
) -> Option<()> {
    let mut positions_by_callee = FxHashMap::default();
    for group in passed.chunk_by(|one, other| one.caller == other.caller) {
        let mut callbacks = Vec::new();
        for argument in group {
            let positions = positions_by_callee
                .entry(argument.callee)
                .or_insert_with(|| callback_positions(source, argument.callee));
            if positions.as_ref()?.contains(&argument.position.into()) {
                callbacks.push(argument.function);
            }
        }
        if let GlobalKind::Function(Function { body: Some(body), .. }) =
            &mut globals[group[0].caller.index()].kind
        {
            body.callbacks = drain_to_set(&mut callbacks);
        }
    }
    Some(())
}

/// Each element of `!callback` starts with the position of an argument that will be called.
fn callback_positions(source: &Source, callee: GlobalId) -> Option<FxHashSet<u64>> {
    let Some(attachment) = source.attachments(callee).callback else {
        return Some(FxHashSet::default());
    };
    let metadata = source.metadata(Some(callee));
    let position = |encoding: Option<u32>| metadata.unsigned(metadata.first_element(encoding?)?);
    let encodings = metadata.tuple(attachment).filter(|list| list.len() <= MAX_CALLBACKS)?;
    encodings.into_iter().map(position).collect()
}

pub(super) fn add_addresses(source: &Source, globals: &mut [Global]) -> Option<()> {
    let metadata = source.metadata(None);
    for (id, global) in (0..).map(GlobalId).zip(globals).take(source.aliases.start) {
        if let (GlobalKind::Variable(variable), Some(range)) =
            (&mut global.kind, source.attachments(id).absolute_symbol)
        {
            variable.absolute_address = Some(metadata.unsigned(metadata.first_element(range)?)?);
        }
    }
    Some(())
}

pub(super) fn add_runtime_handles(source: &Source, globals: &mut [Global]) {
    for definition in &source.definitions {
        let associated = definition.attachments.associated.and_then(|node| {
            let metadata = source.metadata(Some(definition.function));
            metadata.global(metadata.first_element(node)?)
        });
        if let Some(associated) = associated {
            associate(globals, definition.function, associated);
        }
    }
}

#[derive(Default)]
pub(super) struct Flags {
    pub(super) code_object_version: Option<u32>,
    pub(super) address_sanitized: bool,
    pub(super) prepared_for_lto: bool,
}

impl Flags {
    pub(super) fn read(source: &Source, roots: &Roots) -> Option<Self> {
        let metadata = source.metadata(None);
        let mut flags = Self::default();
        for &flag in &roots.flags {
            let [_behaviour, Some(name), value] = metadata.tuple(id(flag))?[..] else {
                return None;
            };
            match &*metadata.string(name)? {
                b"amdhsa_code_object_version" | b"amdgpu_code_object_version" => {
                    flags.code_object_version = Some(id(metadata.unsigned(value?)? / 100));
                }
                b"nosanitize_address" => flags.address_sanitized = true,
                b"EnableSplitLTOUnit" | b"ThinLTO" => flags.prepared_for_lto = true,
                _ => {}
            }
        }
        Some(flags)
    }
}
