//! Holds every kernel that this CPU has against the naive versions, across code widths, set sizes
//! and tail lengths.

use fastrand::Rng;

use super::*;

const ANSWERS: usize = 333;
const SET_SIZES: [usize; 12] = [2, 3, 5, 8, 13, 31, 63, 64, 65, 130, 256, ANSWERS];

/// A random matrix with a skewed choice of codes, so that repeats are common.
struct Case<C> {
    kernel: Kernel,
    rows: Vec<Vec<C>>,
    codes: usize,
    planes: Planes,
    lanes: Vec<u64>,
    set: Vec<Answer>,
}

impl<C: Code> Case<C> {
    fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|lane| self.lanes[lane / 64] >> (lane % 64) & 1 == 1)
    }

    fn classes(&self, lane: usize, set: &[Answer]) -> usize {
        naive::sizes(&self.rows[lane], self.codes, set).len()
    }
}

fn cases<C: Code + TryFrom<usize>>(codes: usize, check: impl Fn(&Case<C>)) {
    let mut rng = Rng::with_seed(codes as u64);
    for guesses in [1, 65, 700] {
        let mut row = |guess: usize| -> Vec<C> {
            let spread = rng.usize(1..codes);
            let code = |answer| if answer == guess { 0 } else { codes - rng.usize(1..=spread) };
            (0..ANSWERS).map(code).map(|code| C::try_from(code).ok().unwrap()).collect()
        };
        let rows: Vec<_> = (0..guesses).map(&mut row).collect();
        for kernel in Kernel::available() {
            let planes =
                Planes::new(kernel, &rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), codes, &|| false)
                    .unwrap();
            let mut case = Case { kernel, rows: rows.clone(), codes, planes, lanes: vec![], set: vec![] };
            for size in SET_SIZES {
                case.set = rng.choose_multiple((0..ANSWERS as u16).map(Answer), size);
                case.set.sort();
                case.lanes = vec![0; guesses.next_multiple_of(BLOCK) / 64];
                (0..guesses)
                    .for_each(|lane| case.lanes[lane / 64] |= u64::from(rng.u8(..4) > 0) << (lane % 64));
                check(&case);
            }
        }
    }
}

/// A test that runs `$check` on every case, at 4, 8, 12 and 16 planes.
macro_rules! on_every_case {
    ($name:ident, |$case:ident| $check:block) => {
        #[test]
        fn $name() {
            fn check<C: Code>($case: &Case<C>) $check
            [3, 14, 243, 256].into_iter().for_each(|codes| cases::<u8>(codes, check));
            [700, 5000].into_iter().for_each(|codes| cases::<u16>(codes, check));
        }
    };
}

on_every_case!(sweep_reports_exactly_the_lanes_that_reach_the_floor, |case| {
    if !case.planes.can_sweep(case.set.len()) {
        return;
    }
    let counts: Vec<_> = case.live().map(|lane| (lane, case.classes(lane, &case.set))).collect();
    let most = counts.iter().map(|&(_, classes)| classes).max().unwrap_or(0);
    for floor in [0, most / 2, most, most + 1] {
        let mut found = Vec::new();
        case.kernel.sweep(&case.planes, &case.set, &case.lanes, floor, &mut |lane, classes| {
            found.push((lane, classes));
            floor
        });
        found.sort();
        assert!(found.iter().eq(counts.iter().filter(|&&(_, classes)| classes >= floor)));
    }
    let mut best = None;
    case.kernel.sweep(&case.planes, &case.set, &case.lanes, 1, &mut |lane, classes| {
        best = Some((lane, classes));
        classes + 1
    });
    assert_eq!(best, counts.into_iter().find(|&(_, classes)| classes == most));
});

on_every_case!(a_sweep_of_rooms_counts_the_places_that_the_naive_classes_take, |case| {
    if case.codes > 256 {
        return;
    }
    let size = case.set.len();
    for (places, largest) in [(&[1][..], size), (&[1, 4, 13], size - 1), (&[1, 3, 7, 15, 300], size / 2)] {
        let taken = |lane: usize| {
            let sizes = naive::sizes(&case.rows[lane], case.codes, &case.set);
            let taken = sizes.iter().flat_map(|&size| places.iter().map(move |&room| size.min(room))).sum();
            sizes.iter().all(|&size| size <= largest).then_some((lane, taken))
        };
        let expected: Vec<(usize, usize)> = case.live().filter_map(taken).collect();
        for floor in [0, expected.first().map_or(1, |&(_, taken)| taken)] {
            let (rooms, mut found) = (Rooms { places, largest, codes: case.codes }, Vec::new());
            case.kernel.sweep_rooms(
                &case.planes,
                (&case.set, rooms),
                &case.lanes,
                floor,
                &mut |lane, taken| {
                    found.push((lane, taken));
                    floor
                },
            );
            found.sort();
            assert!(found.iter().eq(expected.iter().filter(|&&(_, taken)| taken >= floor)));
        }
    }
});

