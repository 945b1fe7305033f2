//! Joins the parts of a hyphenated compound that mean something else apart.
//!
//! `beta-decay` stays two words, like `beta decay`. `IL-6`, `X-ray` and `non-linear` become one each.

use super::{Shape, Word, is_among, is_minor};
use crate::analysis::token::{Gap, is_number};

/// Merges each part with the one before it, where the hyphen between them binds.
pub(super) fn join(text: &str, words: &mut Vec<Word>) {
    let Some(first) = words.iter().position(|word| word.gap == Gap::Hyphen) else { return };
    let mut kept = first - 1;
    // The two parts before the current one, as they were before any merging.
    let (mut before, mut left) = (None, words[kept]);
    for position in first..words.len() {
        let right = words[position];
        let is_hyphenated = right.gap == Gap::Hyphen;
        let binds = is_hyphenated && {
            let after = words.get(position + 1).filter(|word| word.gap == Gap::Hyphen);
            let hyphen = Hyphen {
                before,
                left: left.spelling(text),
                right: right.spelling(text),
                after: after.map(|word| word.spelling(text)),
                is_before_word: words.get(position + 1).is_some_and(|word| word.gap == Gap::Space),
            };
            hyphen.binds()
        };
        if binds {
            let word = &mut words[kept];
            word.end = right.end;
            word.shape = match word.shape.max(right.shape) {
                Shape::Initial if word.shape.min(right.shape) == Shape::Lower => Shape::Capitalised,
                Shape::Initial | Shape::Upper => Shape::Code,
                shape => shape,
            };
        } else {
            kept += 1;
            words[kept] = right;
        }
        (before, left) = (is_hyphenated.then(|| left.spelling(text)), right);
    }
    words.truncate(kept + 1);
}

/// A hyphen with the parts of its compound around it: `before-left-right-after`.
struct Hyphen<'a> {
    before: Option<&'a str>,
    left: &'a str,
    right: &'a str,
    after: Option<&'a str>,
    /// Whether a space and another word follow `right`.
    is_before_word: bool,
}

impl Hyphen<'_> {
    fn binds(&self) -> bool {
        self.left_is_prefix()
            || self.left_is_label()
            || self.right_is_label()
            || self.is_inside_code()
    }

    /// `non-linear`, `anti-inflammatory`, `up-regulation`
    fn left_is_prefix(&self) -> bool {
        // Later in a compound these are elements or particles: `Fe-Co-Ni`, `follow-up-study`.
        let binds_when_first =
            is_among!(self.left, "co" "re" "de" "bi" "ex" "up" "down" "over" "under");
        is_bound_prefix(self.left)
            || binds_when_first && self.before.is_none_or(is_bound_prefix) && !is_minor(self.right)
    }

    /// `T-cell`, `5-HT`, `hard-X-ray`
    fn left_is_label(&self) -> bool {
        match self.before {
            None => is_latin_letter(self.left) || is_number(self.left.trim_end_matches('\'')),
            Some(before) => labels_next(self.left, self.right) && !is_article(before, self.left),
        }
    }

    /// `IL-6`, `HIF-1α`, `TNF-α`, `NF-κB`, `vitamin-D`
    fn right_is_label(&self) -> bool {
        if is_latin_letter(self.right) {
            // In `cancer-a review` the hyphen was typed for a dash.
            let starts_subtitle = self.right == "a" && self.is_before_word && self.left.len() > 3;
            return match self.after {
                Some(after) => {
                    !labels_next(self.right, after) && !is_article(self.left, self.right)
                }
                None => !starts_subtitle,
            };
        }
        let is_greek = |c: char| matches!(c, 'Α'..='ω');
        let mut others = self.right.chars().skip(1);
        self.right.starts_with(char::is_numeric)
            || self.right.starts_with(is_greek) && others.all(|c| c.is_ascii())
    }

    /// Short parts that lead up to a number are one name: `SARS-CoV-2`.
    fn is_inside_code(&self) -> bool {
        let is_short = |part: &str, most| part.len() <= most && !is_minor(part) && !is_number(part);
        self.after.is_some_and(is_number) && is_short(self.right, 3) && is_short(self.left, 4)
    }
}

/// A letter inside a compound belongs to a short noun after it (`hard-X-ray`), else to the part before it
/// (`vitamin-D-deficient`).
fn labels_next(part: &str, next: &str) -> bool {
    is_latin_letter(part)
        && next.len() <= 4
        && !is_minor(next)
        && !is_among!(next, "like" "free" "rich" "poor")
}

/// The `a` of `lab-on-a-chip`.
fn is_article(before: &str, part: &str) -> bool {
    part.eq_ignore_ascii_case("a") && (is_minor(before) || is_among!(before, "once" "twice"))
}

fn is_latin_letter(part: &str) -> bool {
    part.len() == 1 && part.as_bytes()[0].is_ascii_alphabetic()
}

/// Prefixes and combining forms that are no words on their own.
fn is_bound_prefix(part: &str) -> bool {
    is_among!(part, "non" "nicht" "un" "anti" "contra" "dis" "mis" "pro" "pre" "post" "peri" "mid" "neo"
        "sub" "super" "supra" "infra" "ultra" "hyper" "hypo" "extra" "inter" "intra" "trans" "cis" "semi"
        "hemi" "quasi" "pseudo" "meta" "para" "ortho" "uni" "mono" "di" "tri" "multi" "poly" "micro"
        "macro" "meso" "nano" "auto" "homo" "hetero" "iso" "bio" "geo" "electro" "magneto" "thermo" "opto"
        "hydro" "neuro" "immuno" "spatio" "socio")
}
