//! The outline as a page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Block;

/// Longer tables start folded.
const OPEN_ROWS: usize = 30;

pub fn page(title: &str, blocks: &[Block]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main {
                    h1 { (title) }
                    @for part in blocks { (block(part)) }
                }
                footer {
                    "Made by synonymy " (env!("CARGO_PKG_VERSION")) ". The measures G1 to G11 and "
                    "their test are from Lewis, Baxendale and Bennett, “Statistical Discrimination "
                    "of the Synonymy/Antonymy Relationship Between Words”."
                }
            }
        }
    };
    page.into_string()
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Paragraph(text) => p { (text) },
            Block::Warning(text) => p.warning { (text) },
            Block::Note(text) => p.note { (text) },
            Block::Table { headings, rows } if rows.len() > OPEN_ROWS => details {
                summary { "Show the " (rows.len()) " rows" }
                (table(headings, rows))
            },
            Block::Table { headings, rows } => (table(headings, rows)),
            Block::Figure { svg, caption } => figure {
                div.scroll role="img" aria-label=(caption) { (PreEscaped(svg)) }
                figcaption { (caption) }
            },
        }
    }
}

fn table(headings: &[&str], rows: &[Vec<String>]) -> Markup {
    let is_figure = |cell: &str| cell.chars().all(|c| !c.is_alphabetic());
    let numeric = |column: usize| rows.iter().all(|row| is_figure(&row[column]));
    let numeric: Vec<_> = (0..headings.len()).map(numeric).collect();
    html! {
        div.scroll {
            table {
                thead { tr { @for (heading, &numeric) in headings.iter().zip(&numeric) {
                    th.number[numeric] scope="col" { (heading) }
                } } }
                tbody { @for row in rows { tr { @for (cell, &numeric) in row.iter().zip(&numeric) {
                    td.number[numeric] { (cell) }
                } } } }
            }
        }
    }
}
