//! The line charts: α against β, overall error by cutoff, and calibration.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::pairs::name;
use super::score;
use crate::evaluate::pairs::{Outcome, ScoredPair};
use crate::evaluate::statistics::spread;
use crate::evaluate::vocabulary::Bin;

pub const WIDTH: u32 = 960;
// Blue and orange stay apart for colour-blind readers.
pub const BLUE: RGBColor = RGBColor(11, 95, 165);
pub const ORANGE: RGBColor = RGBColor(191, 87, 0);
pub const INK: RGBColor = RGBColor(31, 41, 51);
pub const GREY: RGBColor = RGBColor(123, 135, 148);
pub const PALE: RGBColor = RGBColor(232, 236, 240);
/// β and α of the paper's ten physicists.
const PHYSICISTS: (f64, f64) = (0.1, 0.25);
/// How many cutoffs are written along a curve.
const CUTOFF_LABELS: usize = 4;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    draw(&area).and_then(|()| area.present()).expect("drawing into a string cannot fail");
    drop(area);
    svg
}

pub fn text(colour: &'static RGBColor, align: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(colour).pos(Pos::new(align, VPos::Center))
}

/// The paper's Figures 6 and 9, a panel for each outcome.
pub fn error_curves(outcomes: &[&Outcome]) -> String {
    panels(outcomes, |area, outcome| {
        let axes = ["β: other pairs accepted", "α: synonyms rejected"];
        let mut chart =
            chart(area, name(outcome.scorer), axes, [0.0, 1.0], |it| format!("{it:.1}"))?;
        chart.draw_series(DashedLineSeries::new([(0.0, 1.0), (1.0, 0.0)], 4, 4, GREY.into()))?;
        let points = outcome.curve.iter().map(|it| (it.beta, it.alpha));
        chart.draw_series(LineSeries::new(points, BLUE.stroke_width(2)))?;
        let inner =
            outcome.curve.iter().filter(|it| (0.05..0.85).contains(&it.beta) && it.alpha > 0.05);
        let apart = inner.dedup_by(|a, b| b.beta - a.beta + a.alpha - b.alpha < 0.3);
        chart.draw_series(spread(apart.collect(), CUTOFF_LABELS).into_iter().map(|it| {
            EmptyElement::at((it.beta, it.alpha))
                + Circle::new((0, 0), 3, BLUE.filled())
                + Text::new(score(it.cutoff), (6, -10), text(&BLUE, HPos::Left))
        }))?;
        chart.draw_series([Cross::new(PHYSICISTS, 5, INK.stroke_width(2))])?;
        let tested = outcome.beta.zip(outcome.alpha).map(|(beta, alpha)| (beta.value, alpha.value));
        chart.draw_series(tested.map(|at| Circle::new(at, 5, ORANGE.filled()))).map(drop)
    })
}

/// The paper's Figure 7: a panel for each outcome, and a line for each of two priors.
pub fn overall_errors(pairs: &[&ScoredPair], outcomes: &[&Outcome], priors: [f64; 2]) -> String {
    panels(outcomes, |area, outcome| {
        let tested = compressed(outcome.constants.cutoff.unwrap_or_default());
        let scores = pairs.iter().map(|pair| pair.scores[&outcome.scorer].all);
        let steps = scores.sorted_by(|a, b| b.total_cmp(a)).dedup().map(compressed).collect_vec();
        let (low, high) =
            steps.iter().copied().chain([tested]).minmax().into_option().unwrap_or_default();
        let span = [low.floor(), high.ceil().max(1.0)];
        // The error changes only where the cutoff passes a score.
        let edges = [span[1]].into_iter().chain(steps).chain([span[0]]).collect_vec();
        let mut chart = chart(area, name(outcome.scorer), ["cutoff", "overall error"], span, tick)?;
        chart.draw_series(DashedLineSeries::new(
            [(tested, 0.0), (tested, 1.0)],
            4,
            4,
            GREY.into(),
        ))?;
        for (prior, colour) in priors.into_iter().zip([BLUE, ORANGE]) {
            let levels = outcome.curve.iter().map(|it| it.error(prior)).zip(edges.windows(2));
            let points = levels.flat_map(|(error, ends)| [(ends[0], error), (ends[1], error)]);
            let sample =
                move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2));
            let line = chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
            line.label(format!("prior {prior}")).legend(sample);
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 16));
        legend.background_style(WHITE.mix(0.85)).draw()
    })
}

/// Confidence against the share of right answers.
pub fn calibration(bins: &[Bin]) -> String {
    svg((640, 380), |area| {
        let axes = ["confidence of the first suggestion", "share that the vocabulary lists"];
        let mut chart = chart(area, String::new(), axes, [0.0, 1.0], |it| format!("{it:.1}"))?;
        chart.draw_series(DashedLineSeries::new([(0.0, 0.0), (1.0, 1.0)], 4, 4, GREY.into()))?;
        let points = bins.iter().map(|bin| (bin.confidence, bin.right.value));
        chart.draw_series(LineSeries::new(points, BLUE.stroke_width(2)))?;
        let bar = |&Bin { confidence, right, .. }| {
            ErrorBar::new_vertical(confidence, right.low, right.value, right.high, BLUE.filled(), 8)
        };
        chart.draw_series(bins.iter().map(bar)).map(drop)
    })
}

fn panels(outcomes: &[&Outcome], draw: impl Fn(&Area<'_>, &Outcome) -> Drawn) -> String {
    let rows = outcomes.len().div_ceil(2);
    svg((WIDTH, 360 * rows as u32), |area| {
        area.split_evenly((rows, 2)).iter().zip(outcomes).try_for_each(|(area, it)| draw(area, it))
    })
}

/// Axes whose vertical one is a share.
fn chart<'a, 'b>(
    area: &'a Area<'b>,
    title: String,
    [across, up]: [&str; 2],
    [left, right]: [f64; 2],
    tick: fn(&f64) -> String,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 19, FontStyle::Bold, &INK))
        .margin(10)
        .margin_right(28)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(left..right, 0.0..1.0)?;
    chart
        .configure_mesh()
        .x_labels(if right - left > 1.0 { (right - left) as usize + 1 } else { 6 }.min(9))
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(PALE)
        .axis_style(GREY)
        .label_style(("sans-serif", 16, &INK))
        .x_label_formatter(&tick)
        .x_desc(across)
        .y_desc(up)
        .draw()?;
    Ok(chart)
}

/// Scores run from thousands below 0 to thousands above: beyond ±1, a step is a factor of 10.
fn compressed(score: f64) -> f64 {
    if score.abs() <= 1.0 { score } else { (1.0 + score.abs().log10()).copysign(score) }
}

fn tick(&position: &f64) -> String {
    match position.abs() {
        0.0 => "0".to_owned(),
        ..1.0 => format!("{position:.1}"),
        size @ ..4.0 => format!("{:.0}", 10_f64.powf(size - 1.0).copysign(position)),
        size => format!("{:.0}k", 10_f64.powf(size - 4.0).copysign(position)),
    }
}
