//! Short dense vectors from a truncated singular value decomposition of the sparse ones.
//!
//! Two rare terms seldom share a context, but their contexts resemble each other; the leading
//! singular vectors capture that. They are found by subspace iteration (Halko et al., 2011).

use multiversion::multiversion;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};
use rayon::prelude::*;

use super::sparse::Weighted;
use crate::ragged::Ragged;

/// The basis is fitted to the commonest terms, in the space of the commonest contexts.
const BASIS_TERMS: usize = 12_000;
const ITERATIONS: usize = 2;
/// The length of a stored vector, whose entries are bytes.
const SCALE: f32 = 200.0;

/// A vector of `N` bytes for each term.
pub struct Embedding<const N: usize>(pub Vec<[i8; N]>);

impl<const N: usize> Embedding<N> {
    pub fn of(vectors: &Ragged<Weighted>, contexts: usize) -> Self {
        let fitted = vectors.len().min(super::tune("BT", BASIS_TERMS as f32) as usize);
        let transposed = Ragged::grouped(contexts, || {
            vectors.iter().take(fitted).zip(0..).flat_map(|(vector, term)| {
                vector.iter().map(move |it| (it.context(), Weighted::new(term, it.weight())))
            })
        });
        let mut rng = fastrand::Rng::with_seed(0);
        let mut terms: Vec<[f32; N]> =
            (0..fitted).map(|_| [(); N].map(|()| rng.f32() - 0.5)).collect();
        for _ in 0..super::tune("IT", ITERATIONS as f32) as usize {
            terms = product(vectors, fitted, &product(&transposed, contexts, &terms));
            whiten(&mut terms, 1.0);
        }
        // Each context is the sum of its terms, and then each term the sum of its contexts.
        let mut basis = product(&transposed, contexts, &terms);
        whiten(&mut basis, super::tune("WH", 1.5));
        let all = (0..vectors.len()).into_par_iter().with_min_len(256);
        Self(all.map(|term| quantised(&combination(&vectors[term], &basis))).collect())
    }

    pub fn cosine(&self, a: u32, b: u32) -> f32 {
        cosine(&self.0[a as usize], &self.0[b as usize])
    }
}

fn product<const N: usize>(
    rows: &Ragged<Weighted>,
    count: usize,
    by: &[[f32; N]],
) -> Vec<[f32; N]> {
    (0..count).into_par_iter().with_min_len(64).map(|row| combination(&rows[row], by)).collect()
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

pub fn quantised<const N: usize>(vector: &[f32; N]) -> [i8; N] {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    let scale = SCALE / length.max(f32::MIN_POSITIVE);
    vector.map(|value| (value * scale + 0.5_f32.copysign(value)) as i8)
}

#[inline(always)]
pub fn cosine<const N: usize>(a: &[i8; N], b: &[i8; N]) -> f32 {
    let dot: i32 = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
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
