//! Puts the parts of a bitcode file together into a summary.

use bytes::Bytes;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::Attributes;
use super::block::{Extent, Stream};
use super::body::{BodyReader, Findings, PassedFunction, make_set};
use super::constants::{Budget, Value, Values};
use super::file::File;
use super::globals::Tables;
use super::lookup::{Definition, Source};
use super::metadata::{Attachments, Kinds, MetadataIndex, Roots};
use super::sections::Sections;
use super::type_list::TypeList;
use super::{Result, damage, id};
use crate::data_layout::DataLayout;
use crate::producer::producer;
use crate::{Body, Function, Gap, Global, GlobalId, GlobalKind, Module};

/// Less code than this decodes faster than a thread wakes.
const PARALLEL_BITS: u64 = 8 * 64 * 1024;

pub(super) fn read(bytes: Bytes) -> Result<Module> {
    let mut gaps = Vec::new();
    let mut stream = Stream::new(bytes);
    let file = File::read(&stream, &mut gaps)?;
    let sections = Sections::read(&mut stream, file.module, &mut gaps)?;
    let budget = Budget::new(stream.bytes.len(), file.module.start);
    let order = sections.globals.printed_order();
    let (mut source, mut globals, roots) =
        read_tables(stream, &file, &sections, &order, &budget, &mut gaps)?;

    let defined = sections.globals.defined(&order);
    if defined.len() != sections.bodies.len() {
        let (functions, bodies) = (defined.len(), sections.bodies.len());
        let cause = format!("the module defines {functions} functions and holds {bodies} bodies");
        return Err(damage(file.module.start, cause));
    }
    let passed =
        read_bodies(&mut source, &defined, &sections.bodies, &budget, &mut globals, &mut gaps)?;

    let metadata_bit = sections.metadata.unwrap_or(file.module).start;
    let unreadable = |what| damage(metadata_bit, format!("invalid {what} metadata"));
    add_callbacks(&source, passed, &mut globals).ok_or_else(|| unreadable("!callback"))?;
    add_addresses(&source, &mut globals).ok_or_else(|| unreadable("!absolute_symbol"))?;
    let flags = Flags::read(&source, &roots).ok_or_else(|| unreadable("module flag"))?;
    let metadata = source.metadata(None);
    let ident = || metadata.string(metadata.first_element(id(*roots.idents.first()?))?);
    Ok(Module {
        producer: producer(ident().as_deref(), file.writer.as_deref()),
        source_filename: sections.source_filename.into(),
        triple: sections.triple.into(),
        code_object_version: flags.code_object_version,
        address_sanitized: flags.address_sanitized,
        assembly: sections.assembly.into(),
        globals,
        gaps,
        lookup: Box::new(source),
    })
}

/// Reads all that function bodies depend on.
fn read_tables(
    stream: Stream,
    file: &File,
    sections: &Sections,
    order: &[usize],
    budget: &Budget,
    gaps: &mut Vec<Gap>,
) -> Result<(Source, Vec<Global>, Roots)> {
    let types = sections.types.map(|extent| TypeList::read(&stream, extent, gaps));
    let types = types.transpose()?.unwrap_or_default();
    let data_layout = DataLayout::new(&sections.data_layout, &sections.triple)
        .map_err(|cause| damage(sections.data_layout_bit, cause))?;
    let attribute_blocks = sections.attribute_groups.into_iter().chain(sections.attribute_lists);
    let attributes = Attributes::read(&stream, attribute_blocks, gaps)?;

    let mut values = Values::default();
    values.list.resize(order.len(), Value::Other);
    for (id, &number) in (0..).zip(order) {
        values.list[number] = Value::Global(GlobalId(id));
    }
    let mut constants = None;
    if let Some(extent) = sections.constants {
        let mut block = stream.enter(extent);
        values.read(&mut block, 0, &types, &mut Vec::new(), gaps)?;
        values.flatten().ok_or_else(|| damage(extent.start, "a constant contains itself"))?;
        constants = Some(block.bookmark());
    }

    let end = stream.bytes.len() as u64 * 8;
    let missing = || damage(end, "the file ends without its string table");
    let tables = Tables {
        strings: file.string_table.as_ref().ok_or_else(missing)?,
        types: &types,
        measures: &types.table.measure(&data_layout),
        attributes: &attributes,
        values: &values,
        budget,
    };
    let (globals, details) = sections.globals.summarise(order, &tables)?;

    let kinds = sections.metadata_kinds.map(|extent| Kinds::read(&stream, extent));
    let kinds = kinds.transpose()?.unwrap_or_default();
    let metadata = sections.metadata.map(|extent| MetadataIndex::read(&stream, extent, &kinds));
    let (metadata, roots) = metadata.transpose()?.unzip();
    let roots = roots.unwrap_or_default();
    let mut attachments = vec![Attachments::default(); globals.len()];
    for &(number, attached) in &roots.attachments {
        if let Some(Value::Global(global)) = values.get(number) {
            attachments[global.index()] = attached;
        }
    }

    let aliases = globals.partition_point(|global| global.as_variable().is_some())
        ..globals.partition_point(|global| global.as_function().is_none());
    let definitions = Vec::new();
    let source = Source {
        stream,
        types,
        values,
        constants,
        kinds,
        metadata,
        details,
        attachments,
        aliases,
        definitions,
    };
    Ok((source, globals, roots))
}

