//! LaTeX as it turns up inside titles: often outside `$`, unbalanced, or with its author's own macros.

use super::latex_commands::{Command, OPERATOR, lookup};
use super::rewrite::Editor;

/// How far to look for the end of an argument, which keeps unclosed braces from costing quadratic time.
const MAX_ARGUMENT_BYTES: usize = 256;

/// Replaces LaTeX by the text that it prints. Subscripts and superscripts join their base.
pub(super) fn render(editor: &mut Editor<'_>) {
    let source = editor.source;
    let mut reader =
        Reader { editor, source, at: 0, in_math: false, depth: 0, first_argument: None };
    while let Some(&byte) = source.as_bytes().get(reader.at) {
        match byte {
            b'\\' => reader.command(),
            b'$' => reader.dollar(),
            b'{' => {
                reader.depth += 1;
                reader.print(1, "");
            }
            b'}' => reader.close_group(),
            b'_' if !reader.in_math && reader.parts_words() => reader.print(1, " "),
            b'_' | b'^' => reader.print(1, ""),
            b'~' => reader.print(1, " "),
            b' ' if reader.in_math => reader.math_space(),
            b'-' => reader.dash(),
            _ => reader.at += 1,
        }
    }
}

struct Reader<'a, 'b> {
    editor: &'a mut Editor<'b>,
    source: &'b str,
    at: usize,
    in_math: bool,
    depth: usize,
    /// The command of two arguments whose first one ends when the braces are back at this depth.
    first_argument: Option<(usize, Command)>,
}

impl<'b> Reader<'_, 'b> {
    /// The source from `skip` bytes ahead.
    fn ahead(&self, skip: usize) -> &'b str {
        &self.source[self.at + skip..]
    }

    /// Takes `len` bytes of source, which print `text`.
    fn print(&mut self, len: usize, text: &str) {
        self.editor.replace(self.at..self.at + len, text);
        self.at += len;
    }

    fn dollar(&mut self) {
        let len = if self.ahead(1).starts_with('$') && !self.in_math { 2 } else { 1 };
        if self.in_math || opens_math(self.ahead(len)) {
            self.in_math = !self.in_math;
            self.print(len, "");
        } else {
            self.at += 1;
        }
    }

    fn close_group(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        match self.first_argument.take_if(|(depth, _)| *depth == self.depth) {
            Some((_, Command::Fraction)) => self.print(1, "/"),
            Some(_) => self.print(1 + group_len(self.ahead(1)), ""),
            None => self.print(1, ""),
        }
    }

    /// Whether an underscore outside a formula is that of `snake_case`, not that of `T_c` or `sigma_8`.
    fn parts_words(&self) -> bool {
        self.letters_before() > 2 && letters(self.ahead(1)) > 1
    }

    fn letters_before(&self) -> usize {
        self.source[..self.at].bytes().rev().take_while(u8::is_ascii_alphabetic).count()
    }

    /// Spaces in a formula print nothing (`$K \pi$` is `$K\pi$`), but those next to real words are meant.
    fn math_space(&mut self) {
        let len = spaces(self.ahead(0));
        let (before, after) = (self.letters_before(), letters(self.ahead(len)));
        let ends_command = self.source[..self.at - before].ends_with('\\');
        let before = if ends_command { 0 } else { before };
        let is_meant = before > 3 || after > 3 || before > 1 && after > 1;
        let is_at_edge =
            self.source[..self.at].ends_with('$') && after > 0 || self.ahead(len).starts_with('$');
        self.print(len, if is_meant || is_at_edge { " " } else { "" });
    }

    /// `--` is an en dash and so a hyphen, except where typewriter style uses it to start a subtitle.
    fn dash(&mut self) {
        let len = self.ahead(0).bytes().take_while(|&byte| byte == b'-').count();
        let starts_subtitle =
            ["a ", "A "].iter().any(|article| self.ahead(len).starts_with(article));
        match len {
            1 => self.at += 1,
            2 if !starts_subtitle => self.print(len, "-"),
            _ => self.print(len, "—"),
        }
    }

    fn command(&mut self) {
        let name = command_name(self.ahead(1));
        let len = 1 + name.len();
        let rest = self.ahead(len);
        match lookup(name) {
            Some(Command::Letter(text)) if self.in_math => self.print(len, text),
            Some(Command::Letter(text)) => {
                self.print(len + usize::from(continues_word(rest)), text)
            }
            Some(Command::Symbol(text)) => self.print(len, text),
            Some(Command::Accent(mark)) => self.accent(name, mark),
            // In `of\it Gaia`, the command's space is the only one.
            Some(Command::Style) if !self.in_math && self.letters_before() > 0 => {
                self.print(len, "")
            }
            Some(Command::Style) => self.print(len + spaces(rest), ""),
            Some(Command::Aside) => self.print(len + group_len(rest), " "),
            Some(command @ (Command::Fraction | Command::Alternatives)) => {
                self.first_argument = rest.starts_with('{').then_some((self.depth, command));
                self.print(len, if matches!(command, Command::Fraction) { " " } else { "" });
            }
            Some(Command::CodePoint) => {
                let argument = &rest[..group_len(rest)];
                self.print(
                    len + argument.len(),
                    code_point(argument).unwrap_or(' ').encode_utf8(&mut [0; 4]),
                );
            }
            None if letters(name) > 0 => self.unknown_command(name),
            None => self.escape(name),
        }
    }

    /// An author's macro outside a formula mostly prints its name (`\LaTeX`), as do `\GL` and `\R` inside one.
    fn unknown_command(&mut self, name: &str) {
        let len = 1 + name.len();
        let takes_argument = self.ahead(len).starts_with('{') && !self.ahead(len).starts_with("{}");
        if takes_argument {
            self.print(len, if self.in_math { OPERATOR } else { "" });
        } else if !self.in_math
            || name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_uppercase())
        {
            self.print(1, if self.in_math { "" } else { " " });
        } else {
            self.print(len, OPERATOR);
        }
    }

    /// A backslash before one sign, or before nothing that it could name.
    fn escape(&mut self, sign: &str) {
        let text = match sign {
            "(" | "[" | ")" | "]" => {
                self.in_math = matches!(sign, "(" | "[");
                ""
            }
            "!" | "-" | "/" => "",
            "" | "\\" | "," | ";" | ":" | "_" => " ",
            "{" => "(",
            "}" => ")",
            _ => sign,
        };
        self.print(1 + sign.len(), text);
    }

    /// `\"o`, `\"{o}`, `\v c`, `\'{\i}` and `\ddot{\rm o}` become a letter and a combining mark.
    fn accent(&mut self, name: &str, mark: char) {
        let mut rest = self.ahead(1 + name.len());
        let mut opened = 0;
        // A space after a sign is kept: `\"` is also an escaped quotation mark.
        let may_skip_space = letters(name) > 0;
        for _ in 0..5 {
            let command = rest.strip_prefix('\\').map(command_name);
            rest = match (rest.as_bytes().first(), command) {
                (Some(b'{'), _) => {
                    opened += 1;
                    &rest[1..]
                }
                (Some(b' '), _) if may_skip_space || opened > 0 => &rest[1..],
                (_, Some("i" | "j")) => &rest[1..],
                (_, Some(style)) if matches!(lookup(style), Some(Command::Style)) => {
                    &rest[1 + style.len()..]
                }
                _ => break,
            };
        }
        let takes_mark = |letter: &char| {
            letter.is_ascii_alphabetic() && (name != "\"" || "aeiouyAEIOUY".contains(*letter))
        };
        match rest.chars().next().filter(takes_mark) {
            Some(letter) => {
                let is_dotless = self.source[..self.source.len() - rest.len()].ends_with('\\');
                let len = self.ahead(0).len() - rest.len()
                    + 1
                    + usize::from(is_dotless && continues_word(&rest[1..]));
                self.depth += opened;
                self.print(len, &String::from_iter([letter, mark]));
            }
            None if name.len() > 1 => self.print(1 + name.len(), ""),
            None if letters(name) > 0 => self.unknown_command(name),
            None => self.print(2, name),
        }
    }
}

