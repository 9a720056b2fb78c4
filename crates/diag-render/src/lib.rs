//! A diagnostic model and its human, short, JSON and SARIF formats.
