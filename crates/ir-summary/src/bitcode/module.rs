//! Puts the parts of a bitcode file together into a summary.

use std::sync::{Mutex, OnceLock};

use bytes::Bytes;
use rayon::prelude::*;

use super::annotations::{self, Flags};
use super::attributes::Attributes;
use super::block::Stream;
use super::body::{BodyReader, Findings, PassedFunction};
use super::constants::{Value, Values};
use super::file::File;
use super::globals::Tables;
use super::lookup::{Definition, Source};
use super::metadata::{Kinds, MetadataIndex, Roots};
use super::sections::Sections;
use super::type_list::{StructNames, TypeList};
use super::walk::Budget;
use super::{Result, damage};
use crate::data_layout::DataLayout;
use crate::producer::{producer, writer};
use crate::{Function, Gap, Global, GlobalId, GlobalKind, Module};

/// Less code than this decodes faster than a thread wakes.
const PARALLEL_BITS: u64 = 8 * 64 * 1024;

/// Enough batches of bodies to keep many threads busy, and few enough to share buffers widely.
const BATCHES: usize = 64;

pub(super) fn read(bytes: Bytes) -> Result<Module> {
    let mut gaps = Vec::new();
    let mut stream = Stream::new(bytes);
    let file = File::read(&stream, &mut gaps)?;
    let sections = Sections::read(&mut stream, file.module, &mut gaps)?;
    let budget = Budget::new(stream.bytes.len(), file.module.start);
    let (mut source, mut globals, roots) =
        read_tables(stream, &file, &sections, &budget, &mut gaps)?;

    let passed = read_bodies(&mut source, &budget, &mut globals, &mut gaps)?;

    let metadata_bit = sections.metadata.unwrap_or(file.module).start;
    let unreadable = |what| damage(metadata_bit, format!("invalid {what} metadata"));
    annotations::add_callbacks(&source, &passed, &mut globals)
        .ok_or_else(|| unreadable("!callback"))?;
    annotations::add_addresses(&source, &mut globals)
        .ok_or_else(|| unreadable("!absolute_symbol"))?;
    annotations::add_runtime_handles(&source, &mut globals);
    let flags = Flags::read(&source, &roots).ok_or_else(|| unreadable("module flag"))?;
    let ident = annotations::ident(&source, &roots);
    Ok(Module {
        producer: producer(ident.as_deref(), file.writer.as_deref()),
        writer: writer(file.writer.as_deref(), source.last_attribute_kind),
        source_filename: sections.source_filename.into(),
        triple: sections.triple.into(),
        code_object_version: flags.code_object_version,
        address_sanitized: flags.address_sanitized,
        prepared_for_lto: flags.prepared_for_lto,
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
    budget: &Budget,
    gaps: &mut Vec<Gap>,
) -> Result<(Source, Vec<Global>, Roots)> {
    let types =
        sections.types.map(|extent| TypeList::read(&stream, extent, StructNames::Skip, gaps));
    let types = types.transpose()?.unwrap_or_default();
    let data_layout = DataLayout::new(&sections.data_layout, &sections.triple)
        .map_err(|cause| damage(sections.data_layout_bit, cause))?;
    let attribute_blocks = sections.attribute_groups.into_iter().chain(sections.attribute_lists);
    let attributes = Attributes::read(&stream, attribute_blocks, gaps)?;

    let order = &sections.globals.printed_order();
    let mut values = Values::default();
    values.list.resize(order.len(), Value::Other);
    for (id, &number) in (0..).zip(order) {
        values.list[number] = Value::Global(GlobalId(id));
    }
    let mut constants = None;
    if let Some(extent) = sections.constants {
        let mut block = stream.enter(extent);
        values.read(&mut block, &types, &mut Vec::new(), gaps)?;
        values.flatten().ok_or_else(|| damage(extent.start, "a constant contains itself"))?;
        constants = Some(block.bookmark());
    }

    let end = stream.bytes.len() as u64 * 8;
    let missing = || damage(end, "the file ends without its string table");
    let measures = types.table.measure(&data_layout);
    let tables = Tables {
        strings: file.string_table.as_ref().ok_or_else(missing)?,
        types: &types,
        measures: &measures,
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
    let attached = roots.attachments.iter().filter_map(|&(number, attachments)| {
        let Value::Global(global) = values.get(number)? else { return None };
        Some((global, attachments))
    });
    let attachments = attached.collect();

    let aliases = globals.partition_point(|global| global.as_variable().is_some())
        ..globals.partition_point(|global| global.as_function().is_none());
    let defined = sections.globals.defined(order);
    if defined.len() != sections.bodies.len() {
        let (functions, bodies) = (defined.len(), sections.bodies.len());
        let cause = format!("the module defines {functions} functions and holds {bodies} bodies");
        return Err(damage(file.module.start, cause));
    }
    let bodies = defined.into_iter().zip(&sections.bodies);
    let definitions = bodies.map(|(function, &body)| Definition::new(function, body)).collect();
    let source = Source {
        stream,
        types,
        measures,
        last_attribute_kind: attributes.last_kind,
        values,
        constants,
        kinds,
        metadata,
        details,
        attachments,
        aliases,
        definitions,
        named_types: OnceLock::new(),
        spare_walkers: Mutex::default(),
    };
    Ok((source, globals, roots))
}

/// Gives each defined function its body, and returns the functions that each one passes on.
fn read_bodies(
    source: &mut Source,
    budget: &Budget,
    globals: &mut [Global],
    gaps: &mut Vec<Gap>,
) -> Result<Vec<PassedFunction>> {
    let mut definitions = std::mem::take(&mut source.definitions);
    let mut unread = definitions.iter_mut().peekable();
    let mut jobs = Vec::with_capacity(unread.len());
    for (id, global) in (0..).map(GlobalId).zip(globals) {
        if let GlobalKind::Function(function) = &mut global.kind {
            jobs.extend(unread.next_if(|next| next.function == id).map(|next| (next, function)));
        }
    }
    let bits: u64 = jobs.iter().map(|(definition, _)| definition.body.len_in_bits()).sum();
    let read_batch = |batch: &mut [(&mut Definition, &mut Function)]| {
        let mut reader = BodyReader::new(source);
        for (definition, function) in batch {
            function.body = Some(reader.summarise(definition, budget)?);
        }
        Ok(reader.findings)
    };
    let batches: Vec<Result<Findings>> = if bits < PARALLEL_BITS {
        vec![read_batch(&mut jobs)]
    } else {
        let batch_size = jobs.len().div_ceil(BATCHES);
        jobs.par_chunks_mut(batch_size).map(read_batch).collect()
    };
    source.definitions = definitions;
    // Which batches ran out of budget depends on timing, so that error comes before any other.
    budget.check()?;

    let mut passed = Vec::new();
    for findings in batches {
        let mut findings = findings?;
        passed.append(&mut findings.passed);
        gaps.append(&mut findings.gaps);
    }
    Ok(passed)
}
