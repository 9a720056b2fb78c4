//! Source names, types and lines from debug metadata, whichever reader decodes the nodes.

use std::fmt::Write;

use crate::limits::{MAX_DEBUG_CHAIN, MAX_DEBUG_TYPE_DEPTH, MAX_MEMBER_TYPES};
use crate::{Declaration, Frame, Member, Name, Place};

/// Decodes one metadata node at a time.
pub(crate) trait Nodes {
    /// Whatever lets the reader find a node again.
    type Id: Copy;

    /// `None` for a node that is missing, damaged or of a kind that [`Node`] lacks.
    fn node(&self, id: Self::Id) -> Option<Node<Self::Id>>;
}

/// The fields that matter of the nodes that matter. An absent string is empty.
pub(crate) enum Node<Id> {
    /// `!{...}`
    Tuple(Vec<Option<Id>>),
    /// `DIFile`
    File { name: Name, directory: Name },
    /// `DILocation`
    Location(Location<Id>),
    /// `DISubprogram`
    Subprogram { name: Name, linkage_name: Name, file: Option<Id>, line: u32, locals: Option<Id> },
    /// `DILexicalBlock` or `DILexicalBlockFile`
    Block { scope: Option<Id>, file: Option<Id> },
    /// `DIGlobalVariableExpression`
    VariableExpression { variable: Option<Id> },
    /// `DIGlobalVariable` or `DILocalVariable`
    Variable { name: Name, file: Option<Id>, line: u32, ty: Option<Id> },
    /// `DIBasicType`, `DIDerivedType`, `DICompositeType` or `DISubroutineType`
    Type { tag: Tag, name: Name, base: Option<Id>, elements: Option<Id>, bits: u64 },
    /// `DISubrange`, with its count where that is a constant.
    Subrange { count: Option<i64> },
}

/// A `DILocation`.
#[derive(Clone, Copy)]
pub(crate) struct Location<Id> {
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) scope: Option<Id>,
    pub(crate) inlined_at: Option<Id>,
}

/// The DWARF tags that change how a type is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Array,
    Class,
    Enumeration,
    /// A field, or a base class.
    Member,
    Pointer,
    Reference,
    Structure,
    Subroutine,
    Union,
    Const,
    Volatile,
    Other,
}

const TAGS: [(u64, &[u8], Tag); 12] = [
    (0x01, b"DW_TAG_array_type", Tag::Array),
    (0x02, b"DW_TAG_class_type", Tag::Class),
    (0x04, b"DW_TAG_enumeration_type", Tag::Enumeration),
    (0x0d, b"DW_TAG_member", Tag::Member),
    (0x1c, b"DW_TAG_inheritance", Tag::Member),
    (0x0f, b"DW_TAG_pointer_type", Tag::Pointer),
    (0x10, b"DW_TAG_reference_type", Tag::Reference),
    (0x13, b"DW_TAG_structure_type", Tag::Structure),
    (0x15, b"DW_TAG_subroutine_type", Tag::Subroutine),
    (0x17, b"DW_TAG_union_type", Tag::Union),
    (0x26, b"DW_TAG_const_type", Tag::Const),
    (0x35, b"DW_TAG_volatile_type", Tag::Volatile),
];

impl Tag {
    pub(crate) fn from_code(code: u64) -> Self {
        TAGS.iter().find(|row| row.0 == code).map_or(Self::Other, |row| row.2)
    }

    pub(crate) fn from_name(name: &[u8]) -> Self {
        TAGS.iter().find(|row| row.1 == name).map_or(Self::Other, |row| row.2)
    }
}

/// The declaration behind a global's first `!dbg` attachment.
pub(crate) fn declaration<N: Nodes>(nodes: &N, attachment: N::Id) -> Option<Declaration> {
    let node = match nodes.node(attachment)? {
        Node::VariableExpression { variable } => nodes.node(variable?)?,
        node => node,
    };
    let (name, file, line, ty) = match node {
        Node::Variable { name, file, line, ty } => (name, file, line, ty),
        Node::Subprogram { name, file, line, .. } => (name, file, line, None),
        _ => return None,
    };
    let type_name = ty.and_then(|ty| type_name(nodes, ty));
    Some(Declaration { name, type_name, place: place(nodes, file, line, 0) })
}

/// See [`Module::members`](crate::Module::members).
pub(crate) fn members<N: Nodes>(nodes: &N, attachment: N::Id) -> Option<Vec<Member>> {
    /// A member with less than this share of the variable is left out.
    const SHARE: u64 = 32;
    let Node::VariableExpression { variable } = nodes.node(attachment)? else { return None };
    let Node::Variable { ty, .. } = nodes.node(variable?)? else { return None };
    let (_, _, whole) = record(nodes, ty?)?;
    let (mut found, mut pending) = (Vec::new(), vec![(String::new(), ty?, whole)]);
    let mut steps = 0..MAX_MEMBER_TYPES;
    while let Some((path, ty, bits)) = pending.pop() {
        steps.next()?;
        let Some((tag, elements, _)) = record(nodes, ty) else {
            found.push(Member { path, type_name: type_name(nodes, ty), size: bits / 8 });
            continue;
        };
        let field = |id| {
            let Node::Type { tag: Tag::Member, name, base, bits, .. } = nodes.node(id)? else {
                return None;
            };
            // A base class has no name or size of its own.
            let of_base = || record(nodes, base?).filter(|_| name.is_empty()).map(|base| base.2);
            let bits = if bits == 0 { of_base()? } else { bits };
            let dot = if path.is_empty() || name.is_empty() { "" } else { "." };
            (bits > whole / SHARE).then_some((format!("{path}{dot}{name}"), base?, bits))
        };
        let fields = elements.into_iter().flatten().filter_map(field).rev();
        match tag {
            Tag::Union => pending.extend(fields.max_by_key(|field| field.2)),
            _ => pending.extend(fields),
        }
    }
    Some(found)
}

