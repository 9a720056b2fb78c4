//! Unwrap host files, archives, bundles and wheels into GPU images.
