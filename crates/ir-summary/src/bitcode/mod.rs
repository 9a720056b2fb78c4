//! The bitcode reader.
//!
//! One pass over the module block finds the tables and where each function body lies. The bodies
//! then decode in parallel. Metadata is only indexed; single nodes are decoded when asked for.

mod abbreviation;
mod annotations;
mod attributes;
mod block;
mod body;
mod codes;
mod constants;
mod cursor;
mod file;
mod globals;
mod instruction;
mod listing;
mod lookup;
mod metadata;
mod module;
mod nodes;
mod operands;
mod sections;
mod type_list;
mod walk;

use std::fmt::Display;

use bytes::Bytes;

pub(crate) use self::file::has_magic;
use crate::limits::MAX_GAP_CAUSES;
use crate::{Gap, Module, Position, ReadError};

/// Boxed, to keep results small in the hot loops.
type Result<T> = std::result::Result<T, Box<ReadError>>;

/// What became of one record's operands. The caller knows the place, and words the failure.
type Decoded<T> = std::result::Result<T, Failure>;

enum Failure {
    /// Its code is known, and the operands do not fit it.
    Invalid,
    /// It may come from a newer LLVM.
    Unknown,
}

pub(crate) fn read(bytes: Bytes) -> std::result::Result<Module, ReadError> {
    let stream = file::stream_range(&bytes).map_err(|error| *error)?;
    let skip_wrapper = |position: &mut Position| {
        if let Position::Offset(offset) = position {
            *offset += stream.start as u64;
        }
    };
    let mut module = module::read(bytes.slice(stream.clone())).map_err(|mut error| {
        skip_wrapper(&mut error.position);
        *error
    })?;
    module.gaps.iter_mut().for_each(|gap| skip_wrapper(&mut gap.position));
    Ok(module)
}

#[cold]
fn damage(bit: u64, cause: impl Into<String>) -> Box<ReadError> {
    Box::new(ReadError { cause: cause.into(), position: Position::Offset(bit / 8) })
}

/// Notes something unknown, once for each cause.
#[cold]
fn note_gap(gaps: &mut Vec<Gap>, bit: u64, cause: impl Display) {
    if gaps.len() < MAX_GAP_CAUSES {
        let cause = cause.to_string();
        if gaps.iter().all(|gap| gap.cause != cause) {
            gaps.push(Gap { function: None, cause, position: Position::Offset(bit / 8) });
        }
    }
}

/// An index from the file, made safe to look up: one too large for the type finds nothing.
fn index(value: u64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// As [`index`], for the ids of values and metadata.
fn id(value: u64) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}
