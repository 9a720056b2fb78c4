//! One pass over the module block: its own records, and where its nested blocks are.

use super::block::{Block, Entry, Extent, Record, Stream};
use super::codes::{block_id, module};
use super::globals::GlobalRecords;
use super::{Result, damage, note_gap};
use crate::Gap;

/// The version with relative value numbers and a string table, written since LLVM 5.
const MODULE_VERSION: u64 = 2;

#[derive(Default)]
pub(super) struct Sections {
    pub(super) triple: Vec<u8>,
    pub(super) data_layout: Vec<u8>,
    pub(super) data_layout_bit: u64,
    pub(super) source_filename: Vec<u8>,
    pub(super) assembly: Vec<u8>,
    pub(super) globals: GlobalRecords,
    pub(super) types: Option<Extent>,
    pub(super) attribute_groups: Option<Extent>,
    pub(super) attribute_lists: Option<Extent>,
    pub(super) constants: Option<Extent>,
    pub(super) metadata: Option<Extent>,
    pub(super) metadata_kinds: Option<Extent>,
    /// In the order of the defined functions.
    pub(super) bodies: Vec<Extent>,
}

impl Sections {
    pub(super) fn read(stream: &mut Stream, extent: Extent, gaps: &mut Vec<Gap>) -> Result<Self> {
        let mut sections = Self::default();
        let bytes = stream.bytes.clone();
        let mut block = Block::new(&bytes, extent, &[]);
        let mut operands = Vec::new();
        loop {
            match block.next_entry()? {
                Entry::Block(nested) if nested.id == block_id::BLOCKINFO => {
                    stream.read_block_info(nested)?;
                }
                Entry::Block(nested) => sections.note_block(nested)?,
                Entry::Record(record) => {
                    sections.read_record(&mut block, record, &mut operands, gaps)?;
                }
                Entry::End => return Ok(sections),
            }
        }
    }

    fn note_block(&mut self, extent: Extent) -> Result<()> {
        let slot = match extent.id {
            block_id::TYPE => &mut self.types,
            block_id::PARAMATTR_GROUP => &mut self.attribute_groups,
            block_id::PARAMATTR => &mut self.attribute_lists,
            block_id::CONSTANTS => &mut self.constants,
            block_id::METADATA => &mut self.metadata,
            block_id::METADATA_KIND => &mut self.metadata_kinds,
            block_id::FUNCTION => {
                self.bodies.push(extent);
                return Ok(());
            }
            // Symbol tables, use lists, ThinLTO summaries and the like define no value.
            _ => return Ok(()),
        };
        match slot.replace(extent) {
            None => Ok(()),
            Some(_) => Err(damage(extent.start, format!("block {} appears twice", extent.id))),
        }
    }

    fn read_record(
        &mut self,
        block: &mut Block<'_>,
        record: Record,
        operands: &mut Vec<u64>,
        gaps: &mut Vec<Gap>,
    ) -> Result<()> {
        match record.code {
            module::VERSION => {
                block.read(record, operands)?;
                if operands.first() != Some(&MODULE_VERSION) {
                    let cause = "unsupported module version (from before LLVM 5, or damaged)";
                    return Err(damage(record.bit, cause));
                }
            }
            module::TRIPLE => self.triple = block.read_text(record)?,
            module::DATALAYOUT => {
                self.data_layout = block.read_text(record)?;
                self.data_layout_bit = record.bit;
            }
            module::SOURCE_FILENAME => self.source_filename = block.read_text(record)?,
            module::SECTIONNAME => self.globals.add_section(&block.read_text(record)?),
            module::ASM => self.assembly.append(&mut block.read_text(record)?),
            module::GLOBALVAR | module::FUNCTION | module::ALIAS | module::IFUNC
                if self.constants.is_some() =>
            {
                return Err(damage(record.bit, "a global follows the constants"));
            }
            module::COMDAT
            | module::GLOBALVAR
            | module::FUNCTION
            | module::ALIAS
            | module::IFUNC => {
                block.read(record, operands)?;
                let added = self.globals.add(record, operands);
                added.ok_or_else(|| damage(record.bit, "invalid record of a global"))?;
            }
            module::DEPLIB
            | module::GCNAME
            | module::VSTOFFSET
            | module::HASH
            | module::ASM_PROPERTY
            | module::GUIDLIST => block.skip(record)?,
            code => {
                block.skip(record)?;
                note_gap(gaps, record.bit, format_args!("unknown module record {code}"));
            }
        }
        Ok(())
    }
}
