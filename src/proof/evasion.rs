//! Whether two rows of a table can evade any few guesses, where every column only matches or differs.
//!
//! A guess has one value in each column. A row that has none of the values of some guesses gets the same feedback from
//! each of them: every column differs. So if two rows are left however n values are struck from each column, n guesses
//! cannot tell them apart, and one more cannot win both.
//!
//! The search goes through the values to keep in all columns but the last. The rows that have only kept values must
//! then be struck in the last column, all but one of them.

use smallvec::SmallVec;

use super::legal::ones;
use crate::game::{Game, Guess, Rules};

/// The most values of a column. Any more share their numbers with others, which only makes rows easier to strike.
const VALUES: usize = 64;

/// Some rows of a table, as the numbers of their values.
pub struct Evasion {
    rows: Vec<SmallVec<[u8; 8]>>,
    /// For each column but the last, and each of its values, the rows that have it.
    holders: Vec<Vec<Vec<usize>>>,
}

/// The values that some rows have in the last column, a bit for each.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u64,
    twice: u64,
}

impl Tally {
    fn and(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice | self.once & other.once }
    }

    /// The values that must be struck, to leave at most one of the rows.
    fn strikes(self) -> usize {
        self.once.count_ones() as usize - usize::from(self.once != self.twice)
    }
}

/// What has been decided about one column, other than the last.
#[derive(Clone)]
struct Column {
    kept: u64,
    /// The values that are neither kept nor struck.
    open: u64,
    /// For each value, its rows whose values in the other columns are kept.
    tallies: SmallVec<[Tally; 32]>,
}

#[derive(Clone)]
struct Choice {
    columns: Vec<Column>,
    /// The rows whose values are all kept.
    left: Tally,
}

impl Evasion {
    /// The rows of `set`. `None` unless `game` is a table whose columns only match or differ.
    pub fn of(game: &Game, set: &[Guess]) -> Option<Self> {
        let Rules::Table(table) = game.rules() else { return None };
        let columns = table.plain_columns()?;
        let (mut rows, mut holders) = (vec![SmallVec::new(); set.len()], Vec::new());
        for values in columns {
            let (mut numbers, mut holding) = (ahash::AHashMap::new(), Vec::new());
            for (at, answer) in set.iter().enumerate() {
                let next = numbers.len() % VALUES;
                let number = *numbers.entry(&values[answer.index()]).or_insert(next);
                holding.resize(holding.len().max(number + 1), Vec::new());
                holding[number].push(at);
                rows[at].push(number as u8);
            }
            holders.push(holding);
        }
        holders.pop().map(|_| Self { rows, holders })
    }

    /// Whether two rows are left, whichever `struck` values are struck from each column. `step` is called at each step,
    /// and may end the search.
    pub fn succeeds<E>(&self, struck: usize, step: &mut dyn FnMut() -> Result<(), E>) -> Result<bool, E> {
        let column = |holders: &Vec<Vec<usize>>| Column {
            kept: 0,
            open: u64::MAX >> (VALUES - holders.len()),
            tallies: SmallVec::from_elem(Tally::default(), holders.len()),
        };
        let mut choice =
            Choice { columns: self.holders.iter().map(column).collect(), left: Tally::default() };
        for row in &self.rows {
            if choice.columns.is_empty() {
                choice.left = choice.left.and(last_value(row));
            }
            choice.file(row);
        }
        Ok(choice.left.strikes() > struck || !self.can_strike(choice, struck, step)?)
    }

    /// Whether `choice` can be completed so that at most one row is left. So far it needs at most `struck` strikes.
    fn can_strike<E>(
        &self,
        mut choice: Choice,
        struck: usize,
        step: &mut dyn FnMut() -> Result<(), E>,
    ) -> Result<bool, E> {
        loop {
            step()?;
            // A value whose rows are too many already has to be struck, since keeping others only adds to them.
            let (left, mut next) = (choice.left, None);
            for (at, column) in choice.columns.iter_mut().enumerate() {
                let mut dearest = None;
                for value in ones(column.open) {
                    match left.and(column.tallies[value]).strikes() {
                        strikes if strikes > struck => column.open &= !(1 << value),
                        strikes => {
                            dearest = dearest.max(Some((strikes, self.holders[at][value].len(), value)))
                        }
                    }
                }
                // Striking fewer values than may be struck never helps, so the others are all that is kept.
                let (wanted, kept) =
                    (column.tallies.len().saturating_sub(struck), column.kept.count_ones() as usize);
                if kept + (column.open.count_ones() as usize) < wanted {
                    return Ok(false);
                }
                if let Some((.., value)) =
                    dearest.filter(|_| kept < wanted && next.is_none_or(|(fewest, _, _)| kept < fewest))
                {
                    next = Some((kept, at, value));
                }
            }
            let Some((_, column, value)) = next else { return Ok(true) };
            // Either that value is kept, or it is struck.
            choice.columns[column].open &= !(1 << value);
            if self.can_strike(self.keeping(&choice, column, value), struck, step)? {
                return Ok(true);
            }
        }
    }

    fn keeping(&self, choice: &Choice, column: usize, value: usize) -> Choice {
        let mut choice =
            Choice { left: choice.left.and(choice.columns[column].tallies[value]), ..choice.clone() };
        choice.columns[column].kept |= 1 << value;
        self.holders[column][value].iter().for_each(|&row| choice.file(&self.rows[row]));
        choice
    }
}

impl Choice {
    /// Adds `row` to the tally of its one value that is not kept, if it has just one.
    fn file(&mut self, row: &[u8]) {
        let mut unkept =
            self.columns.iter_mut().zip(row).filter(|(column, value)| column.kept >> **value & 1 == 0);
        if let (Some((column, &value)), None) = (unkept.next(), unkept.next()) {
            let tally = &mut column.tallies[usize::from(value)];
            *tally = tally.and(last_value(row));
        }
    }
}

fn last_value(row: &[u8]) -> Tally {
    Tally { once: 1 << row[row.len() - 1], twice: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::plain_table;

    /// The fewest rows that are left when so many values are `struck` from each column from `column` on.
    fn fewest_left(rows: Vec<&[u8]>, column: usize, struck: u32) -> usize {
        if rows.first().is_none_or(|row| row.len() == column) {
            return rows.len();
        }
        let left =
            |strikes: u32| rows.iter().copied().filter(|row| strikes >> row[column] & 1 == 0).collect();
        let choices = (0_u32..1 << 6).filter(|strikes| strikes.count_ones() == struck);
        choices.map(|strikes| fewest_left(left(strikes), column + 1, struck)).min().unwrap()
    }

    #[test]
    fn evasion_matches_trying_every_choice_of_values() {
        for seed in 0..600 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let (rows, columns, values) = (rng.usize(2..90), rng.usize(1..=4), rng.u8(2..=6));
            let game = plain_table(rng, rows, columns, values);
            let evasion = Evasion::of(&game, game.answers()).unwrap();
            for struck in 0..6 {
                let left = fewest_left(evasion.rows.iter().map(SmallVec::as_slice).collect(), 0, struck);
                assert_eq!(
                    evasion.succeeds::<()>(struck as usize, &mut || Ok(())),
                    Ok(left >= 2),
                    "seed {seed}"
                );
            }
        }
    }
}
