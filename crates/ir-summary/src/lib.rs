//! Summarise LLVM bitcode and text: globals, calls, uses and debug locations.

mod error;
mod model;
mod name;
mod source;

pub use bytes::Bytes;

pub use crate::error::{Position, ReadError};
pub use crate::model::{
    Alias, Body, CallingConvention, Function, Gap, Global, GlobalId, GlobalKind, Initializer,
    Linkage, Module, Producer, TypeLayout, UnknownCall, Variable, Visibility,
};
pub use crate::name::Name;
pub use crate::source::{Declaration, Frame, Place, Reference};
