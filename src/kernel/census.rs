//! Class sizes for peg codes, straight from the codes and with no matrix.
//!
//! Pegs give so few different feedbacks that a vector of guesses can count each of them by
//! comparison. Scoring a pair then costs less than reading it from memory would.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Kernel;

/// The guesses in one block, a byte each.
const LANES: usize = 64;
/// The secrets that are scored before they are counted. A byte can count that many.
const CHUNK: usize = 240;
/// The feedbacks that are counted in one pass, which is as many as fit in registers.
const GROUP: usize = 4;

type Bytes = [u8; LANES];

/// A list of codes, laid out for vectors: for each block, the colour at each place and then the
/// copies of each colour.
pub struct Codes {
    lines: Vec<Bytes>,
    count: usize,
    length: usize,
    colours: usize,
}

impl Codes {
    /// The codes in one block.
    pub const BLOCK: usize = LANES;
    /// The most colours that codes can have.
    pub const MAX_COLOURS: usize = 256;

    /// Each of `codes` has `length` pegs, at most 15, and they are all below `colours`.
    pub fn new<'a>(length: usize, colours: usize, codes: impl ExactSizeIterator<Item = &'a [u16]>) -> Self {
        let count = codes.len();
        let mut lines = vec![[0; LANES]; count.div_ceil(LANES) * (length + colours)];
        for (lane, code) in codes.enumerate() {
            let block = &mut lines[lane / LANES * (length + colours)..];
            for (place, &colour) in code.iter().enumerate() {
                block[place][lane % LANES] = colour as u8;
                block[length + usize::from(colour)][lane % LANES] += 1;
            }
        }
        Self { lines, count, length, colours }
    }

    pub fn blocks(&self) -> usize {
        self.count.div_ceil(LANES)
    }
}

impl Kernel {
    /// Calls `visit(lane, sizes)`, in rising order, for each guess in `blocks` that leaves no class of
    /// `secrets` larger than `most`. The visitor returns `most` from then on. Sizes can be zero.
    pub fn census(
        self,
        guesses: &Codes,
        blocks: std::ops::Range<usize>,
        secrets: &[&[u16]],
        most: usize,
        visit: &mut dyn FnMut(usize, &[u16]) -> usize,
    ) {
        dispatch!(self, simd => census(simd, guesses, blocks, secrets, most, visit));
    }
}

#[inline(always)]
fn census<S: Simd>(
    simd: S,
    guesses: &Codes,
    blocks: std::ops::Range<usize>,
    secrets: &[&[u16]],
    mut most: usize,
    visit: &mut dyn FnMut(usize, &[u16]) -> usize,
) {
    let (length, height) = (guesses.length, guesses.length + guesses.colours);
    // Here a feedback is sixteen times the black pegs, plus all the pegs. One peg cannot be the only
    // one out of place, and no pair gets the padding.
    let pairs = (0..=length as u8).flat_map(|all| (0..=all).map(move |black| (black, all)));
    let mut feedbacks: Vec<u8> = pairs
        .filter(|&pair| pair != (length as u8 - 1, length as u8))
        .map(|(black, all)| 16 * black + all)
        .collect();
    feedbacks.resize(feedbacks.len().next_multiple_of(GROUP), 0xf0);
    let pegs: Vec<Peg> =
        secrets.iter().flat_map(|secret| (0..length).map(|place| Peg::new(secret, place))).collect();
    let mut scores = vec![[0; LANES]; secrets.len().min(CHUNK)];
    let (mut sizes, mut of_lane) = (vec![[0_u16; LANES]; feedbacks.len()], vec![0; feedbacks.len()]);

    'blocks: for block in blocks {
        if most == 0 {
            return;
        }
        let (places, copies) = guesses.lines[block * height..][..height].split_at(length);
        let mut largest = [0; LANES];
        sizes.fill([0; LANES]);
        for chunk in pegs.chunks(CHUNK * length) {
            let scores = &mut scores[..chunk.len() / length];
            for (slot, secret) in scores.iter_mut().zip(chunk.chunks_exact(length)) {
                *slot = score(places, copies, secret);
            }
            for (group, sizes) in feedbacks.as_chunks().0.iter().zip(sizes.as_chunks_mut().0) {
                count(simd, scores, group, sizes);
                for sizes in &*sizes {
                    for lane in 0..LANES {
                        largest[lane] = sizes[lane].max(largest[lane]);
                    }
                }
                // Classes only grow. The feedbacks with few pegs come first, and are the commonest.
                if usize::from(largest.iter().fold(u16::MAX, |least, &size| least.min(size))) > most {
                    continue 'blocks;
                }
            }
        }
        for lane in 0..LANES.min(guesses.count - block * LANES) {
            if usize::from(largest[lane]) <= most {
                of_lane.iter_mut().zip(&sizes).for_each(|(own, all)| *own = all[lane]);
                most = visit(block * LANES + lane, &of_lane);
            }
        }
    }
}

/// One peg of a secret. The first of each colour stands for all its `copies`, and later ones for none.
#[derive(Clone, Copy)]
struct Peg {
    colour: u8,
    copies: u8,
}

impl Peg {
    fn new(secret: &[u16], place: usize) -> Self {
        let colour = secret[place];
        let copies = secret.iter().filter(|&&other| other == colour).count() as u8;
        Self { colour: colour as u8, copies: if secret[..place].contains(&colour) { 0 } else { copies } }
    }
}

/// Plain enough for the compiler to vectorise at each kernel's width.
#[inline(always)]
fn score(places: &[Bytes], copies: &[Bytes], secret: &[Peg]) -> Bytes {
    let mut sum = [0_u8; LANES];
    for (guessed, peg) in places.iter().zip(secret) {
        let copies = &copies[usize::from(peg.colour)];
        for lane in 0..LANES {
            sum[lane] = sum[lane]
                .wrapping_add(if guessed[lane] == peg.colour { 16 } else { 0 })
                .wrapping_add(copies[lane].min(peg.copies));
        }
    }
    sum
}

#[inline(always)]
fn count<S: Simd>(simd: S, scores: &[Bytes], feedbacks: &[u8; GROUP], sizes: &mut [[u16; LANES]; GROUP]) {
    // Four names rather than an array, which the compiler does not always keep in registers.
    let [mut a, mut b, mut c, mut d] = [u8x64::splat(simd, 0); GROUP];
    for scores in scores {
        let scores = u8x64::from_slice(simd, scores);
        a = scores.simd_eq(feedbacks[0]).select(a + 1, a);
        b = scores.simd_eq(feedbacks[1]).select(b + 1, b);
        c = scores.simd_eq(feedbacks[2]).select(c + 1, c);
        d = scores.simd_eq(feedbacks[3]).select(d + 1, d);
    }
    for (sizes, counts) in sizes.iter_mut().zip(&[a, b, c, d]) {
        for (size, &count) in sizes.iter_mut().zip(counts.as_slice()) {
            *size += u16::from(count);
        }
    }
}
