//! Caps on what an input may ask of the readers, all well above real files.
