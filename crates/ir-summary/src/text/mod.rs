//! The text reader.
//!
//! One pass outlines the module, skipping bodies and metadata nodes by their brackets. The bodies
//! are then parsed in parallel, and a node only when someone asks for it. Syntax is checked as far
//! as the summary depends on it; types of operands and names of locals are left to LLVM.

mod attributes;
mod bodies;
mod calls;
mod cut;
mod debug_nodes;
mod globals;
mod instructions;
mod lexer;
mod lines;
mod listing;
mod lookup;
mod metadata;
mod names;
mod outline;
mod parser;
mod skip;
mod sniff;
mod summary;
mod type_syntax;
mod values;

use std::borrow::Cow;

use bytes::Bytes;
use rayon::prelude::*;

use self::bodies::Scan;
use self::globals::Entity;
use self::lexer::{Kind, Token};
use self::lines::Lines;
use self::lookup::Lookup;
use self::metadata::Metadata;
use self::names::Identifier;
use self::outline::Outline;
use self::parser::{Fault, Parser, Result};
pub(crate) use self::sniff::looks_like_ir;
use crate::producer::producer;
use crate::{Body, Gap, Global, GlobalId, Module, Name, ReadError};

pub(crate) fn read(bytes: Bytes) -> std::result::Result<Module, ReadError> {
    let lines = Lines::default();
    let (outline, globals, gaps) = summarise(&bytes).map_err(|fault| ReadError {
        position: lines.position(&bytes, fault.offset),
        cause: fault.cause,
    })?;
    let gaps = gaps.into_iter().map(|(function, fault)| Gap {
        function,
        position: lines.position(&bytes, fault.offset),
        cause: fault.cause,
    });

    let metadata = Metadata { source: &bytes, index: &outline.metadata };
    let ident = outline.metadata.idents.first();
    let ident = ident.and_then(|&node| metadata.string(metadata.first_member(node)?));
    let flag = |names: &[&[u8]]| metadata.module_flag(names);
    let version = flag(&[b"amdhsa_code_object_version", b"amdgpu_code_object_version"])
        .and_then(|value| (metadata.integer(value)? / 100).try_into().ok());
    let setting = |token: Option<Token>| token.map(|token| name_of(&bytes, token));
    Ok(Module {
        producer: producer(ident.as_deref(), None),
        writer: None,
        source_filename: setting(outline.source_filename).unwrap_or_default(),
        triple: setting(outline.triple).unwrap_or_default(),
        code_object_version: version,
        address_sanitized: flag(&[b"nosanitize_address"]).is_some(),
        prepared_for_lto: flag(&[b"EnableSplitLTOUnit", b"ThinLTO"]).is_some(),
        assembly: outline.assembly.clone().into(),
        globals,
        gaps: gaps.collect(),
        lookup: Box::new(Lookup::new(bytes.clone(), outline, lines)),
    })
}

/// What was passed over, each with the function it is in.
type Gaps = Vec<(Option<GlobalId>, Fault)>;

fn summarise(bytes: &Bytes) -> Result<(Outline, Vec<Global>, Gaps)> {
    let mut outline = Outline::default();
    if let Err(fault) = outline.read(&mut Parser::new(bytes, start_of_text(bytes))) {
        // A stray bracket or quote in a body throws the outline off far from where it stands.
        let in_body = outline.entities.par_iter().find_map_first(|entity| {
            outline.parser(bytes, entity.body()?).body(&outline.types, |_, _| Ok(())).err()
        });
        return Err(in_body.unwrap_or(fault));
    }
    outline.check_mentions(bytes)?;

    let mut scans = scan_bodies(bytes, &outline)?;
    if scans.iter().flatten().any(|scan| !scan.undeclared.is_empty()) {
        declare_intrinsics(bytes, &mut outline, &scans)?;
        scans = scan_bodies(bytes, &outline)?;
    }

    let data_layout = outline.parser(bytes, 0).data_layout;
    for (offset, ty, _) in scans.iter_mut().flatten().flat_map(|scan| &mut scan.allocas) {
        if ty.is_none() {
            let mut parser = Parser { data_layout, ..Parser::new(bytes, *offset) };
            *ty = parser.alloca(&mut outline.types).and_then(|(ty, _)| ty);
        }
    }
    outline.measures = summary::measure(bytes, &outline)?;

    let mut gaps: Gaps = outline.gaps.iter().map(|gap| (None, gap.clone())).collect();
    let mut bodies = Vec::with_capacity(scans.len());
    for (function, mut scan) in (0..).map(GlobalId).zip(scans) {
        gaps.extend(scan.as_mut().and_then(|scan| Some((Some(function), scan.gap.take()?))));
        bodies.push(scan.map(|Scan { body, allocas, .. }| {
            let sizes = allocas.iter().filter_map(|&(_, ty, count)| outline.bytes_of(ty?, count));
            Body { alloca_bytes: sizes.fold(0, u64::saturating_add), ..body }
        }));
    }
    let globals = summary::globals(bytes, &outline, bodies)?;
    Ok((outline, globals, gaps))
}

/// One entry for each entity.
fn scan_bodies(source: &[u8], outline: &Outline) -> Result<Vec<Option<Scan>>> {
    let parser = outline.parser(source, 0);
    let scan = |entity: &Entity| entity.body().map(|open| outline.scan(&parser, open, drop));
    // Collected whole, so that the fault reported is the first in the file.
    let scans: Vec<_> = outline.entities.par_iter().map(scan).collect();
    scans.into_iter().map(Option::transpose).collect()
}

/// Since release 19, LLVM declares an intrinsic when it is first called.
fn declare_intrinsics(source: &[u8], outline: &mut Outline, scans: &[Option<Scan>]) -> Result<()> {
    for &(name, call) in scans.iter().flatten().flat_map(|scan| &scan.undeclared) {
        if !outline.symbols.contains(&Identifier::new(source, name)) {
            let mut parser = outline.parser(source, call);
            let ty = parser.call(&mut outline.types)?.ty;
            let ty = ty.ok_or_else(|| parser.fault("undefined global", name))?;
            outline.add(&parser, Entity::undeclared(name, ty))?;
        }
    }
    Ok(())
}

/// The offset past a byte order mark.
fn start_of_text(source: &[u8]) -> usize {
    if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }
}

/// What a string, global or comdat token spells, sharing the module's bytes where it can.
fn name_of(bytes: &Bytes, token: Token) -> Name {
    let sigil = usize::from(token.kind != Kind::String && token.start < token.end);
    match lexer::unquote(&bytes[token.start + sigil..token.end]) {
        Cow::Borrowed(name) => bytes.slice_ref(name).into(),
        Cow::Owned(name) => name.into(),
    }
}