on_every_case!(keep_together_keeps_the_lanes_with_one_class, |case| {
    let mut lanes = case.lanes.clone();
    case.kernel.keep_together(&case.planes, &case.set, &mut lanes);
    let kept = (0..lanes.len() * 64).filter(|lane| lanes[lane / 64] >> (lane % 64) & 1 == 1);
    assert!(kept.eq(case.live().filter(|&lane| case.classes(lane, &case.set) == 1)));
});

on_every_case!(separate_finds_the_first_separator_or_a_subset_that_has_none, |case| {
    let separator = |set: &[Answer]| case.live().find(|&lane| case.classes(lane, set) == set.len());
    match case.kernel.separate(&case.planes, &case.set, &case.lanes) {
        Separation::By(lane) => assert_eq!(separator(&case.set), Some(lane)),
        Separation::Blocked(places) => {
            let subset: Vec<Answer> = places.into_iter().map(|at| case.set[at]).collect();
            assert!(subset.is_sorted() && subset.iter().all(|answer| case.set.contains(answer)));
            assert_eq!(separator(&subset), None);
        }
    }
});

on_every_case!(partition_and_filter_agree_with_the_naive_classes, |case| {
    for row in case.rows.iter().take(40) {
        let expected = naive::partition(row, &case.set);
        let (won, others): (Vec<_>, Vec<_>) = expected.iter().partition(|c| row[c[0].index()].index() == 0);
        let partition = case.kernel.partition(row, case.codes, &case.set);
        assert_eq!(partition.wins, !won.is_empty());
        let mut classes: Vec<_> = partition.classes().collect();
        classes.sort();
        assert_eq!(classes, others);
        assert_eq!(case.kernel.classes(row, case.codes, &case.set), expected.len());
        if case.codes <= 256 {
            let cells: Vec<u8> = case.set.iter().map(|answer| row[answer.index()].index() as u8).collect();
            assert_eq!(case.kernel.distinct(&cells, 256), expected.len());
        }
        let sorted = Partition::by_sorting(&case.set, |answer| row[answer.index()].into());
        assert!(sorted.wins == partition.wins && sorted.branches() == classes.len());
        assert!(sorted.classes().all(|class| classes.contains(&class)));

        let code = row[case.set[0].index()];
        let mut bits = [0_u64; ANSWERS.div_ceil(64)];
        case.set.iter().for_each(|answer| bits[answer.index() / 64] |= 1 << (answer.0 % 64));
        case.kernel.filter(row, code, &mut bits);
        let kept = (0..ANSWERS).filter(|at| bits[at / 64] >> (at % 64) & 1 == 1).map(|at| Answer(at as u16));
        assert!(kept.eq(naive::filter(row, code, &case.set)));
    }
});

#[test]
fn rows_sum_at_every_tail_length() {
    for kernel in Kernel::available() {
        for length in 0..300 {
            let terms: Vec<Vec<u8>> =
                (1..4).map(|step| (0..length).map(|at| (at * step % 80) as u8).collect()).collect();
            let mut row = vec![9; length];
            kernel.sum_rows(&terms.iter().map(Vec::as_slice).collect::<Vec<_>>(), |sum| sum, &mut row);
            assert!((0..length).all(|at| row[at] == terms.iter().map(|term| term[at]).sum::<u8>()));
        }
    }
}

#[test]
fn bitset_operations_agree_with_word_by_word_loops() {
    let mut rng = Rng::with_seed(0);
    for kernel in Kernel::available() {
        for blocks in (0..5).cycle().take(100) {
            let mut sparse =
                || (0..8 * blocks).map(|_| if rng.u8(..8) == 0 { rng.u64(..) } else { 0 }).collect();
            let (mut a, b): (Vec<u64>, Vec<u64>) = (sparse(), sparse());
            let shared: u32 = a.iter().zip(&b).map(|(a, b)| (a & b).count_ones()).sum();
            let rest: Vec<u64> = a.iter().zip(&b).map(|(a, b)| a & !b).collect();
            assert_eq!(kernel.overlap(&a, &b), shared as usize);
            assert_eq!((kernel.subtract(&mut a, &b), a), (shared > 0, rest));
        }
    }
}

#[test]
fn the_portable_kernel_is_always_last_and_avx2_also_runs_the_widest_vectors() {
    let names: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    println!("kernels under test: {names:?}");
    assert!(names.ends_with(&["portable"]) && names.contains(&"avx2") == names.contains(&"avx2-doubled"));
}

