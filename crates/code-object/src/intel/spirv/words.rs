//! A SPIR-V module as a sequence of instructions.

use crate::ReadError;
use crate::intel::c_string;

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;

pub(in crate::intel) fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

/// A module in the host's byte order and alignment.
pub(super) struct Words {
    words: Vec<u32>,
    offset: usize,
}

impl Words {
    /// Takes a module that lies `offset` bytes into the image.
    pub(super) fn new(bytes: &[u8], offset: usize) -> Result<Self, ReadError> {
        if !is_spirv(bytes) {
            return Err(ReadError::at(offset, "no SPIR-V magic number"));
        }
        let (chunks, rest) = bytes.as_chunks();
        if chunks.len() < HEADER_WORDS || rest.iter().any(|&byte| byte != 0) {
            return Err(ReadError::at(offset + bytes.len(), "the SPIR-V module is cut short"));
        }
        let mut words: Vec<_> = chunks.iter().map(|&word| u32::from_le_bytes(word)).collect();
        if words[0] != MAGIC {
            words.iter_mut().for_each(|word| *word = word.swap_bytes());
        }
        Ok(Self { words, offset })
    }

    /// The tool that wrote the module, and its version.
    pub(super) fn generator(&self) -> u32 {
        self.words[2]
    }

    /// Whether the header counts more ids than the module has words.
    pub(super) fn promises_more(&self) -> bool {
        self.words[3] as usize > self.words.len()
    }

    pub(super) fn for_each<'a>(
        &'a self,
        mut visit: impl FnMut(Instruction<'a>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut rest = &self.words[HEADER_WORDS..];
        while let Some(&first) = rest.first() {
            let offset = self.offset + (self.words.len() - rest.len()) * 4;
            let (opcode, length) = (first as u16, (first >> 16) as usize);
            if length == 0 {
                // Containers pad their members.
                if rest.iter().all(|&word| word == 0) {
                    break;
                }
                return Err(ReadError::at(offset, "a SPIR-V instruction has length 0"));
            }
            let Some(operands) = rest.get(1..length) else {
                return Err(ReadError::at(offset, "a SPIR-V instruction is cut short"));
            };
            visit(Instruction { opcode, operands, offset })?;
            rest = &rest[length..];
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub(super) opcode: u16,
    pub(super) operands: &'a [u32],
    pub(super) offset: usize,
}

impl<'a> Instruction<'a> {
    /// The operands that the opcode requires, and the rest.
    pub(super) fn split<const N: usize>(self) -> Result<([u32; N], &'a [u32]), ReadError> {
        let (required, rest) = self.operands.split_first_chunk().ok_or_else(|| {
            self.error(format!("SPIR-V opcode {} has too few operands", self.opcode))
        })?;
        Ok((*required, rest))
    }

    pub(super) fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.offset, cause.into())
    }
}

/// Splits a string literal from the operands after it.
pub(super) fn split_string(words: &[u32]) -> (&[u32], &[u32]) {
    let last = words.iter().position(|word| word.to_le_bytes().contains(&0));
    words.split_at(last.map_or(words.len(), |last| last + 1))
}

/// Decodes the string literal that `words` starts with.
pub(super) fn string(words: &[u32]) -> String {
    let bytes: Vec<_> = split_string(words).0.iter().flat_map(|word| word.to_le_bytes()).collect();
    c_string(&bytes)
}
