//! The table of kernels and what they use.

mod human;
mod json;
mod kernel;
mod saved;
mod schema;
mod selection;
mod table;

pub(crate) use self::human::write_human;
pub(crate) use self::json::{records, write_json};
pub(crate) use self::saved::{SavedReport, is_saved, read_saved};
pub(crate) use self::schema::{KernelRecord, ObjectRecord};
pub(crate) use self::selection::{Selection, SortKey, is_for};
pub(crate) use self::table::write_rows;
