//! An index as raw arrays, which load far faster than the documents can be counted.

use std::io::{self, Read, Write};

use bytemuck::Pod;
use rayon::prelude::*;

use super::row::{Cell, Row};
use super::table::{self, Table};
use super::{Base, Index};
use crate::analysis::StopList;
use crate::ragged::Ragged;
use crate::{Batch, Code, Error, Result};

/// Written in the machine's byte order, like the arrays, so that another order is noticed.
const BYTE_ORDER_MARK: u32 = 0x0102_0304;

impl Index {
    /// Writes the image, counting any overlay in first. It has no checksum of its own.
    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        if self.overlay.traffic > 0 {
            return self.recount(self.rules().clone()).write_to(out);
        }
        let Base { rules, languages, documents, table, .. } = &*self.base;
        write_array(out, &[BYTE_ORDER_MARK])?;
        write_array(out, &serde_json::to_vec(&(rules, languages))?)?;
        write_array(out, &documents.keys)?;
        for bytes in [&documents.records, &table.words.packed(), &table.spellings] {
            write_ragged(out, bytes)?;
        }
        write_array(out, &table.uses)?;
        write_array(out, &table.unit_documents)?;
        for numbers in [&table.word_spellings, &table.unit_words, &table.postings] {
            write_ragged(out, numbers)?;
        }
        table.rows.iter().try_for_each(|row| write_array(out, &row.cells))
    }

    /// Reads an image. Damage gives an error or an index that must not be used, so the caller
    /// checks its checksum first.
    pub fn read_from(input: &mut impl Read) -> Result<Self> {
        if read_array::<u32>(input)? != [BYTE_ORDER_MARK] {
            return Err(damaged());
        }
        let (rules, languages): (super::Rules, Vec<_>) =
            serde_json::from_slice(&read_array(input)?).map_err(|_| damaged())?;
        let documents = Batch { keys: read_array(input)?, records: read_ragged(input)? };
        let words = read_ragged(input)?;
        let mut table = Table {
            spellings: read_ragged(input)?,
            uses: read_array(input)?,
            unit_documents: read_array(input)?,
            word_spellings: read_ragged(input)?,
            unit_words: read_ragged(input)?,
            postings: read_ragged(input)?,
            ..Table::default()
        };
        let rows =
            (0..words.len()).map(|_| read_array(input)).collect::<Result<Vec<Vec<Cell>>>>()?;
        let in_order = |row: &Vec<Cell>| {
            row.is_sorted_by(|a, b| a.word < b.word)
                && row.last().is_none_or(|last| (last.word as usize) < words.len())
                && row.iter().map(|cell| u64::from(cell.count)).sum::<u64>() <= u32::MAX.into()
        };
        let (rows, texts) = rayon::join(
            || {
                rows.into_par_iter()
                    .map(|row| in_order(&row).then(|| Row::new(row.into())))
                    .collect()
            },
            || words.iter().map(|word| str::from_utf8(word).ok()).collect(),
        );
        (table.rows, table.words) = Option::zip(rows, texts).ok_or_else(damaged)?;
        if table.postings.len() != table.words.len() {
            return Err(damaged());
        }
        table.totals = table::totals(&table.rows);
        let (stop_list, documents) =
            (StopList::new(&rules.stop_words, &languages), documents.into());
        Ok(Self::from_base(Base { rules, languages, stop_list, documents, table }))
    }
}

fn damaged() -> Error {
    Error::new(Code::DamagedStore, "the image of the counts is damaged")
}

fn write_array<T: Pod>(out: &mut impl Write, items: &[T]) -> io::Result<()> {
    out.write_all(&items.len().to_ne_bytes())?;
    out.write_all(bytemuck::cast_slice(items))
}

fn read_array<T: Pod>(input: &mut impl Read) -> Result<Vec<T>> {
    let mut length = [0; size_of::<usize>()];
    input.read_exact(&mut length)?;
    // Zeroed pages cost nothing until they are filled, so a damaged length is harmless.
    let mut items =
        bytemuck::try_zeroed_vec(usize::from_ne_bytes(length)).map_err(|()| damaged())?;
    input.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

fn write_ragged<T: Pod>(out: &mut impl Write, rows: &Ragged<T>) -> io::Result<()> {
    write_array(out, rows.items())?;
    write_array(out, rows.bounds())
}

fn read_ragged<T: Pod>(input: &mut impl Read) -> Result<Ragged<T>> {
    Ragged::from_parts(read_array(input)?, read_array(input)?).ok_or_else(damaged)
}
