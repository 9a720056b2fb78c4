//! One link for one target: lld's steps, in its order.

use code_object::amdgpu::Binding;
use elf_flags::Lld;
use gpu_targets::TargetId;
use ir_summary::Name;
use lds_lowering_analysis::{LinkOptions, Program};

use super::bitcode_flags::{self, Requested};
use super::foreign::Foreign;
use super::unit::Unit;
use super::wrap::Redirects;
use super::{CommandLine, foreign, header_flags, members, symbols};
use crate::code::{Ir, IrSettings, newest_producer};
use crate::load::Settings;
use crate::model::Link;
use crate::object::Object;

pub(super) struct DeviceLink<'a> {
    pub(super) line: &'a CommandLine,
    pub(super) settings: &'a Settings,
    pub(super) units: Vec<&'a Unit>,
    pub(super) foreign: &'a [Foreign],
    /// The target, if the units were taken out of host objects; clang then writes the command.
    pub(super) offload_target: Option<TargetId>,
    /// Every input could be read, so a symbol that is not found is really missing.
    pub(super) is_complete: bool,
}

impl DeviceLink<'_> {
    pub(super) fn run(self) -> (Link, Vec<Object>) {
        let order = members::select(&self.units, self.line);
        let linked: Vec<&Unit> = order.iter().map(|&index| self.units[index]).collect();
        let requested = self.requested(&linked);
        let redirects = Redirects::new(self.line, &self.units, &linked);
        let merged_ir = self.merge_ir(&linked, &requested, &redirects);
        let ir = merged_ir.as_ref().and_then(Object::ir);

        let (mut conflicts, lto_output) = match ir {
            Some(ir) => bitcode_flags::compare(ir, &requested, &linked, self.settings.llvm),
            None => (Vec::new(), None),
        };
        let lld = self.settings.llvm.map(Lld::release).unwrap_or_default();
        let (header_conflicts, merged) =
            header_flags::compare(lld, &linked, lto_output.as_ref(), &self.lto_object_name());
        conflicts
            .splice(..0, foreign::conflicts(&self, &order).into_iter().chain(header_conflicts));
        let merged = merged
            .filter(|_| self.is_complete && conflicts.iter().all(|conflict| conflict.is_harmless));
        let (undefined, unallocated_lds) = symbols::check(&self, &linked, ir, &redirects);
        let target = self.offload_target.or_else(|| merged?.target());

        let bitcode = ir.map(|ir| ir.origins.clone()).unwrap_or_default();

        let binaries = linked.iter().filter(|unit| {
            unit.amdgpu().is_some() && (!unit.is_shared() || !self.line.is_verbatim)
        });
        let objects =
            binaries.map(|unit| unit.image.clone().into_object(self.settings)).chain(merged_ir);
        let objects = objects.map(|object| Object { bundle: None, ..object }).collect();
        (Link { target, merged, bitcode, conflicts, undefined, unallocated_lds }, objects)
    }

    /// The name of the object that LTO hands back to lld.
    fn lto_object_name(&self) -> String {
        let output = self.line.output.as_deref().unwrap_or("a.out".as_ref());
        format!("{}.lto.o", output.display())
    }

    /// What LTO is told to compile for. A plain list of files is taken to mean their own target.
    fn requested(&self, linked: &[&Unit]) -> Requested {
        let on_line = self.line.target();
        if let Some(target) = self.offload_target.or(self.settings.mcpu).or(on_line) {
            return Requested::Target(target);
        }
        match &self.line.mcpu {
            Some(name) if name.starts_with("gfx") => Requested::Unknown,
            _ if self.line.is_verbatim && !linked.iter().any(|unit| unit.image.awaits_link) => {
                Requested::Nothing
            }
            _ => Requested::Unstated,
        }
    }

    fn merge_ir(
        &self,
        linked: &[&Unit],
        requested: &Requested,
        redirects: &Redirects,
    ) -> Option<Object> {
        let (modules, origins): (Vec<_>, Vec<_>) = linked
            .iter()
            .filter_map(|unit| Some((unit.module()?.clone(), unit.image.origin.clone())))
            .unzip();
        if modules.is_empty() {
            return None;
        }
        let settings = IrSettings {
            forced_target: self.settings.mcpu.filter(|_| self.offload_target.is_none()),
            default_target: match requested {
                Requested::Target(target) => Some(*target),
                _ => linked.iter().find_map(|unit| unit.amdgpu()?.header.target()),
            },
            strategy: self.settings.strategy.or(self.line.strategy),
            llvm: self.settings.llvm,
            is_linked: true,
            awaits_link: false,
        };
        Some(Object::of_ir(Ir::new(
            Program::link(modules, &self.link_options(linked, redirects)),
            origins,
            &settings,
        )))
    }

    fn link_options(&self, linked: &[&Unit], redirects: &Redirects) -> LinkOptions {
        let name = |name: &Vec<u8>| Name::from(name.clone());
        let mut options = LinkOptions::default();
        options.llvm_major = self
            .settings
            .llvm
            .or_else(|| newest_producer(linked.iter().filter_map(|unit| unit.module())));
        options.optimize = self.line.lto_level != Some(0);
        options.internalize_symbols = self.line.internalize || self.offload_target.is_some();
        options.elf_references.extend(self.line.required.iter().map(name));
        let definitions = linked.iter().flat_map(|unit| unit.definitions());
        let matched = definitions.filter(|symbol| self.line.matches_pattern(symbol));
        let kept = matched.chain(redirects.iter().map(|(_, target)| target));
        options.elf_references.extend(kept.map(|symbol| Name::from(symbol.to_vec())));
        options.elf_definitions.extend(self.line.provided.iter().map(name));
        for unit in linked {
            for symbol in unit.elf_symbols.iter().filter(|symbol| symbol.binding != Binding::Local)
            {
                let names = match (
                    symbol.is_defined,
                    symbol.binding == Binding::Weak || unit.is_shared(),
                ) {
                    (false, _) => &mut options.elf_references,
                    (true, true) => &mut options.elf_weak_definitions,
                    (true, false) => &mut options.elf_definitions,
                };
                names.push(name(&symbol.name));
            }
        }
        options
    }
}
