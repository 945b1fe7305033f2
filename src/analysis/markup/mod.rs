//! Turns text as people have it into plain text, and remembers where each piece came from.

mod html;
mod latex;
mod latex_commands;
mod rewrite;
mod unicode;

use std::ops::Range;

use rewrite::{Editor, Rewrite};
pub(super) use unicode::is_mark;

const AMPERSAND: u8 = 1;
const ANGLE: u8 = 2;
const TEX: u8 = 4;
const NON_ASCII: u8 = 8;
const HYPHEN: u8 = 16;

/// For each byte, the kind of work that it may call for.
static SIGNS: [u8; 256] = {
    let mut signs = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        signs[byte] = match byte as u8 {
            b'&' => AMPERSAND,
            b'<' => ANGLE,
            b'\\' | b'$' | b'{' | b'}' | b'^' | b'_' | b'~' => TEX,
            b'-' => HYPHEN,
            0x80.. => NON_ASCII,
            _ => 0,
        };
        byte += 1;
    }
    signs
};

type Pass = fn(&mut Editor<'_>);

/// The passes in order, each with the sign that calls for it. Entities come first, since databases escape whole tags.
const PASSES: [(u8, Pass); 4] = [
    (AMPERSAND, html::decode_entities),
    (ANGLE, html::remove_tags),
    (TEX, latex::render),
    (NON_ASCII, unicode::normalize),
];

fn signs(text: &str) -> u8 {
    let signs = text.bytes().fold(0, |signs, byte| signs | SIGNS[usize::from(byte)]);
    let has_tex_dash =
        signs & HYPHEN != 0 && text.as_bytes().array_windows().any(|pair| pair == b"--");
    signs & !HYPHEN | if has_tex_dash { TEX } else { 0 }
}

/// The buffers of the passes.
#[derive(Default)]
pub(super) struct Cleaner {
    rewrites: [Rewrite; PASSES.len()],
}

/// Text without markup, in Unicode form NFKC, with `-` for every hyphen and `'` for every apostrophe.
pub(super) struct Plain<'a> {
    pub text: &'a str,
    rewrites: [Option<&'a Rewrite>; PASSES.len()],
}

impl Cleaner {
    /// Runs the passes that `text` needs; most titles need none and are not copied.
    pub fn clean<'a>(&'a mut self, text: &'a str) -> Plain<'a> {
        let mut plain = Plain { text, rewrites: [None; PASSES.len()] };
        let mut found = signs(text);
        if found == 0 {
            return plain;
        }
        for ((rewrite, (sign, pass)), used) in
            self.rewrites.iter_mut().zip(PASSES).zip(&mut plain.rewrites)
        {
            if found & sign != 0 && rewrite.run(plain.text, pass) {
                plain.text = rewrite.text();
                *used = Some(rewrite);
                found = signs(plain.text);
            }
        }
        plain
    }
}

impl Plain<'_> {
    /// The part of the original text that gave `range`.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        self.rewrites.iter().rev().flatten().fold(range, |range, rewrite| rewrite.origin(range))
    }
}