/// Gives each defined function its body, and returns the functions that each one passes on.
fn read_bodies(
    source: &mut Source,
    defined: &[GlobalId],
    extents: &[Extent],
    budget: &Budget,
    globals: &mut [Global],
    gaps: &mut Vec<Gap>,
) -> Result<Vec<(GlobalId, PassedFunction)>> {
    let new_reader = || BodyReader::new(source);
    let summarise = |reader: &mut BodyReader<'_>, (&function, &extent): (&GlobalId, &Extent)| {
        reader.summarise(function, extent, budget)
    };
    let bits: u64 = extents.iter().map(|extent| extent.len_in_bits()).sum();
    let results: Vec<Result<(Body, Findings)>> = if bits < PARALLEL_BITS {
        let mut reader = new_reader();
        defined.iter().zip(extents).map(|job| summarise(&mut reader, job)).collect()
    } else {
        defined.par_iter().zip(extents).map_init(new_reader, summarise).collect()
    };
    // Which bodies ran out of budget depends on timing, so that error comes before any other.
    budget.spend(0)?;

    let mut passed = Vec::new();
    source.definitions.reserve_exact(defined.len());
    for ((&function, &extent), result) in defined.iter().zip(extents).zip(results) {
        let (body, mut findings) = result?;
        if let GlobalKind::Function(summary) = &mut globals[function.index()].kind {
            summary.body = Some(body);
        }
        source.attachments[function.index()] = findings.metadata.attachments;
        source.definitions.push(Definition::new(function, extent, findings.metadata.block));
        passed.extend(findings.passed.into_iter().map(|argument| (function, argument)));
        gaps.append(&mut findings.gaps);
    }
    Ok(passed)
}

fn add_callbacks(
    source: &Source,
    passed: Vec<(GlobalId, PassedFunction)>,
    globals: &mut [Global],
) -> Option<()> {
    let mut positions_by_callee = FxHashMap::default();
    for group in passed.chunk_by(|(one, _), (other, _)| one == other) {
        let mut callbacks = Vec::new();
        for (_, argument) in group {
            let positions = positions_by_callee
                .entry(argument.callee)
                .or_insert_with(|| callback_positions(source, argument.callee));
            if positions.as_ref()?.contains(&argument.position.into()) {
                callbacks.push(argument.function);
            }
        }
        make_set(&mut callbacks);
        if let GlobalKind::Function(Function { body: Some(body), .. }) =
            &mut globals[group[0].0.index()].kind
        {
            body.callbacks = callbacks;
        }
    }
    Some(())
}

/// Each element of `!callback` starts with the position of an argument that will be called.
fn callback_positions(source: &Source, callee: GlobalId) -> Option<FxHashSet<u64>> {
    let Some(attachment) = source.attachments[callee.index()].callback else {
        return Some(FxHashSet::default());
    };
    let metadata = source.metadata(Some(callee));
    let position = |encoding: Option<u32>| metadata.unsigned(metadata.first_element(encoding?)?);
    metadata.tuple(attachment)?.into_iter().map(position).collect()
}

fn add_addresses(source: &Source, globals: &mut [Global]) -> Option<()> {
    let metadata = source.metadata(None);
    for (global, attachments) in globals.iter_mut().zip(&source.attachments) {
        if let (GlobalKind::Variable(variable), Some(range)) =
            (&mut global.kind, attachments.absolute_symbol)
        {
            variable.absolute_address = Some(metadata.unsigned(metadata.first_element(range)?)?);
        }
    }
    Some(())
}

#[derive(Default)]
struct Flags {
    code_object_version: Option<u32>,
    address_sanitized: bool,
}

impl Flags {
    fn read(source: &Source, roots: &Roots) -> Option<Self> {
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
                _ => {}
            }
        }
        Some(flags)
    }
}
