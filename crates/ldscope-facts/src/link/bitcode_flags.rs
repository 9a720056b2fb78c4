//! Compares what bitcode inputs were built for, which lld does not.

use elf_flags::{ConflictKind, Flags, Header, Value, abi_version};
use gpu_targets::{Feature, Processor, Setting, TargetId};
use ir_summary::Linkage;
use lds_lowering_analysis::SymbolId;

use super::unit::Unit;
use crate::code::{Ir, target_of};
use crate::model::{Conflict, ConflictSide};

/// What LTO is told to compile for.
pub(super) enum Requested {
    Target(TargetId),
    /// A processor newer than we know.
    Unknown,
    /// A real command line names no processor, so LTO compiles for none.
    Nothing,
    /// There is no command line; the inputs' own processor is meant.
    Unstated,
}

/// The functions of one module that share a target.
struct Part {
    module: usize,
    target: TargetId,
    /// One that the link keeps, if there is any.
    live_function: Option<SymbolId>,
    kernels: Vec<SymbolId>,
}

/// The object that LTO will hand back to lld, and the bitcode that decided each of its fields.
pub(super) struct LtoOutput<'a> {
    pub(super) header: Header,
    ir: &'a Ir,
    parts: Vec<Part>,
    /// The part that settled each field. The command line settled those that are missing.
    setters: Vec<(ConflictKind, usize)>,
    version_setter: Option<usize>,
}

/// The conflicts among the bitcode inputs, and what LTO will make of them if that is known.
pub(super) fn compare<'a>(
    ir: &'a Ir,
    requested: &Requested,
    linked: &[&Unit],
    llvm: Option<u32>,
) -> (Vec<Conflict>, Option<LtoOutput<'a>>) {
    let modules = ir.program().modules();
    let first_elf = linked
        .iter()
        .filter(|unit| !unit.is_shared())
        .find_map(|unit| Some((&unit.image.origin, unit.amdgpu()?)));
    let version_setter = modules.iter().position(|module| module.code_object_version.is_some());
    let abi_version =
        version_setter.and_then(|module| modules[module].code_object_version).map(abi_version);
    let abi_version = abi_version
        .or(first_elf.map(|(_, elf)| elf.header.abi_version))
        .unwrap_or(default_abi_version(llvm));
    let header = Header::relocatable(Flags::new(0, abi_version));
    let mut lto = LtoOutput { header, ir, parts: parts(ir), setters: Vec::new(), version_setter };
    let mut conflicts = lto.version_conflicts();

    let elf_processor = first_elf.and_then(|(_, elf)| elf.header.target()).map(TargetId::processor);
    let leading_part = lto
        .parts
        .iter()
        .position(|part| part.live_function.is_some())
        .or((!lto.parts.is_empty()).then_some(0));
    let (mut target, setter) = match (requested, elf_processor.zip(first_elf), leading_part) {
        (Requested::Unknown, ..) => return (conflicts, None),
        (Requested::Target(target), ..) => {
            (*target, lto.side(ConflictKind::Mach, Value::Mach(target.processor().mach())))
        }
        (_, Some((processor, (origin, elf))), _) => (
            processor.into(),
            ConflictSide::elf(
                origin,
                elf.header,
                elf.producer.clone(),
                Value::Mach(processor.mach()),
            ),
        ),
        (_, None, Some(part)) => {
            let processor = lto.parts[part].target.processor();
            lto.setters.push((ConflictKind::Mach, part));
            (processor.into(), lto.part_side(part, Value::Mach(processor.mach())))
        }
        (_, None, None) => return (conflicts, (first_elf.is_none()).then_some(lto)),
    };
    conflicts.extend(lto.processor_conflicts(target.processor(), &setter));
    for feature in Feature::ALL {
        conflicts.extend(lto.merge_feature(feature, &mut target));
    }
    if let Requested::Nothing = requested {
        lto.setters.retain(|(kind, _)| *kind != ConflictKind::Mach);
        conflicts.extend(first_elf.is_none().then(|| lto.without_processor(setter)));
    } else {
        lto.header = Header::relocatable(Flags::for_target(target, abi_version));
    }
    (conflicts, Some(lto))
}

