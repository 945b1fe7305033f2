//! What the report says of labelled pairs.

use itertools::Itertools;

use super::Block::{Heading, Note, Paragraph, Warning};
use super::{Outline, charts, interval, or_blank, percent, ranked, score, share};
use crate::evaluate::pairs::{
    Direction, ENOUGH_PAIRS, Group, GroupReport, Movement, Outcome, PairReport, Score, ScoredPair,
    Scorer,
};
use crate::evaluate::statistics::rounded;
use crate::measure::{Constants, Measure};

/// The paper's two best measures, and the model both ways.
const FEATURED: [Scorer; 4] = [
    Scorer::Measure(Measure::G7),
    Scorer::Measure(Measure::G10),
    Scorer::Model,
    Scorer::ModelWithoutDictionary,
];
/// The two priors of the paper's Figure 7.
const EVEN_PRIOR: f64 = 0.5;
const RARE_PRIOR: f64 = 0.01;

pub fn write(report: &PairReport, out: &mut Outline) {
    let main = report.main_group();
    summary(report, out);
    figures(main, report.prior, out);
    if main.only_rated < main.size() {
        classification(report, out);
    } else {
        out.add(
            Note,
            "Spearman's correlation is 1 where a score orders the pairs as their ratings do, and 0 \
             for chance. It takes three pairs. Errors, cutoffs and constants need a yes or no as well.",
        );
    }
    for other in report.groups.iter().filter(|it| it.group != main.group) {
        figures(other, report.prior, out);
    }
    every_pair(report, out);
}

/// The sections that need a yes or no.
fn classification(report: &PairReport, out: &mut Outline) {
    let main = report.main_group();
    let answered = report.pairs.iter().filter(|it| it.positive.is_some());
    let pairs = answered.filter(|it| report.group.holds(it)).collect_vec();
    out.add(
        Note,
        "α is the share of synonyms and antonyms that are rejected, and β the share of other pairs \
         that are accepted; 95% intervals are in brackets. The area under the curve of α against β \
         sums up every cutoff: 0 is perfect and 0.5 is chance. The paper's ten physicists had an α \
         of about 0.25 at a β of 0.1. The paper gives G1 no cutoff, so judge it by its area. \
         The model gives 1 to forms of one word, and otherwise the chance of synonyms or antonyms.",
    );
    curves(main, &pairs, report.prior, out);
    out.add(Heading, "The best constants for these pairs");
    fits(main, out);
    out.add(
        Note,
        "The fitted error flatters, since the same pairs chose the constants. Expect the \
         cross-validated one, which is measured on pairs that the search did not see. Where it \
         does not beat the overall error of the tested constants, keep those.",
    );
    if !report.adopted.is_empty() {
        let measures = report.adopted.keys().map(|&it| name(Scorer::Measure(it))).join(", ");
        out.add(Paragraph, format!("The collection's settings now hold those of {measures}."));
    }
    out.add(Heading, "From half the documents to all");
    movements(main, out);
    rankings(main, &pairs, out);
}

fn summary(report: &PairReport, out: &mut Outline) {
    let PairReport { subject, pairs, left_out, .. } = report;
    let main = report.main_group();
    let counts = format!(
        "Of {} labelled pairs, {} could be scored on the collection's {} documents (version {}). \
         These findings are about the {} {}.",
        pairs.len() + left_out.len(),
        pairs.len(),
        subject.documents,
        subject.version,
        main.size(),
        described(main.group),
    );
    out.add(Paragraph, counts);
    for outcome in [FEATURED[0], Scorer::Model].into_iter().filter_map(|it| main.of(it)) {
        let Some((alpha, beta)) = outcome.alpha.zip(outcome.beta) else { continue };
        let finding = format!(
            "{}, at a cutoff of {}, finds {} of the {} synonyms and antonyms, and wrongly accepts {} \
             of the {} other pairs. It ranks a synonym above another pair {} of the time; chance is 50%.",
            if outcome.scorer == Scorer::Model {
                "The suggestion model"
            } else {
                "The paper's measure G7"
            },
            or_blank(outcome.constants.cutoff, score),
            alpha.of - alpha.count,
            alpha.of,
            beta.count,
            beta.of,
            or_blank(outcome.area, |area| percent(1.0 - area)),
        );
        out.add(Paragraph, finding);
    }
}

