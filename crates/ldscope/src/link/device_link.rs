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
use super::{CommandLine, Link, foreign, header_flags, members, symbols};
use crate::Options;
use crate::facts::{Ir, IrSettings, Object, newest_producer};
use crate::options::parse_strategy;

pub(super) struct DeviceLink<'a> {
    pub(super) line: &'a CommandLine,
    pub(super) options: &'a Options,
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
            Some(ir) => bitcode_flags::compare(ir, &requested, &linked, self.options.llvm),
            None => (Vec::new(), None),
        };
        let lld = self.options.llvm.map(Lld::release).unwrap_or_default();
        let (header_conflicts, merged) =
            header_flags::compare(lld, &linked, lto_output.as_ref(), &self.lto_object_name());
        conflicts
            .splice(..0, foreign::conflicts(&self, &order).into_iter().chain(header_conflicts));
        let merged = merged
            .filter(|_| self.is_complete && conflicts.iter().all(|conflict| conflict.is_harmless));
        let (undefined, unallocated_lds) = symbols::check(&self, &linked, ir, &redirects);
        let target = self
            .offload_target
            .map(|target| target.to_string())
            .or_else(|| merged?.target().map(|target| target.to_string()));

        let bitcode = ir.map(|ir| ir.origins.clone()).unwrap_or_default();

        let binaries = linked.iter().filter(|unit| {
            unit.binary().is_some() && (!unit.is_shared() || !self.line.is_verbatim)
        });
        let objects =
            binaries.map(|unit| unit.image.clone().into_object(self.options)).chain(merged_ir);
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
        let on_line =
            self.line.mcpu.as_ref().and_then(|cpu| TargetId::from_ir(cpu, &self.line.features));
        if let Some(target) = self.offload_target.or(self.options.mcpu).or(on_line) {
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
            forced_target: self.options.mcpu.filter(|_| self.offload_target.is_none()),
            default_target: match requested {
                Requested::Target(target) => Some(*target),
                _ => linked.iter().find_map(|unit| unit.binary()?.header.target()),
            },
            strategy: self
                .options
                .strategy
                .or_else(|| parse_strategy(self.line.strategy.as_ref()?).ok()),
            llvm: self.options.llvm,
            is_linked: true,
            awaits_link: false,
        };
        Some(Ir::object(
            Program::link(modules, &self.link_options(linked, redirects)),
            origins,
            &settings,
        ))
    }

    fn link_options(&self, linked: &[&Unit], redirects: &Redirects) -> LinkOptions {
        let name = |name: &Vec<u8>| Name::from(name.clone());
        let mut options = LinkOptions::default();
        options.llvm_major = self
            .options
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