/// `EI_ABIVERSION` of what LTO writes for modules that name no version, as lld 15, 16, 19 and 22
/// do.
fn default_abi_version(llvm: Option<u32>) -> u8 {
    abi_version(match llvm {
        Some(..=17) => 4,
        Some(18 | 19) => 5,
        _ => 6,
    })
}

fn parts(ir: &Ir) -> Vec<Part> {
    let program = ir.program();
    let mut parts: Vec<Part> = Vec::new();
    for (index, module) in program.modules().iter().enumerate() {
        let first = parts.len();
        let mut previous = None;
        for (id, global) in
            module.iter().filter(|(_, global)| global.linkage != Linkage::AvailableExternally)
        {
            let Some(function) = global.as_function().filter(|function| function.body.is_some())
            else {
                continue;
            };
            // Feature lists are long, and nearly always those of the function before.
            let attributes = (&function.target_cpu, &function.target_features);
            let target = previous
                .filter(|(seen, _)| *seen == attributes)
                .map_or_else(|| target_of(module, function), |(_, target)| target);
            previous = Some((attributes, target));
            let Some(target) = target else { continue };
            let position =
                parts[first..].iter().position(|part| part.target == target).unwrap_or_else(|| {
                    parts.push(Part {
                        module: index,
                        target,
                        live_function: None,
                        kernels: Vec::new(),
                    });
                    parts.len() - first - 1
                });
            let (part, symbol) = (&mut parts[first + position], program.resolve(index, id));
            if program.origin(symbol).0 == index
                && program.is_live(symbol)
                && program.is_defined(symbol)
            {
                part.live_function.get_or_insert(symbol);
                part.kernels.extend(program.is_kernel(symbol).then_some(symbol));
            }
        }
    }
    parts
}

