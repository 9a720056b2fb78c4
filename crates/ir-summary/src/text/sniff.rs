//! Tells text IR from other text by its first entity.

use super::lexer::Kind;
use super::outline::Outline;
use super::parser::Parser;
use super::start_of_text;
use crate::limits::MAX_PREAMBLE_BYTES;

pub(crate) fn looks_like_ir(bytes: &[u8]) -> bool {
    let window = &bytes[..bytes.len().min(MAX_PREAMBLE_BYTES)];
    let start = start_of_text(window);
    if window[start..].starts_with(b"; ModuleID = '") {
        return true;
    }
    let mut parser = Parser::new(window, start);
    if !parser.at_entity() {
        return false;
    }
    // Only the opening counts, so that damage further on is reported rather than passed over.
    match parser.token.kind {
        Kind::Global => {
            parser.seek(parser.peek().end);
            while parser.token.kind == Kind::Word {
                if let b"global" | b"constant" | b"alias" | b"ifunc" = parser.word() {
                    parser.advance();
                    return parser.skip_type().is_ok();
                }
                if parser.attribute().is_err() {
                    break;
                }
            }
            false
        }
        _ if parser.at("define") || parser.at("declare") => parser.opens_function(),
        _ => Outline::default().entity(&mut parser).is_ok(),
    }
}
