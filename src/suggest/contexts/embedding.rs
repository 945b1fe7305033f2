//! Short dense vectors from a truncated singular value decomposition of the sparse ones.
//!
//! Two rare terms seldom share a context, but their contexts resemble each other; the leading
//! singular vectors capture that. They are found by subspace iteration (Halko et al., 2011).

use multiversion::multiversion;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};
use rayon::prelude::*;

use super::sparse::{Sparse, View, Weighted};
use crate::ragged::Ragged;

/// Each axis is divided by its spread to this power, which leaves the root of its singular value.
const EVENING: f32 = 1.4;
/// The length of a stored vector, whose entries are bytes.
const SCALE: f32 = 200.0;

/// A vector of `N` bytes for each term.
pub struct Embedding<const N: usize>(pub Vec<[i8; N]>);

impl<const N: usize> Embedding<N> {
    /// Finds the axes of the `fitted` terms, each with its weight, and places every term on them.
    /// A context's length is divided by itself to the power `levelling`, so that rare ones count.
    pub fn of(sparse: &Sparse, view: View, fitted: &[(u32, f32)], levelling: f32) -> Self {
        let (vectors, contexts) = (sparse.view(view), view.width(sparse.lemmas.len()));
        let mut sample = Ragged::default();
        for &(term, weight) in fitted {
            let scaled = |it: &Weighted| Weighted::new(it.context(), it.weight() * weight);
            sample.push_with(|row| row.extend(vectors[term as usize].iter().map(scaled)));
        }
        let transposed = Ragged::grouped(contexts, || {
            sample.iter().zip(0..).flat_map(|(vector, term)| {
                vector.iter().map(move |it| (it.context(), Weighted::new(term, it.weight())))
            })
        });
        let mut rng = fastrand::Rng::with_seed(0);
        let random: Vec<[f32; N]> =
            fitted.iter().map(|_| [(); N].map(|()| rng.f32() - 0.5)).collect();
        // More rounds of the iteration ranked no better.
        let mut terms = product(&sample, &product(&transposed, &random));
        whiten(&mut terms, 1.0);
        // Each context is the sum of its terms, and then each term the sum of its contexts.
        let mut basis = product(&transposed, &terms);
        whiten(&mut basis, EVENING);
        for context in &mut basis {
            let scale = length(context).powf(-levelling);
            context.iter_mut().for_each(|value| *value *= scale);
        }
        let all = (0..vectors.len()).into_par_iter().with_min_len(256);
        Self(all.map(|term| quantised(&combination(&vectors[term], &basis))).collect())
    }

    pub fn cosine(&self, a: u32, b: u32) -> f32 {
        cosine(&self.0[a as usize], &self.0[b as usize])
    }
}

fn product<const N: usize>(rows: &Ragged<Weighted>, by: &[[f32; N]]) -> Vec<[f32; N]> {
    (0..rows.len())
        .into_par_iter()
        .with_min_len(64)
        .map(|row| combination(&rows[row], by))
        .collect()
}

#[multiversion(targets = "simd")]
fn combination<const N: usize>(weights: &[Weighted], vectors: &[[f32; N]]) -> [f32; N] {
    let mut sum = [0.0; N];
    for entry in weights {
        let weight = entry.weight();
        for (sum, value) in sum.iter_mut().zip(&vectors[entry.context() as usize]) {
            *sum += weight * value;
        }
    }
    sum
}

/// Turns the vectors onto their principal axes and divides each axis by its spread to the `power`.
fn whiten<const N: usize>(vectors: &mut [[f32; N]], power: f32) {
    const BLOCK: usize = 2048;
    let gram_of = |block: &[[f32; N]]| {
        let columns = DMatrixView::from_slice(block.as_flattened(), N, block.len());
        (columns * columns.transpose()).cast::<f64>()
    };
    let grams: Vec<_> = vectors.par_chunks(BLOCK).map(gram_of).collect();
    let axes = grams.into_iter().fold(DMatrix::zeros(N, N), |sum, it| sum + it).symmetric_eigen();
    // A small collection has fewer axes than there is room for; the rest are rounding errors.
    let noise = axes.eigenvalues.max() * 1e-7;
    let scale = |variance: f64| {
        if variance > noise { variance.sqrt().powf(-f64::from(power)) } else { 0.0 }
    };
    let turn = DMatrix::from_diagonal(&axes.eigenvalues.map(scale)) * axes.eigenvectors.transpose();
    let turn = turn.cast::<f32>();
    vectors.par_chunks_mut(BLOCK).for_each(|block| {
        let length = block.len();
        let mut columns = DMatrixViewMut::from_slice(block.as_flattened_mut(), N, length);
        columns.copy_from(&(&turn * &columns));
    });
}

/// Never 0, so that it can divide.
#[multiversion(targets = "simd")]
fn length<const N: usize>(vector: &[f32; N]) -> f32 {
    // Sums side by side, since the compiler may not reorder a single one.
    let mut sums = [0.0; 16];
    for values in vector.as_chunks::<16>().0 {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * value);
    }
    sums.iter().sum::<f32>().sqrt().max(1e-12)
}

#[multiversion(targets = "simd")]
pub fn quantised<const N: usize>(vector: &[f32; N]) -> [i8; N] {
    // Adding this rounds a small number to a whole one, and leaves that in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let scale = SCALE / length(vector);
    let mut bytes = [0; N];
    for (byte, value) in bytes.iter_mut().zip(vector) {
        *byte = ((value * scale).clamp(-127.0, 127.0) + ROUNDER).to_bits() as i8;
    }
    bytes
}

#[inline(always)]
pub fn cosine<const N: usize>(a: &[i8; N], b: &[i8; N]) -> f32 {
    let mut dot = 0;
    for at in 0..N {
        dot += i32::from(a[at]) * i32::from(b[at]);
    }
    dot as f32 * (SCALE * SCALE).recip()
}

/// The cosine of `query` with each of `vectors`.
#[multiversion(targets = "simd")]
pub fn cosines<const N: usize>(query: &[i8; N], vectors: &[[i8; N]]) -> Vec<f32> {
    let mut cosines = vec![0.0; vectors.len()];
    for (out, vector) in cosines.iter_mut().zip(vectors) {
        *out = cosine(query, vector);
    }
    cosines
}
