//! Finds where machine code forms an address as `s_getpc_b64` plus a literal.
//!
//! Every call to a known function, use of a global and long branch is written this way. The two
//! instructions are specific enough to be matched without decoding what lies around them, and
//! without knowing the processor.

/// `s_getpc_b64 s[0:1]` of gfx8 and gfx9; gfx6, gfx7 and gfx10; gfx11 and later.
const GETPC: [u32; 3] = [0xbe80_1c00, 0xbe80_1f00, 0xbe80_4700];
/// `s_add_u32 s0, s0, literal`, and `s_add_nc_u64` with a 64-bit and a 32-bit literal.
const ADD_LITERAL: [u32; 3] = [0x8000_ff00, 0xa980_fe00, 0xa980_ff00];
const DESTINATION: u32 = 0x007f_0000;
/// From gfx12 on, a sign extension and waits may come between the two.
const MAX_WORDS_BETWEEN: usize = 4;
const RUN: usize = 64;

/// Offsets are from the start of the scanned code.
pub(super) struct Site {
    /// What `s_getpc_b64` yields: the end of that instruction.
    pub(super) pc: u64,
    pub(super) literal_offset: u64,
    /// The low half of the distance, which is all of it in an object under 2 GB.
    pub(super) literal: i32,
}

pub(super) fn sites(code: &[u8]) -> impl Iterator<Item = Site> {
    let (words, _) = code.as_chunks::<4>();
    let is_getpc = |word: &[u8; 4]| {
        GETPC
            .iter()
            .fold(false, |any, &own| any | (u32::from_le_bytes(*word) & !DESTINATION == own))
    };
    // Few runs have one, and the compiler vectorises a test that does not stop at the first.
    let runs = (0..).step_by(RUN).zip(words.chunks(RUN));
    let runs =
        runs.filter(move |(_, run)| run.iter().fold(false, |any, word| any | is_getpc(word)));
    let found = runs.flat_map(|(start, run)| (start..).zip(run)).filter(move |(_, w)| is_getpc(w));
    found.filter_map(|(index, &word): (usize, _)| {
        let word = u32::from_le_bytes(word);
        let registers = word & DESTINATION | (word & DESTINATION) >> 16;
        let is_add = |&word| ADD_LITERAL.contains(&(u32::from_le_bytes(word) ^ registers));
        let between = words[index + 1..].iter().take(MAX_WORDS_BETWEEN + 1).position(is_add)?;
        let literal = index + between + 2;
        Some(Site {
            pc: 4 * (index as u64 + 1),
            literal_offset: 4 * literal as u64,
            literal: i32::from_le_bytes(*words.get(literal)?),
        })
    })
}