impl LtoOutput<'_> {
    /// Whoever gave the output this value.
    pub(super) fn side(&self, kind: ConflictKind, value: Value) -> ConflictSide {
        if let Some(&(_, part)) = self.setters.iter().find(|(settled, _)| *settled == kind) {
            return self.part_side(part, value);
        }
        match kind {
            ConflictKind::Mach | ConflictKind::Xnack | ConflictKind::Sramecc => {
                ConflictSide::new(None, Some(value), String::new())
            }
            _ => self.module_side(self.version_setter.unwrap_or(0), value),
        }
    }

    fn part_side(&self, part: usize, value: Value) -> ConflictSide {
        let Part { module, target, .. } = self.parts[part];
        ConflictSide {
            target: Some(target),
            target_name: Some(target.to_string()),
            ..self.module_side(module, value)
        }
    }

    fn module_side(&self, module: usize, value: Value) -> ConflictSide {
        let part = self
            .parts
            .get(self.parts.partition_point(|part| part.module < module))
            .filter(|part| part.module == module);
        let target = part.map(|part| part.target);
        ConflictSide::bitcode(
            &self.ir.origins[module],
            &self.ir.program().modules()[module],
            target,
            value,
        )
    }

    /// Module flags are merged before anything is dropped, so even dead code conflicts.
    fn version_conflicts(&self) -> Vec<Conflict> {
        let versions = self.ir.program().modules().iter().enumerate();
        let mut versions =
            versions.filter_map(|(index, module)| Some((index, module.code_object_version?)));
        let Some((first, expected)) = versions.next() else { return Vec::new() };
        let side =
            |module, version| self.module_side(module, Value::AbiVersion(abi_version(version)));
        let others = versions.filter(|&(_, version)| version != expected);
        let conflicts = others.enumerate().map(|(nth, (module, version))| {
            let [found, taken] = [version, expected].map(|version| u64::from(version) * 100);
            let message = format!(
                "linking module flags 'amdhsa_code_object_version': IDs have conflicting values: \
                 'i32 {found}' from {}, and 'i32 {taken}' from ld-temp.o",
                self.ir.origins[module].file_name(),
            );
            let (offender, setter) = (side(module, version), side(first, expected));
            Conflict {
                lld_message: (nth == 0).then_some(message),
                lld_names_temporary: nth == 0,
                ..Conflict::new(ConflictKind::AbiVersion, offender, setter)
            }
        });
        conflicts.collect()
    }

    fn processor_conflicts(&self, processor: Processor, setter: &ConflictSide) -> Vec<Conflict> {
        let mismatched = (0..self.parts.len()).filter(|&part| !self.runs_on(part, processor));
        let conflicts = mismatched.map(|part| Conflict {
            is_unnoticed: true,
            ..self.conflict(
                ConflictKind::Mach,
                part,
                Value::Mach(self.parts[part].target.processor().mach()),
                setter.clone(),
            )
        });
        conflicts.collect()
    }

    fn runs_on(&self, part: usize, processor: Processor) -> bool {
        let own = self.parts[part].target.processor();
        own == processor || Some(own) == processor.generic_family()
    }

    /// As `AMDGPUAsmPrinter::initializeTargetID`: the command line decides, else the first
    /// function that the link keeps and that says on or off.
    fn merge_feature(&mut self, feature: Feature, target: &mut TargetId) -> Vec<Conflict> {
        let kind =
            if feature == Feature::Xnack { ConflictKind::Xnack } else { ConflictKind::Sramecc };
        let setting = |part: usize| self.parts[part].target.setting(feature);
        let is_decided = |&part: &usize| {
            setting(part).sign().is_some() && self.runs_on(part, target.processor())
        };
        let decided: Vec<_> = (0..self.parts.len()).filter(is_decided).collect();
        let (expected, setter) = if target.setting(feature) == Setting::Any {
            let live =
                decided.iter().copied().find(|&part| self.parts[part].live_function.is_some());
            let Some(first) = live.or(decided.first().copied()) else { return Vec::new() };
            if live.is_some() {
                *target = target.with(feature, setting(first));
            }
            (setting(first), Some(first))
        } else {
            (target.setting(feature), None)
        };
        let mismatched: Vec<_> = decided
            .into_iter()
            .map(|part| (part, setting(part)))
            .filter(|&(_, own)| own != expected)
            .collect();
        self.setters.extend(setter.map(|part| (kind, part)));
        let conflicts = mismatched.into_iter().map(|(part, own)| {
            let lld_message = self.feature_message(part, feature);
            let setter = self.side(kind, Value::Feature(feature, expected));
            Conflict {
                lld_message,
                ..self.conflict(kind, part, Value::Feature(feature, own), setter)
            }
        });
        conflicts.collect()
    }

    /// With no processor, LTO writes an object that names none, or stops at a feature setting.
    fn without_processor(&self, setter: ConflictSide) -> Conflict {
        let settings =
            (0..self.parts.len()).flat_map(|part| Feature::ALL.map(|feature| (part, feature)));
        let lld_message = settings
            .filter(|&(part, feature)| self.parts[part].target.setting(feature).sign().is_some())
            .find_map(|(part, feature)| self.feature_message(part, feature));
        let offender = self.side(ConflictKind::Mach, Value::Mach(0));
        Conflict {
            is_harmless: lld_message.is_none(),
            lld_message,
            ..Conflict::new(ConflictKind::Mach, offender, setter)
        }
    }

    /// What the back end says of a part whose setting is not the output's, if it is kept.
    fn feature_message(&self, part: usize, feature: Feature) -> Option<String> {
        let name = self.ir.program().name(self.parts[part].live_function?);
        Some(format!(
            "{feature} setting of '{name}' function does not match module {feature} setting"
        ))
    }

    fn conflict(
        &self,
        kind: ConflictKind,
        part: usize,
        value: Value,
        setter: ConflictSide,
    ) -> Conflict {
        Conflict {
            is_harmless: self.parts[part].live_function.is_none(),
            kernels: self.parts[part].kernels.iter().map(|&kernel| self.ir.name(kernel)).collect(),
            ..Conflict::new(kind, self.part_side(part, value), setter)
        }
    }
}