on_every_case!(histograms_weigh_the_naive_class_sizes, |case| {
    let weights: Vec<u64> = (0..=ANSWERS as u64).map(|size| size.pow(3)).collect();
    let mut histogram = case.kernel.histogram(case.codes);
    for row in case.rows.iter().take(40) {
        let sizes = naive::sizes(row, case.codes, &case.set);
        let expected = Tally {
            sum: sizes.iter().map(|&size| weights[size]).sum(),
            largest: sizes.into_iter().max().unwrap(),
        };
        let cells: Vec<C> = case.set.iter().map(|answer| row[answer.index()]).collect();
        assert_eq!(histogram.tally(&cells, &weights), expected);
        assert_eq!(case.kernel.count(&cells, cells[0]), naive::filter(row, cells[0], &case.set).len());
    }
});

on_every_case!(a_batch_finds_the_most_classes_of_each_set, |case| {
    let rows: Vec<_> =
        case.rows.iter().take(30).zip(0..).map(|(row, own)| (row.as_slice(), Some(Answer(own)))).collect();
    let sets: Vec<&[Answer]> = (0..7 * case.set.len()).map(|at| &case.set[at % case.set.len()..]).collect();
    let known = |at: usize| Most { classes: at % 3 * 4, row: None };
    let mut found: Vec<Most> = (0..sets.len()).map(known).collect();
    let split =
        &|at: usize| std::borrow::Cow::Owned(case.kernel.partition(rows[at].0, case.codes, &case.set));
    case.kernel.most_classes(
        Rows { rows: &rows, codes: case.codes, win: 2, split },
        &sets,
        &mut found,
        &|| false,
    );
    for (at, (set, found)) in sets.iter().zip(found).enumerate().step_by(37) {
        let merit = |lane: usize| case.classes(lane, set) + usize::from(set.contains(&Answer(lane as u16)));
        let better = |most: Most, row| {
            if merit(row) > most.classes { Most { classes: merit(row), row: Some(row) } } else { most }
        };
        assert_eq!(found, (0..rows.len()).fold(known(at), better));
    }
});

on_every_case!(tolls_let_through_exactly_the_lanes_within_the_limit, |case| {
    let set = &case.set[..case.set.len().min(40)];
    let column = |answer: &Answer| {
        let mut column: Vec<C> = case.rows.iter().map(|row| row[answer.index()]).collect();
        column.resize(case.lanes.len() * 64, C::of(0));
        column
    };
    let columns: Vec<Vec<C>> = set.iter().map(column).collect();
    let addends: Vec<Addends<C>> = columns.iter().map(|column| [&column[..]].into_iter().collect()).collect();
    let toll =
        |later: usize, earlier: usize| if later == earlier { 1 } else { (7 * later + 3 * earlier) % 60 };
    let pairs = (0..set.len()).flat_map(|later| (0..=later).map(move |earlier| toll(later, earlier) as u8));
    let amounts = &pairs.collect::<Vec<u8>>();
    for levy in [Levy::EachPair, Levy::EachAnswer, Levy::DearestAnswer] {
        let debt = |lane: usize| {
            let owed = |later: usize| {
                let met = (0..=later).filter(|&earlier| columns[earlier][lane] == columns[later][lane]);
                let tolls = met.map(|earlier| toll(later, earlier));
                if levy == Levy::EachAnswer { tolls.max().unwrap() } else { tolls.sum() }
            };
            let each = (0..set.len()).map(owed);
            if levy == Levy::DearestAnswer { each.max().unwrap_or(0) } else { each.sum() }
        };
        for most in [50, 254] {
            let mut found = Vec::new();
            case.kernel.tolls(&addends, &case.lanes, (Tolls { amounts, levy }, most), &mut |lane, codes| {
                assert!(codes.iter().zip(&columns).all(|(code, column)| *code == column[lane]));
                found.push(lane);
                Some(most)
            });
            assert!(found.into_iter().eq(case.live().filter(|&lane| debt(lane) <= most.into())));
        }
    }
});

