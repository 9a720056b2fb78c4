//! Compares two readings of one module, whose globals may come in different orders.

use std::collections::BTreeSet;

use crate::{Alloca, Body, Global, GlobalId, GlobalKind, Module, Reference, UnknownCall};

impl Module {
    /// The first fact, source lines included, that only one of the two modules states; `None` if
    /// they agree. Globals match by name or number. The producer and text positions are left out,
    /// since only one form of a module may have them. The wording is for people and may change.
    #[doc(hidden)]
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.facts(), other.facts());
        let (only_ours, only_theirs) =
            (ours.difference(&theirs).next(), theirs.difference(&ours).next());
        only_ours.or(only_theirs)?;
        let [first, second] =
            [only_ours, only_theirs].map(|fact| fact.map_or("nothing", String::as_str));
        Some(format!("only the first has:  {first}\nonly the second has: {second}"))
    }

    fn facts(&self) -> BTreeSet<String> {
        let Self {
            source_filename, triple, code_object_version, address_sanitized, assembly, ..
        } = self;
        let mut facts = BTreeSet::from([format!(
            "module {source_filename:?} for {triple:?}, code object {code_object_version:?}, \
             sanitized {address_sanitized}, for LTO {}, assembly {assembly:?}, {} gaps",
            self.prepared_for_lto,
            self.gaps.len()
        )]);
        for (id, global) in self.iter() {
            let label = self.label(id);
            facts.extend(self.facts_of(id, global).iter().map(|fact| format!("{label} {fact}")));
        }
        facts
    }

    fn facts_of(&self, id: GlobalId, global: &Global) -> Vec<String> {
        let mut facts = vec![
            format!("is declared as {:?}", self.declaration(id)),
            format!("has type {:?}", self.ir_type(id)),
            format!("holds {:?}", self.byte_array(id)),
        ];
        // Ids differ between readings, so they are taken out and stated by name.
        let mut rest = global.clone();
        let references = match &mut rest.kind {
            GlobalKind::Variable(variable) => std::mem::take(&mut variable.references),
            GlobalKind::Alias(alias) => std::mem::take(&mut alias.references),
            GlobalKind::Function(function) => {
                facts.extend(
                    function.body.take().iter().flat_map(|body| self.facts_of_body(id, body)),
                );
                Vec::new()
            }
        };
        let references: Vec<_> = references.iter().map(|&id| self.label(id)).collect();
        facts.push(format!("is {rest:?} and names {references:?}"));
        facts
    }

    fn facts_of_body(&self, function: GlobalId, body: &Body) -> Vec<String> {
        let references = (body.calls.iter().copied().map(Reference::Call))
            .chain(body.uses.iter().copied().map(Reference::Use))
            .chain(body.unknown_calls.iter().copied().map(Reference::UnknownCall));
        let placed = references.map(|reference| {
            let what = match reference {
                Reference::Call(id) => format!("calls {}", self.label(id)),
                Reference::Use(id) => format!("uses {}", self.label(id)),
                Reference::UnknownCall(
                    UnknownCall::Alias(id) | UnknownCall::MismatchedType(id),
                ) => {
                    format!("makes an unknown call to {}", self.label(id))
                }
                Reference::UnknownCall(call) => format!("makes an unknown call ({call:?})"),
            };
            format!("{what} at {:?}", self.frames(function, reference))
        });
        let callbacks = body.callbacks.iter().map(|&id| format!("calls back {}", self.label(id)));
        let allocas = format!("has {} allocas of {} bytes", body.allocas, body.alloca_bytes);
        let frame = self.stack_frame(function).unwrap_or_default();
        let kept = frame.peak(|alloca| alloca.is_written).into_iter().map(|alloca| {
            let Alloca { size, is_indexed, declaration, frames, .. } = alloca;
            format!("keeps {size} bytes (indexed: {is_indexed}) for {declaration:?} in {frames:?}")
        });
        placed.chain(callbacks).chain([allocas]).chain(kept).collect()
    }

    fn label(&self, id: GlobalId) -> String {
        self[id]
            .number
            .map_or_else(|| format!("@{:?}", self[id].name), |number| format!("@{number}"))
    }
}
