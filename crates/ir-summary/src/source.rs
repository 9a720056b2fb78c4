//! Source lines and names, decoded on demand.

use crate::stack::Listing;
use crate::{GlobalId, Module, Name, StackFrame, UnknownCall};

/// A place in a source file, from debug info.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file as the compiler was given it.
    pub file: Name,
    /// The directory that a relative `file` starts from.
    pub directory: Name,
    /// Counts from 1.
    pub line: u32,
    /// Counts from 1; 0 if unknown.
    pub column: u32,
}

/// A variable or function as its source declares it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// The unqualified source name.
    pub name: Name,
    /// A variable's type in source terms, such as `double[64][65]`.
    pub type_name: Option<String>,
    /// Where it is declared.
    pub place: Option<Place>,
}

/// A part of a struct or union.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name after those of the members that hold it: `sort.keys`.
    pub path: String,
    /// Its type in source terms.
    pub type_name: Option<String>,
    /// Its bytes.
    pub size: u64,
}

/// One level of an instruction's inlining chain.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The source function's linkage name, else its plain name.
    pub function: Name,
    /// The place in that function.
    pub place: Option<Place>,
}

/// An entry of a [`Body`](crate::Body), to look for among a function's instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reference {
    /// An entry of `calls`.
    Call(GlobalId),
    /// An entry of `uses`.
    Use(GlobalId),
    /// An entry of `unknown_calls`.
    UnknownCall(UnknownCall),
}

/// What each reader keeps in order to answer the questions below.
pub(crate) trait SourceLookup: Send + Sync {
    fn declaration(&self, module: &Module, global: GlobalId) -> Option<Declaration>;
    fn frames(&self, module: &Module, function: GlobalId, reference: Reference) -> Vec<Frame>;
    fn members(&self, variable: GlobalId) -> Option<Vec<Member>>;
    fn listing(&self, module: &Module, function: GlobalId) -> Option<Listing>;
    fn locals(&self, function: GlobalId) -> Option<Vec<Declaration>>;
    fn ir_type(&self, variable: GlobalId) -> Option<String>;
    fn byte_array(&self, variable: GlobalId) -> Option<Vec<u8>>;
    fn call_sequence(&self, function: GlobalId) -> Option<Vec<(GlobalId, Option<u64>)>>;

    fn text_position(&self, _: &Module, _: GlobalId, _: Option<Reference>) -> Option<(u32, u32)> {
        None
    }
}

impl Module {
    /// The global's source name, type and line, if it has debug info.
    pub fn declaration(&self, global: GlobalId) -> Option<Declaration> {
        self.lookup.declaration(self, global)
    }

    /// The innermost members that make up most of a struct or union, in order. Of a union, only
    /// the largest side counts. Empty for any other type, and without debug info.
    pub fn members(&self, variable: GlobalId) -> Vec<Member> {
        self.lookup.members(variable).unwrap_or_default()
    }

    /// What a function keeps on its stack; `None` for a declaration, or a body with a gap.
    pub fn stack_frame(&self, function: GlobalId) -> Option<StackFrame> {
        Some(self.lookup.listing(self, function)?.into_frame(self))
    }

    /// The [signatures](crate::Function::signature) that a function's indirect calls expect. One
    /// that no function of the module has may be left out. `None` for a body with a gap.
    pub fn indirect_signatures(&self, function: GlobalId) -> Option<Vec<u64>> {
        Some(self.lookup.listing(self, function)?.indirect_signatures)
    }

    /// An optimised function's own variables and parameters. Empty without debug info.
    pub fn locals(&self, function: GlobalId) -> Vec<Declaration> {
        self.lookup.locals(function).unwrap_or_default()
    }

    /// Where `function` first makes `reference` in an instruction that has a source line:
    /// `function` itself, then each function inlined on the way. Empty without debug info.
    pub fn frames(&self, function: GlobalId, reference: Reference) -> Vec<Frame> {
        self.lookup.frames(self, function, reference)
    }

    /// A variable's type in IR syntax, such as `[64 x i32]`.
    pub fn ir_type(&self, variable: GlobalId) -> Option<String> {
        self.lookup.ir_type(variable)
    }

    /// The contents of a variable that is an array of `i8`, such as an embedded bundle.
    pub fn byte_array(&self, variable: GlobalId) -> Option<Vec<u8>> {
        self.lookup.byte_array(variable)
    }

    /// A function's direct calls in the order of its instructions: each callee, with the first
    /// argument if that is an integer constant, extended by its sign.
    pub fn call_sequence(&self, function: GlobalId) -> Vec<(GlobalId, Option<u64>)> {
        self.lookup.call_sequence(function).unwrap_or_default()
    }

    /// For a module read from text, the line and column at which `global` is defined or, given a
    /// `reference`, first makes it.
    pub fn text_position(
        &self,
        global: GlobalId,
        reference: Option<Reference>,
    ) -> Option<(u32, u32)> {
        self.lookup.text_position(self, global, reference)
    }
}