fn figures(group: &GroupReport, prior: f64, out: &mut Outline) {
    out.add(Heading, title(group));
    if group.only_rated < group.size() {
        return errors(group, prior, out);
    }
    if group.size() < ENOUGH_PAIRS {
        out.add(
            Warning,
            format!("Too few pairs: with under {ENOUGH_PAIRS}, these figures mean little."),
        );
    }
    let row = |it: &Outcome| [name(it.scorer), or_blank(it.rank_correlation, share)];
    out.table(["scorer", "rank correlation"], group.results.iter().map(row));
}

fn errors(group: &GroupReport, prior: f64, out: &mut Outline) {
    let GroupReport { positives, negatives, .. } = group;
    let classes =
        format!("{positives} are labelled as synonyms or antonyms, and {negatives} as neither.");
    out.add(
        Paragraph,
        format!(
            "{classes} The overall error assumes that {} of all pairs are synonyms or antonyms.",
            prior_text(prior)
        ),
    );
    if !group.enough {
        out.add(Warning, format!("Too few pairs: with under {ENOUGH_PAIRS} of either class, these figures mean little."));
    }
    let headings = [
        "scorer",
        "K",
        "C",
        "cutoff",
        "missed, α",
        "wrongly accepted, β",
        "overall error",
        "area",
        "α at β ≤ 0.1",
        "rank correlation",
    ];
    let row = |it: &Outcome| {
        let [k, c, cutoff] = constants(it.constants);
        let [alpha, beta] = [it.alpha, it.beta].map(|rate| or_blank(rate, interval));
        let [area, mark, ratings] =
            [it.area, it.alpha_at_beta_tenth, it.rank_correlation].map(|it| or_blank(it, share));
        [name(it.scorer), k, c, cutoff, alpha, beta, or_blank(it.error, error), area, mark, ratings]
    };
    out.table(headings, group.results.iter().map(row));
}

fn curves(group: &GroupReport, pairs: &[&ScoredPair], prior: f64, out: &mut Outline) {
    let drawn = FEATURED.into_iter().filter_map(|it| group.of(it)).collect_vec();
    if drawn.iter().any(|it| it.curve.is_empty()) {
        return;
    }
    out.figure(
        "α against β as the cutoff falls, as in the paper's Figures 6 and 9. The nearer a curve keeps \
         to the axes, the better; the dashed line is chance. Blue numbers are cutoffs, the orange dot \
         is the cutoff that was tested, and × marks the paper's ten physicists.",
        || charts::error_curves(&drawn),
    );
    let other = if prior == EVEN_PRIOR { RARE_PRIOR } else { EVEN_PRIOR };
    out.figure(
        "The overall error at each cutoff, as in the paper's Figure 7. The prior is the share of all \
         pairs that are synonyms or antonyms; where it is small, rejecting everything is hard to \
         beat. The dashed line is the cutoff that was tested; beyond ±1 the axis is logarithmic.",
        || charts::overall_errors(pairs, &drawn, [prior, other]),
    );
}

fn fits(group: &GroupReport, out: &mut Outline) {
    let fits = group.results.iter().filter_map(|it| Some((it, it.best?))).collect_vec();
    if fits.first().is_none_or(|(_, fit)| fit.cross_validated.is_none()) {
        out.add(Warning, "A fit takes pairs of both classes, and cross-validation 5 of each.");
    }
    let headings = [
        "scorer",
        "K",
        "C",
        "cutoff",
        "fitted error",
        "cross-validated error",
        "its α",
        "its β",
        "a gain",
    ];
    let rows = fits.iter().map(|(outcome, fit)| {
        let [k, c, cutoff] = constants(fit.constants);
        let unseen =
            fit.cross_validated.map(|it| [error(it.error), share(it.alpha), share(it.beta)]);
        let [unseen, alpha, beta] = unseen.unwrap_or_default();
        let gains = fit.cross_validated.zip(outcome.error).map(|(it, tested)| it.error < tested);
        [
            name(outcome.scorer),
            k,
            c,
            cutoff,
            error(fit.fitted.error),
            unseen,
            alpha,
            beta,
            or_blank(gains, yes_or_no),
        ]
    });
    out.table(headings, rows);
}

