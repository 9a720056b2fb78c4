//! Summarise LLVM bitcode and text: globals, calls, uses and debug locations.

mod bitcode;
mod data_layout;
mod debug;
mod error;
mod intrinsics;
mod limits;
mod model;
mod name;
mod producer;
mod read;
mod source;
mod text;
mod types;

pub use bytes::Bytes;

pub use crate::error::{Position, ReadError};
pub use crate::model::{
    Alias, Body, CallingConvention, Function, Gap, Global, GlobalId, GlobalKind, Initializer,
    Linkage, Module, Producer, TypeLayout, UnknownCall, Variable, Visibility,
};
pub use crate::name::Name;
pub use crate::read::{Format, detect, read};
pub use crate::source::{Declaration, Frame, Place, Reference};