/// The tag, elements and bits of a struct, class or union.
type Record<Id> = (Tag, Vec<Option<Id>>, u64);

/// The record under any typedefs and qualifiers.
fn record<N: Nodes>(nodes: &N, mut ty: N::Id) -> Option<Record<N::Id>> {
    for _ in 0..MAX_DEBUG_TYPE_DEPTH {
        let Node::Type { tag, base, elements, bits, .. } = nodes.node(ty)? else { return None };
        match tag {
            Tag::Class | Tag::Structure | Tag::Union => {
                let Node::Tuple(elements) = nodes.node(elements?)? else { return None };
                return Some((tag, elements, bits));
            }
            Tag::Const | Tag::Volatile | Tag::Other => ty = base?,
            _ => return None,
        }
    }
    None
}

/// The variables and parameters that the function behind a `!dbg` attachment retains.
pub(crate) fn locals<N: Nodes>(nodes: &N, attachment: N::Id) -> Option<Vec<Declaration>> {
    let Node::Subprogram { locals, .. } = nodes.node(attachment)? else { return None };
    let Node::Tuple(locals) = nodes.node(locals?)? else { return None };
    let locals = locals.into_iter().flatten().take(MAX_DEBUG_CHAIN);
    Some(locals.filter_map(|local| declaration(nodes, local)).collect())
}

/// The inlining chain of an instruction, outermost function first. Empty if the chain is broken.
pub(crate) fn frames<N: Nodes>(nodes: &N, innermost: Location<N::Id>) -> Vec<Frame> {
    inlining_chain(nodes, innermost).unwrap_or_default()
}

fn inlining_chain<N: Nodes>(nodes: &N, mut location: Location<N::Id>) -> Option<Vec<Frame>> {
    let mut frames = Vec::new();
    // One budget for scopes and call sites together ends a cycle through either.
    let mut steps = 0..MAX_DEBUG_CHAIN;
    loop {
        let mut scope = location.scope?;
        let mut innermost_file = None;
        let function = loop {
            steps.next()?;
            match nodes.node(scope)? {
                Node::Block { scope: parent, file } => {
                    innermost_file = innermost_file.or(file);
                    scope = parent?;
                }
                Node::Subprogram { name, linkage_name, file, .. } => {
                    innermost_file = innermost_file.or(file);
                    break if linkage_name.is_empty() { name } else { linkage_name };
                }
                _ => return None,
            }
        };
        let place = place(nodes, innermost_file, location.line, location.column);
        frames.push(Frame { function, place });
        let Some(call_site) = location.inlined_at else { break };
        let Node::Location(outer) = nodes.node(call_site)? else { return None };
        location = outer;
    }
    frames.reverse();
    Some(frames)
}

fn place<N: Nodes>(nodes: &N, file: Option<N::Id>, line: u32, column: u32) -> Option<Place> {
    let Node::File { name, directory } = nodes.node(file?)? else { return None };
    (line != 0).then_some(Place { file: name, directory, line, column })
}

/// Writes a type as C does: a named type, then a declarator built from the outside in.
fn type_name<N: Nodes>(nodes: &N, outermost: N::Id) -> Option<String> {
    let mut next = Some(outermost);
    let mut qualifiers = String::new();
    let mut declarator = String::new();
    for _ in 0..MAX_DEBUG_TYPE_DEPTH {
        let Some(id) = next else { return Some(format!("{qualifiers}void{declarator}")) };
        let Node::Type { tag, name, base, elements, .. } = nodes.node(id)? else { return None };
        next = base;
        let anonymous = match tag {
            _ if !name.is_empty() => return Some(format!("{qualifiers}{name}{declarator}")),
            Tag::Class => "(anonymous class)",
            Tag::Enumeration => "(anonymous enum)",
            Tag::Structure => "(anonymous struct)",
            Tag::Union => "(anonymous union)",
            Tag::Subroutine => "(function)",
            Tag::Array => {
                if !declarator.is_empty() && !declarator.starts_with('[') {
                    declarator = format!("({declarator})");
                }
                push_dimensions(nodes, elements?, &mut declarator)?;
                continue;
            }
            Tag::Pointer | Tag::Reference => {
                let sigil = if tag == Tag::Pointer { "*" } else { "&" };
                let space = if qualifiers.is_empty() { "" } else { " " };
                declarator = format!("{sigil}{space}{}{declarator}", qualifiers.trim_end());
                qualifiers.clear();
                continue;
            }
            Tag::Const | Tag::Volatile => {
                let word = if tag == Tag::Const { "const " } else { "volatile " };
                if !qualifiers.contains(word) {
                    qualifiers.push_str(word);
                }
                continue;
            }
            Tag::Member | Tag::Other => continue,
        };
        return Some(format!("{qualifiers}{anonymous}{declarator}"));
    }
    None
}

fn push_dimensions<N: Nodes>(nodes: &N, subranges: N::Id, declarator: &mut String) -> Option<()> {
    let Node::Tuple(subranges) = nodes.node(subranges)? else { return None };
    for subrange in subranges.into_iter().take(MAX_DEBUG_TYPE_DEPTH) {
        match subrange.and_then(|id| nodes.node(id)) {
            Some(Node::Subrange { count: Some(count @ 0..) }) => {
                write!(declarator, "[{count}]").ok()?;
            }
            _ => declarator.push_str("[]"),
        }
    }
    Some(())
}
