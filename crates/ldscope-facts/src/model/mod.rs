//! Plain data that every format of code is described in.

mod call_path;
mod conflict;
mod kernel;
mod launch;
mod layout;
mod limit;
mod link;
mod not_checked;
mod origin;
pub(crate) mod source_path;
mod stack;
mod unlinked;
mod vendor;

pub use self::call_path::{CallPath, CallStep, UnknownCall};
pub use self::conflict::{Conflict, ConflictSide};
pub use self::kernel::{Accuracy, Kernel, Resources};
pub use self::launch::{Launch, Variant};
pub(crate) use self::layout::{Detail, mark_shared_names};
pub use self::layout::{Difference, Layout, LayoutSource, Variable};
pub use self::limit::Limit;
pub use self::link::{HostObject, Link, LinkSymbol, Needed, Reaction, UnallocatedLds, Undefined};
pub use self::not_checked::{NotChecked, NotCheckedReason, Unreadable};
pub use self::origin::Origin;
pub use self::stack::{Stack, StackArray};
pub use self::unlinked::Unlinked;
pub use self::vendor::{CodeFormat, Vendor};
