//! The cores learned so far, filed so that those inside a set are quick to find.
//!
//! A core is filed under its first answer. A file that grows long is divided by a second answer, and
//! so on, so a search opens only the files all of whose answers it has.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};

use super::Core;
use crate::kernel::{Kernel, prefetch};
use crate::matrix::{Answer, Bitset, Pool, SearchMatrix};
use crate::search::{Context, Node};
use crate::tuning;

/// Cores, those of widest reach first.
type FoundCores<'a, 'b> = &'a mut dyn Iterator<Item = &'b Arc<Core>>;

pub struct Cores {
    /// The filed cores, by their turns.
    index: RwLock<Vec<Level>>,
    /// Cores that are not in the index yet.
    waiting: Mutex<Vec<Filed>>,
    kernel: Kernel,
    answers: usize,
    longest_file: usize,
    memory: usize,
}

/// The cores of one number of turns.
#[derive(Default)]
struct Level {
    /// A file for each first answer.
    files: Vec<File>,
    bytes: usize,
}

#[derive(Default)]
struct File {
    cores: Vec<Filed>,
    /// For each of the `parts` of a divided file, the answer that all cores in that part have.
    keys: Vec<Answer>,
    parts: Vec<File>,
}

struct Filed {
    digest: u64,
    hints: u64,
    /// More of the core's answers, which settle most tests without a visit to the core.
    sample: [Answer; 9],
    /// Whether the sample and the first answer are all of a core that holds in every pool.
    settles: bool,
    reach: u32,
    core: Arc<Core>,
}

impl File {
    /// Files a core, and divides a file that has `longest` already. `path` is the answers that lead to this file.
    fn add(&mut self, filed: Filed, path: &mut Vec<Answer>, longest: usize) {
        if self.keys.is_empty() && self.cores.len() < longest {
            return self.cores.push(filed);
        }
        let earlier = if self.keys.is_empty() { std::mem::take(&mut self.cores) } else { Vec::new() };
        for filed in earlier.into_iter().chain([filed]) {
            let Some(at) = self.part_for(&filed.core.set, path) else {
                self.cores.push(filed);
                continue;
            };
            path.push(self.keys[at]);
            self.parts[at].add(filed, path, longest);
            path.pop();
        }
    }

    /// A part whose key is in `set`, made if need be. `None` if there is none and `path` has every answer of `set`.
    fn part_for(&mut self, set: &[Answer], path: &[Answer]) -> Option<usize> {
        self.keys.iter().position(|key| set.binary_search(key).is_ok()).or_else(|| {
            // Neighbours in the list are alike, so a key from far away says more.
            let unused = set.iter().filter(|answer| !path.contains(answer));
            self.keys
                .push(*unused.max_by_key(|answer| path.iter().map(|key| key.0.abs_diff(answer.0)).min())?);
            self.parts.push(Self::default());
            Some(self.keys.len() - 1)
        })
    }
}

impl Cores {
    pub fn new(Context { matrix, tuning, .. }: Context, memory: usize) -> Self {
        Self {
            index: RwLock::default(),
            waiting: Mutex::default(),
            kernel: matrix.kernel,
            answers: matrix.width(),
            longest_file: tuning.filed_cores,
            memory,
        }
    }

    pub fn bytes(&self) -> usize {
        self.index.read().iter().map(|level| level.bytes).sum()
    }

    pub fn add(&self, core: &Arc<Core>) {
        let set = &core.set;
        let together = core.together.as_ref().map_or(&[][..], Bitset::words);
        let filed = Filed {
            digest: digest(set),
            hints: core.pool.hints(),
            sample: std::array::from_fn(|at| set[(set.len() * (at + 1)).div_ceil(9) - 1]),
            settles: set.len() <= 9 && core.pool.is_free(),
            reach: self.kernel.overlap(together, together) as u32,
            core: core.clone(),
        };
        // A search of the index takes long, so rather than wait for it, a few cores queue up.
        let mut waiting = self.waiting.lock();
        waiting.push(filed);
        let is_urgent = waiting.len() >= 256;
        let index = if is_urgent { Some(self.index.write()) } else { self.index.try_write() };
        let Some(mut index) = index else { return };
        for filed in waiting.drain(..) {
            self.file(&mut index, filed);
        }
    }

