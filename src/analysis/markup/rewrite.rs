//! An edited copy of a text whose positions lead back to the source.

use std::ops::Range;

/// The result of one pass over a text.
#[derive(Default)]
pub(super) struct Rewrite {
    text: String,
    edits: Vec<Edit>,
}

struct Edit {
    source: Range<usize>,
    result: Range<usize>,
}

/// What a pass works with: it reads `source` and replaces parts of it, from left to right.
pub(super) struct Editor<'a> {
    pub source: &'a str,
    copied: usize,
    rewrite: &'a mut Rewrite,
}

impl Editor<'_> {
    /// Replaces `range` of the source, which must lie after all that was replaced before.
    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        let Rewrite { text, edits } = &mut *self.rewrite;
        text.push_str(&self.source[self.copied..range.start]);
        self.copied = range.end;
        let result = text.len()..text.len() + with.len();
        text.push_str(with);
        match edits.last_mut() {
            // Neighbouring deletions are one edit, so that `origin` finds their ends at once.
            Some(last) if with.is_empty() && last.result == result => last.source.end = range.end,
            _ => edits.push(Edit { source: range, result }),
        }
    }
}

impl Rewrite {
    /// Runs `pass` over `source` and tells whether it changed anything. Only then is there a [`text`](Self::text).
    pub fn run(&mut self, source: &str, pass: fn(&mut Editor<'_>)) -> bool {
        self.text.clear();
        self.edits.clear();
        let mut editor = Editor { source, copied: 0, rewrite: self };
        pass(&mut editor);
        let copied = editor.copied;
        if !self.edits.is_empty() {
            self.text.push_str(&source[copied..]);
        }
        !self.edits.is_empty()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The part of the source that gave a non-empty `range` of the text.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let first = self.edits.partition_point(|edit| edit.result.start <= range.start);
        let last = self.edits.partition_point(|edit| edit.result.start < range.end);
        let (before, within) = (self.edits[..first].last(), self.edits[..last].last());
        let mut start = match before {
            Some(edit) if range.start < edit.result.end => edit.source.start,
            Some(edit) => edit.source.end + (range.start - edit.result.end),
            None => range.start,
        };
        let mut end = match within {
            Some(edit) => edit.source.end + range.end.saturating_sub(edit.result.end),
            None => range.end,
        };
        // A word with markup inside takes the markup at its edges along: `CO<sub>2</sub>`, not `CO<sub>2`.
        if self.edits[first..last].iter().any(|edit| edit.result.is_empty()) {
            for edit in self.edits[first.saturating_sub(2)..].iter().take(last - first + 3) {
                match edit.result.is_empty() {
                    true if edit.source.end == start => start = edit.source.start,
                    true if edit.source.start == end => end = edit.source.end,
                    _ => {}
                }
            }
        }
        start..end
    }
}
