//! A diagnostic model and its human, short, JSON and SARIF formats.
//!
//! The crate opens no file and holds no rule. Its only traces of GPUs are a diagnostic's lists of
//! kernels and targets, and the symbol suffixes that [`names`] drops, such as `.kd`. Text in the
//! model is plain and untrusted: every format [`escape`]s it, so a name cannot forge a line of
//! output. A [`Diagnostic`] is also a [`miette::Diagnostic`], for any of miette's handlers.
//!
//! ```
//! use diag_render::{Diagnostic, Human, Location, Severity, Terminal};
//!
//! let diagnostic = Diagnostic::new("too-big", Severity::Error, "`tile` is too big")
//!     .at(Location::new("k.c", 1, 7), "declared here")
//!     .help("halve it");
//!
//! let mut line = Vec::new();
//! diag_render::write_short(&mut line, &diagnostic)?;
//! assert_eq!(line, b"k.c:1:7: error: `tile` is too big [too-big]\n");
//!
//! let mut report = Vec::new();
//! let mut human = Human::new(Terminal::default(), |_path| Some(b"float tile[99999];".to_vec()));
//! human.write(&mut report, &diagnostic)?;
//! assert!(String::from_utf8_lossy(&report).contains("1 │ float tile[99999];"));
//!
//! let quoted = diagnostic.with_sources(|_path| Some(b"float tile[99999];".to_vec()));
//! let mut spoken = String::new();
//! miette::NarratableReportHandler::new().render_report(&mut spoken, &quoted).unwrap();
//! assert!(spoken.contains("label at line 1, columns 7 to 10: declared here"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod editor;
mod escape;
mod handlers;
mod human;
mod json;
mod limits;
mod model;
pub mod names;
mod prose;
mod sarif;
mod short;
mod snippet;
mod table;
mod terminal;
pub mod words;

pub use editor::Editor;
pub use escape::escape;
pub use handlers::WithSources;
pub use human::Human;
pub use json::write_json;
pub use model::{Certainty, Diagnostic, Flow, Location, Related, Severity, Step};
pub use sarif::{SarifRule, SarifTool, write_sarif};
pub use short::write_short;
pub use table::{Cell, Column, Row, Table};
pub use terminal::{Terminal, Tone};