    fn file(&self, levels: &mut Vec<Level>, filed: Filed) {
        let Core { ref set, ref together, ref pool, turns, .. } = *filed.core;
        let (first, turns) = (set[0], turns as usize);
        levels.resize_with(levels.len().max(turns + 1), Level::default);
        if turns <= 3 && levels[turns].bytes > tuning::SHALLOW_CORE_MEMORY {
            levels[turns] = Level::default();
        }
        if levels.iter().map(|level| level.bytes).sum::<usize>() > self.memory {
            levels.iter_mut().max_by_key(|level| level.bytes).map(std::mem::take);
        }
        // A narrowed pool is as large as `together`, and may be kept for this core alone.
        let bitsets = if matches!(pool, Pool::Narrowed(_)) { 2 } else { 1 };
        let Level { files, bytes } = &mut levels[turns];
        *bytes += 256 + size_of_val(set.as_slice());
        *bytes += together.as_ref().map_or(0, |lanes| bitsets * size_of_val(lanes.words()));
        files.resize_with(self.answers, File::default);
        files[first.index()].add(filed, &mut vec![first], self.longest_file);
    }

    /// A core that makes `node` unsolvable, of the widest reach.
    pub fn refuting(&self, matrix: &SearchMatrix, node: Node) -> Option<Arc<Core>> {
        let holds = |pool: &Pool| pool.covers(node.pool);
        self.inside(matrix, node, node.pool.hints(), holds, |cores| cores.next().cloned())
    }

    /// Calls `visit` with the cores that rule out guesses at `node`.
    pub fn below(&self, matrix: &SearchMatrix, node: Node, visit: impl FnOnce(FoundCores)) {
        let hints = if node.pool.is_free() { 0 } else { u64::MAX };
        let holds = |pool: &Pool| matrix.leads_into(node.pool, pool);
        self.inside(matrix, Node { turns: node.turns - 1, ..node }, hints, holds, visit);
    }

    /// Calls `visit` with the cores inside the set of `node` that have its turns, no other hints than
    /// `hints` and a pool that `holds`. Free pools always hold.
    fn inside<T>(
        &self,
        matrix: &SearchMatrix,
        node: Node,
        hints: u64,
        holds: impl Fn(&Pool) -> bool,
        visit: impl FnOnce(FoundCores) -> T,
    ) -> T {
        /// How many files ahead the cores are prefetched.
        const AHEAD: usize = 4;
        let members = matrix.bitset(node.set);
        let index = self.index.read();
        let Some(files) =
            index.get(node.turns as usize).map(|level| &level.files).filter(|files| !files.is_empty())
        else {
            return visit(&mut std::iter::empty());
        };
        let words = members.words();
        let has = |answer: &Answer| words[answer.index() / 64] >> (answer.0 % 64) & 1 == 1;
        let outside = !digest(node.set);
        let mut files: Vec<&File> = node.set.iter().map(|first| &files[first.index()]).collect();
        let (mut found, mut opened) = (Vec::new(), 0);
        while let Some(File { cores, keys, parts }) = files.get(opened).copied() {
            if let Some(later) = files.get(opened + AHEAD) {
                later.cores.iter().take(4).for_each(prefetch);
                later.keys.first().into_iter().for_each(prefetch);
            }
            opened += 1;
            let parts = keys.iter().zip(parts).filter(|(key, _)| has(key)).map(|(_, part)| part);
            files.extend(parts.inspect(|&part| prefetch(part)));
            for filed @ Filed { digest, sample, .. } in cores {
                // One branch, seldom taken, in place of several that are hard to predict. Three
                // answers from across the core dismiss most of what the digest lets through.
                let strays = (digest & outside) | (filed.hints & !hints);
                if (strays == 0) & has(&sample[8]) & has(&sample[5]) & has(&sample[3])
                    && sample.iter().fold(true, |all, answer| all & has(answer))
                {
                    found.push((Reverse(filed.reach), filed));
                }
            }
        }
        found.sort_by_key(|&(reach, _)| reach);
        // The cores themselves are far apart, and most callers stop after a few.
        let found = found.iter().enumerate().map(|(at, &(_, filed))| {
            found.get(at + 2 * AHEAD).inspect(|(_, later)| prefetch(later.core.as_ref()));
            if let Some((_, later)) = found.get(at + AHEAD) {
                prefetch(&later.core.set[0]);
                later.core.together.iter().for_each(|lanes| prefetch(&lanes.words()[0]));
            }
            filed
        });
        let applies = |&&Filed { settles, ref core, .. }: &&Filed| {
            settles || core.set.iter().all(has) && holds(&core.pool)
        };
        visit(&mut found.filter(applies).map(|filed| &filed.core))
    }
}

/// A bit for each answer, with many answers to a bit. A subset's digest is inside its superset's.
fn digest(set: &[Answer]) -> u64 {
    set.iter().fold(0, |digest, answer| digest | 1 << (answer.0.wrapping_mul(40_503) >> 10))
}