/// Whether the `$` before `rest` opens a formula, unlike those of `$5 or $10`.
fn opens_math(rest: &str) -> bool {
    let Some((inside, after)) = rest.split_once('$') else { return false };
    let is_digit = |c: char| c.is_ascii_digit();
    let is_price = (inside.starts_with(is_digit) || inside.starts_with(' '))
        && !inside.contains(['\\', '^', '_', '=']);
    !(is_price
        && (after.starts_with(is_digit) || inside.ends_with(' ') && inside.trim().contains(' ')))
}

/// The letters, or the one ASCII sign, that follow a backslash.
fn command_name(text: &str) -> &str {
    let is_sign = text.starts_with(|c: char| c.is_ascii_punctuation());
    &text[..if is_sign { 1 } else { letters(text) }]
}

/// Whether `text` starts with the space that only ends a command, as in `Wroc\l aw`.
fn continues_word(text: &str) -> bool {
    text.strip_prefix(' ').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn letters(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_alphabetic).count()
}

fn spaces(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b' ').count()
}

/// The length of the `{group}` that `text` starts with, or 0.
fn group_len(text: &str) -> usize {
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate().take(MAX_ARGUMENT_BYTES) {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if depth <= 0 {
            return if at == 0 { 0 } else { at + 1 };
        }
    }
    0
}

fn code_point(argument: &str) -> Option<char> {
    let number = argument.trim_matches(['{', '}']);
    let value = match number.split_once('x') {
        Some((_, hexadecimal)) => u32::from_str_radix(hexadecimal, 16),
        None => number.parse(),
    };
    char::from_u32(value.ok()?)
}
