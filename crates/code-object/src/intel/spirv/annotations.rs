//! Names, decorations and source positions, by the id they describe.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::op;
use super::types::Types;
use super::words::{Instruction, split_string, string};
use crate::ReadError;
use crate::intel::Location;

const DECORATION_C_PACKED: u32 = 10;
const DECORATION_LINKAGE_ATTRIBUTES: u32 = 41;
const DECORATION_ALIGNMENT: u32 = 44;

const DEBUG_FUNCTION: u32 = 20;
const DEBUG_GLOBAL_VARIABLE: u32 = 18;
const DEBUG_SOURCE: u32 = 35;
const DEBUG_FUNCTION_DEFINITION: u32 = 101;

/// The kinds of extended instruction set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InstructionSet {
    OpenCl,
    /// Debug info whose numbers are literals.
    Debug,
    /// Debug info whose numbers are ids of constants.
    NonSemanticDebug,
    OtherNonSemantic,
    Other,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Decorations {
    pub(super) alignment: Option<u32>,
    pub(super) packed: bool,
}

/// A source position whose file is still the id of a string or of a `DebugSource`.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) file: u32,
    pub(super) line: u32,
    pub(super) column: u32,
}

#[derive(Default)]
pub(super) struct Annotations<'a> {
    names: FxHashMap<u32, &'a [u32]>,
    strings: FxHashMap<u32, Arc<str>>,
    decorations: FxHashMap<u32, Decorations>,
    sets: FxHashMap<u32, InstructionSet>,
    /// The string id of the source name, and the declaration, of a variable or function.
    declarations: FxHashMap<u32, (u32, Position)>,
}

impl<'a> Annotations<'a> {
    /// Takes note of an instruction, if it is an annotation.
    pub(super) fn add(&mut self, instruction: Instruction<'a>) -> Result<(), ReadError> {
        match instruction.opcode {
            op::NAME => {
                let ([id], name) = instruction.split()?;
                self.names.insert(id, name);
            }
            op::STRING => {
                let ([id], text) = instruction.split()?;
                self.strings.insert(id, string(text).into());
            }
            op::DECORATE => match instruction.split()? {
                ([id, DECORATION_ALIGNMENT], &[alignment]) => {
                    self.decorations.entry(id).or_default().alignment = Some(alignment);
                }
                ([id, DECORATION_C_PACKED], _) => {
                    self.decorations.entry(id).or_default().packed = true;
                }
                ([id, DECORATION_LINKAGE_ATTRIBUTES], name) => {
                    self.names.insert(id, split_string(name).0);
                }
                _ => {}
            },
            op::GROUP_DECORATE => {
                let ([group], targets) = instruction.split()?;
                let group = self.decorations(group);
                for &id in targets {
                    let own = self.decorations.entry(id).or_default();
                    own.alignment = own.alignment.or(group.alignment);
                    own.packed |= group.packed;
                }
            }
            op::EXT_INST_IMPORT => {
                let ([id], name) = instruction.split()?;
                let set = match string(name).as_str() {
                    "OpenCL.std" => InstructionSet::OpenCl,
                    "OpenCL.DebugInfo.100" | "SPIRV.debug" | "DebugInfo" => InstructionSet::Debug,
                    name if name.starts_with("NonSemantic.Shader.DebugInfo.") => {
                        InstructionSet::NonSemanticDebug
                    }
                    name if name.starts_with("NonSemantic.") => InstructionSet::OtherNonSemantic,
                    _ => InstructionSet::Other,
                };
                self.sets.insert(id, set);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes note of an extended instruction, if it is debug info that places a declaration.
    pub(super) fn add_debug_info(&mut self, operands: &[u32], types: &Types) {
        let &[_, result, set, kind, ref operands @ ..] = operands else { return };
        let set = self.set(set);
        let number = |word| match set {
            InstructionSet::NonSemanticDebug => types.constant(word).unwrap_or(0) as u32,
            _ => word,
        };
        let declaration = |name, file, line, column| {
            (name, Position { file, line: number(line), column: number(column) })
        };
        match (kind, operands) {
            _ if !matches!(set, InstructionSet::Debug | InstructionSet::NonSemanticDebug) => {}
            (DEBUG_SOURCE, [file, ..]) => {
                if let Some(file) = self.strings.get(file).cloned() {
                    self.strings.insert(result, file);
                }
            }
            (DEBUG_GLOBAL_VARIABLE, &[name, _, file, line, column, _, _, variable, ..]) => {
                self.declarations.insert(variable, declaration(name, file, line, column));
            }
            (DEBUG_FUNCTION, &[name, _, file, line, column, _, _, _, _, ref rest @ ..]) => {
                // The non-semantic sets name the function later, in a `DebugFunctionDefinition`.
                let function = rest.first().filter(|_| set == InstructionSet::Debug);
                let id = function.copied().unwrap_or(result);
                self.declarations.insert(id, declaration(name, file, line, column));
            }
            (DEBUG_FUNCTION_DEFINITION, [described, function, ..]) => {
                if let Some(&declaration) = self.declarations.get(described) {
                    self.declarations.insert(*function, declaration);
                }
            }
            _ => {}
        }
    }

    pub(super) fn set(&self, id: u32) -> InstructionSet {
        self.sets.get(&id).copied().unwrap_or(InstructionSet::Other)
    }

    pub(super) fn name(&self, id: u32) -> Option<String> {
        self.names.get(&id).map(|name| string(name)).filter(|name| !name.is_empty())
    }

    pub(super) fn is_named(&self, id: u32, name: &str) -> bool {
        // Comparing lengths first keeps a long name from being decoded once per mention.
        let words = name.len() / 4 + 1;
        self.names.get(&id).is_some_and(|own| own.len() == words && string(own) == name)
    }

    /// The name, or else the id as a disassembler shows it.
    pub(super) fn label(&self, id: u32) -> String {
        self.name(id).unwrap_or_else(|| format!("%{id}"))
    }

    pub(super) fn decorations(&self, id: u32) -> Decorations {
        self.decorations.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn source_name(&self, id: u32) -> Option<String> {
        let name = self.strings.get(&self.declarations.get(&id)?.0)?;
        let is_sane = (1..=crate::intel::limits::SOURCE_NAME).contains(&name.len());
        is_sane.then(|| name.to_string())
    }

    /// Where debug info says that `id` is declared, or else where its `OpLine` does.
    pub(super) fn location(&self, id: u32, line: Option<Position>) -> Option<Location> {
        let declared = self.declarations.get(&id).map(|&(_, position)| position);
        declared.into_iter().chain(line).find_map(|Position { file, line, column }| {
            let file = self.strings.get(&file).filter(|_| line != 0)?.clone();
            Some(Location { file, line, column })
        })
    }
}