on_every_case!(ranks_are_reported_for_exactly_the_lanes_within_the_limits, |case| {
    let set = &case.set[..case.set.len().min(40)];
    let column = |answer: &Answer| {
        let mut column: Vec<C> = case.rows.iter().map(|row| row[answer.index()]).collect();
        column.resize(case.lanes.len() * 64, C::of(0));
        column
    };
    let (columns, offset): (Vec<_>, _) =
        (set.iter().map(column).collect(), vec![C::of(200); case.lanes.len() * 64]);
    let addends: Vec<Addends<C>> =
        columns.iter().map(|column| [&column[..], &offset].into_iter().collect()).collect();
    let ranks_in = |lane: usize| -> Vec<u8> {
        let rank = |at: usize| {
            columns[..at].iter().filter(|earlier| earlier[lane] == columns[at][lane]).count() as u8
        };
        (0..set.len()).map(rank).collect()
    };
    let open = Crowding { repeats: usize::MAX, pairs: usize::MAX, rank: usize::MAX };
    for most in
        [open, Crowding { repeats: set.len() / 3, ..open }, Crowding { pairs: set.len(), rank: 2, ..open }]
    {
        let is_within = |(_, ranks): &(usize, Vec<u8>)| {
            let ranks = ranks.iter().map(|&rank| usize::from(rank));
            ranks.clone().filter(|&rank| rank > 0).count() <= most.repeats
                && ranks.clone().sum::<usize>() <= most.pairs
                && ranks.max() <= Some(most.rank)
        };
        let mut found = Vec::new();
        case.kernel.ranks(&addends, &case.lanes, most, &mut |lane, ranks| {
            found.push((lane, ranks.to_vec()));
            Some(most)
        });
        assert!(found.into_iter().eq(case.live().map(|lane| (lane, ranks_in(lane))).filter(is_within)));
    }
});

#[test]
fn levels_count_the_sets_that_each_answer_is_in() {
    const SETS: usize = 9;
    const LENGTH: usize = 6;
    let mut rng = Rng::with_seed(0);
    for answers in [1, 64, 255, 256, 257, 513, 1100] {
        let members: Vec<Vec<bool>> =
            (0..SETS).map(|_| (0..answers).map(|_| rng.u8(..3) == 0).collect()).collect();
        let mut unusual = Unusual::new(SETS, answers);
        for (set, members) in members.iter().enumerate() {
            (0..answers)
                .for_each(|at| unusual.words_mut(set)[at / 64] |= u64::from(members[at]) << (at % 64));
        }
        let parts: Vec<u32> = (0..50 * LENGTH).map(|_| rng.u32(..SETS as u32 + 2)).collect();
        let level = |lane: usize, at: usize| {
            let sets = parts[lane * LENGTH..][..LENGTH].iter().filter_map(|&part| members.get(part as usize));
            sets.filter(|members| members[at]).count().min(LEVELS - 1)
        };
        let levels =
            |lane| std::array::from_fn(|wanted| (0..answers).filter(|&at| level(lane, at) == wanted).count());
        let spellings = Spellings { parts: &parts, length: LENGTH, classes: &[[u16::MAX; LEVELS - 1]; 50] };
        let lanes: Vec<u32> = (0..50).collect();
        for kernel in Kernel::available() {
            let (screen, mut found) = (Screen { usual: answers / 6, repeats: answers / 5 }, Vec::new());
            kernel.levels(&unusual, spellings, &lanes, screen, &mut |lane, levels| {
                found.extend((levels[0] <= screen.usual).then_some((lane, levels)));
                screen
            });
            let expected = (0..50)
                .map(|lane| (lane, levels(lane)))
                .filter(|(_, levels): &(_, [_; LEVELS])| levels[0] <= screen.usual);
            assert!(found.into_iter().eq(expected));
        }
    }
}

on_every_case!(a_weighted_sweep_misses_no_lane_and_passes_few_others, |case| {
    if !case.planes.can_sweep(case.set.len()) {
        return;
    }
    let mut rng = Rng::with_seed(case.set.len() as u64);
    let (heaviest, is_exact) = rng.choice([(3, true), (1000, false), (1 << 40, false)]).unwrap();
    let mut weights: Vec<u64> = case.set.iter().map(|_| rng.u64(1..=heaviest)).collect();
    weights.sort_unstable_by(|a, b| b.cmp(a));
    let repeats = |lane: usize| -> u64 {
        let mut seen = std::collections::BTreeSet::new();
        let is_repeat = |(answer, _): &(&Answer, _)| !seen.insert(case.rows[lane][answer.index()].index());
        case.set.iter().zip(&weights).filter(is_repeat).map(|(_, weight)| weight).sum()
    };
    let all: Vec<(usize, u64)> = case.live().map(|lane| (lane, repeats(lane))).collect();
    let most = all.iter().map(|&(_, repeats)| repeats).sum::<u64>() / all.len().max(1) as u64;
    let mut found = Vec::new();
    case.kernel.sweep_weighted(&case.planes, (&case.set, &weights), &case.lanes, most, &mut |lane| {
        found.push(lane);
        Some(most)
    });
    for (lane, repeats) in all {
        let slack = if is_exact { 0 } else { heaviest * (1 + case.set.len() as u64 / 8) };
        assert!(if found.contains(&lane) { repeats <= most + slack } else { repeats > most });
    }
});
