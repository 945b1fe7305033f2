//! What the report says of a vocabulary.

use super::Block::{Heading, Note, Paragraph, Warning};
use super::{Outline, charts, interval, or_blank, percent, share};
use crate::evaluate::vocabulary::{ENOUGH_QUERIES, Ranking, VocabularyReport};

const MISSES_SHOWN: usize = 25;

pub fn write(report: &VocabularyReport, out: &mut Outline) {
    summary(report, out);
    bands(report, out);
    cutoffs(report, out);
    calibration(report, out);
    misses(report, out);
}

fn summary(report: &VocabularyReport, out: &mut Outline) {
    let VocabularyReport {
        subject, concepts, labels_found, answerable, min_count, overall, ..
    } = report;
    let asked = if overall.queries < *answerable {
        format!("{} of them", overall.queries)
    } else {
        "all".into()
    };
    let counts = format!(
        "The vocabulary has {concepts} concepts, and {labels_found} of its labels occur in the \
         collection's {} documents (version {}). Of those, {answerable} stand in {min_count} or more \
         and have a synonym that stands in {} or more; {asked} were looked up, {} the dictionary.",
        subject.documents,
        subject.version,
        min_count.div_ceil(2),
        if report.dictionary { "with" } else { "without" },
    );
    out.add(Paragraph, counts);
    let (first, near) = (percent(overall.p_at_1), percent(overall.hit_at_10));
    out.add(Paragraph, format!("The vocabulary's synonym comes first for {first} of them, and in the first ten for {near}."));
    if !report.enough {
        out.add(
            Warning,
            format!("Too few queries: with under {ENOUGH_QUERIES}, these figures mean little."),
        );
    }
}

fn bands(report: &VocabularyReport, out: &mut Outline) {
    out.add(Heading, "By how common the query is");
    let row = |documents: String, it: &Ranking| {
        let [a, b, c, d] = [it.p_at_1, it.mrr_at_10, it.hit_at_10, it.coverage].map(share);
        [documents, it.queries.to_string(), a, b, c, d]
    };
    let bands = report.bands.iter().map(|band| {
        let to = band.to.map_or(" or more".into(), |to| format!(" to {to}"));
        row(format!("{}{to}", band.from), &band.ranking)
    });
    let headings = ["documents", "queries", "P@1", "MRR@10", "hit@10", "coverage"];
    out.table(headings, bands.chain([row("all".into(), &report.overall)]));
    out.add(
        Note,
        "P@1 is the share of queries with a right answer first, and hit@10 the share with one in the \
         first ten. MRR@10 gives 1 for first place, ½ for second, and so on. Coverage is the share \
         that get any synonym by default. Regular plurals and hyphenations earn nothing.",
    );
}

fn cutoffs(report: &VocabularyReport, out: &mut Outline) {
    out.add(Heading, "Choosing a cutoff");
    let rows = report.cutoffs.iter().map(|it| {
        let [right, lone] = [it.precision, it.without_partner].map(|rate| or_blank(rate, interval));
        [share(it.min_confidence), share(it.answered), right, lone]
    });
    out.table(
        ["least confidence", "queries answered", "answers that are right", "other labels answered"],
        rows,
    );
    out.add(
        Note,
        "Each row takes the first synonym that reaches the confidence; 95% intervals are in brackets. \
         Other labels are those for which the vocabulary has no synonym in the collection, so an \
         answer to one is either wrong or new.",
    );
}

fn calibration(report: &VocabularyReport, out: &mut Outline) {
    out.add(Heading, "Does confidence mean what it says?");
    let gap = share(report.calibration_error);
    out.add(Paragraph, format!("On average, a confidence is {gap} away from the share of such first suggestions that are right."));
    let rows = report.calibration.iter().map(|bin| {
        let range = format!("{:.1} to {:.1}", bin.from, bin.from + 0.2);
        [range, bin.right.of.to_string(), share(bin.confidence), interval(bin.right)]
    });
    out.table(["confidence", "queries", "mean confidence", "right"], rows);
    out.figure("A calibrated confidence lies on the dashed line. Bars are 95% intervals.", || {
        charts::calibration(&report.calibration)
    });
    out.add(
        Note,
        "A true synonym that the vocabulary lacks counts as wrong, which lowers these shares. Every \
         query here has a synonym to find, which raises them.",
    );
}

fn misses(report: &VocabularyReport, out: &mut Outline) {
    let mut misses = report.answers.iter().filter(|it| it.rank != Some(1)).peekable();
    if misses.peek().is_none() {
        return;
    }
    out.add(Heading, "The commonest queries whose first answer is not in the vocabulary");
    let rows = misses.take(MISSES_SHOWN).map(|it| {
        let first = it.first.as_ref().map(|it| [it.term.clone(), share(it.confidence)]);
        let [term, confidence] = first.unwrap_or_default();
        let rank = or_blank(it.rank, |rank| rank.to_string());
        [it.query.clone(), it.count.to_string(), term, confidence, it.expected.join(", "), rank]
    });
    out.table(
        ["query", "documents", "first suggestion", "confidence", "the vocabulary has", "at rank"],
        rows,
    );
}