fn movements(group: &GroupReport, out: &mut Outline) {
    let counts = |it: Movement| [it.up, it.level, it.down].map(|count| count.to_string());
    let rows = group.results.iter().map(|it| {
        let ([a, b, c], [d, e, f]) = (counts(it.positives_move), counts(it.negatives_move));
        [name(it.scorer), a, b, c, d, e, f]
    });
    out.table(["scorer", "synonyms: rise", "stay", "fall", "others: rise", "stay", "fall"], rows);
    out.add(Note, "With more documents, a sound score rises for synonyms and antonyms, and falls for other pairs.");
}

fn rankings(group: &GroupReport, pairs: &[&ScoredPair], out: &mut Outline) {
    let which = match pairs.len() {
        ..=ranked::MOST_ROWS => "The pairs".to_owned(),
        _ => format!("An even sample of {} pairs", ranked::MOST_ROWS),
    };
    if out.with_figures {
        out.add(Heading, "The pairs in order");
    }
    let models = [", as in the paper's Figure 5", ", as in the paper's Figure 8", ""];
    for (scorer, model) in FEATURED.into_iter().zip(models) {
        let Some(outcome) = group.of(scorer) else { continue };
        let caption = format!(
            "{which} in the order of {}{model}. A perfect score has every blue pair above every \
             orange one. ↑ and ↓ show how a score moved from half the documents to all.",
            if scorer == Scorer::Model { "the suggestion model".to_owned() } else { name(scorer) }
        );
        out.figure(caption, || ranked::draw(pairs, outcome));
    }
}

fn every_pair(report: &PairReport, out: &mut Outline) {
    out.add(Heading, "Every pair");
    let headings = [
        "pair",
        "label",
        "rating",
        "together",
        "mean frequency",
        "imbalance",
        "G7",
        "G10",
        "model",
        "no dictionary",
    ];
    let row = |it: &ScoredPair| {
        let [g7, g10, model, plain] =
            FEATURED.map(|scorer| or_blank(it.scores.get(&scorer).copied(), moving));
        [
            format!("{} : {}", it.a, it.b),
            or_blank(it.positive, yes_or_no),
            or_blank(it.rating, |it| it.to_string()),
            it.n_ab.to_string(),
            format!("{:.1}", it.mean_frequency),
            or_blank(it.imbalance, share),
            g7,
            g10,
            model,
            plain,
        ]
    };
    out.table(headings, report.pairs.iter().map(row));
    out.add(Note, "From half the documents to all, a score rose (↑), fell (↓) or stayed (=); with ?, that half lacks a word.");
    if !report.left_out.is_empty() {
        out.add(Heading, "Pairs that were left out");
        let rows = report.left_out.iter().map(|it| {
            [it.pair.line.to_string(), format!("{} : {}", it.pair.a, it.pair.b), it.reason.clone()]
        });
        out.table(["line", "pair", "why"], rows);
    }
}

fn described(group: Group) -> &'static str {
    match group {
        Group::Separate => "pairs whose words never occur together",
        Group::Together => "pairs whose words do occur together",
        Group::Words => "pairs of single words, together or not",
        Group::Phrases => "pairs with a phrase, which only the model scores",
    }
}

fn title(group: &GroupReport) -> String {
    format!("The {} {}", group.size(), described(group.group))
}

pub fn name(scorer: Scorer) -> String {
    match scorer {
        Scorer::Measure(measure) => measure.to_string().to_uppercase(),
        Scorer::Model => "Model".to_owned(),
        Scorer::ModelWithoutDictionary => "Model, no dictionary".to_owned(),
    }
}

/// A score and the way that it moves.
pub fn moving(Score { all, moves, .. }: Score) -> String {
    let sign = match moves {
        Some(Direction::Up) => '↑',
        Some(Direction::Level) => '=',
        Some(Direction::Down) => '↓',
        None => '?',
    };
    format!("{} {sign}", score(all))
}

fn constants(Constants { k, c, cutoff }: Constants) -> [String; 3] {
    [or_blank(k, |k| k.to_string()), or_blank(c, |c| c.to_string()), or_blank(cutoff, score)]
}

/// Under a small prior, errors differ in their later decimals.
fn error(value: f64) -> String {
    if value > 0.0 && value < 0.02 { format!("{value:.4}") } else { share(value) }
}

fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.to_owned()
}

fn prior_text(prior: f64) -> String {
    format!("{}%", rounded(prior * 100.0))
}
