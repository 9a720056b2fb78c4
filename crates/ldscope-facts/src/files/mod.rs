//! Files as people keep them: mapped or piped, in folders, as text, and as response files.

mod error;
mod map;
mod meter;
mod response_file;
mod text;
mod walk;

pub use self::error::FileError;
pub(crate) use self::map::{TemporaryFiles, on_disk, release};
pub use self::map::{open_stream, read_file};
pub use self::meter::{METER, Meter};
pub use self::response_file::{
    BadResponseFile, expand as expand_response_files, split as split_response_file,
};
pub use self::text::{os_string, program_name, to_utf8};
pub(crate) use self::walk::{Entry, walk};
