//! A sheet as names and weights: which column is which, what its numbers mean, and whole numbers from their decimals.

use std::cmp::{Ordering, Reverse};

use ahash::AHashMap;

use super::cells::{Style, is_number};
use super::header::titles_weights;
use super::reader::Skipped;
use super::sheet::{Sheet, Wanted, by_sample};
use super::{Reader, Source};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess, MAX_WEIGHT, loose};
use crate::units::counted;

/// Fewer weights than this can well be the numbers from one up.
const FEWEST_RANKS: usize = 10;

impl Reader {
    /// `game` with the weights of `source`. `names` and `weights` choose among its columns.
    pub fn weights(
        &mut self,
        game: &Game,
        source: &Source,
        names: Option<&str>,
        weights: Option<&str>,
    ) -> Result<Game> {
        let wanted =
            Wanted { column: weights, is_name: Some(&|cell| game.find(cell).is_some()), ..Wanted::default() };
        let (file, sheet) = (&source.name, self.sheet_of(source, wanted)?);
        let read =
            Columns::of(sheet, game, names, weights).and_then(|columns| self.values(file, game, &columns));
        let (known, least) = read.map_err(|error| error.at(file))?;

        let named: ahash::AHashSet<Guess> = known.iter().map(|&(guess, _)| guess).collect();
        let lacking = game.answers().iter().filter(|answer| !named.contains(answer)).count();
        if lacking > 0 {
            let answers = counted(lacking as u64, "answer", "answers");
            self.note(file, format!("it lacks {answers}, which got its least weight, {least}"));
        }
        if named.len() < known.len() {
            let repeats = counted((known.len() - named.len()) as u64, "repeat", "repeats");
            self.note(file, format!("added up {repeats}"));
        }
        let of_answers = known.iter().filter(|&&(guess, _)| game.is_answer(guess));
        let values = of_answers.map(|&(_, value)| value).chain(std::iter::repeat_n(least, lacking));
        let scale = Scale::of(values)
            .ok_or_else(|| Error::input(format!("{file}: every answer has the weight zero")))?;
        if scale.power != 0 || !scale.is_exact {
            let rounded = if scale.is_exact { "" } else { ", and rounded" };
            self.note(file, format!("the weights were multiplied by 10^{}{rounded}", scale.power));
        }
        let mut whole = AHashMap::<Guess, u64>::new();
        for (guess, value) in known {
            let sum = whole.entry(guess).or_default();
            *sum = sum.saturating_add(scale.apply(value));
        }
        let least = scale.apply(least);
        game.with_weights(|guess| whole.get(&guess).copied().unwrap_or(least))
    }

    /// The weight of each row that names a guess, and the least of any row.
    fn values(&mut self, file: &str, game: &Game, columns: &Columns) -> Result<(Vec<(Guess, f64)>, f64)> {
        let (&Columns { ref sheet, names, weights, .. }, (style, doubt)) = (columns, columns.style());
        let (mut known, mut least, mut earlier) = (Vec::new(), f64::INFINITY, None::<&str>);
        let (mut unknown, mut unweighed, mut first_fault) = (Skipped::default(), Skipped::default(), None);
        // A number such as 1,250 falls apart where commas also part the cells.
        let is_ragged = sheet.header.get(weights + 1).is_some_and(|title| is_number(title))
            && sheet.cells(weights + 1).any(str::is_empty);
        for line in &sheet.rows {
            let [name, cell, next] = [names, weights, weights + 1].map(|column| sheet.cell(line, column));
            let (guess, value) = (
                game.find(name),
                style.weight(cell).map(|value| if columns.is_logarithm { 10_f64.powf(value) } else { value }),
            );
            let value = value.filter(|value| (0.0..f64::INFINITY).contains(value));
            let fault = |fault: String| {
                Error::input(format!(
                    "{} {}: `{name}` {fault}",
                    if sheet.is_code { "entry" } else { "line" },
                    line.number
                ))
            };
            least = least.min(value.unwrap_or(least));
            // Beside `50%`, `0.5` can mean a half or a two-hundredth.
            if (guess.is_some() || value == Some(least))
                && value > Some(0.0)
                && let other = *earlier.get_or_insert(cell)
                && other.contains('%') != cell.contains('%')
            {
                return Err(fault(format!(
                    "has the weight `{cell}`, and an earlier one has `{other}`; write all with % or none"
                )));
            }
            match (guess, value) {
                (None, _) => unknown.add(name),
                _ if is_ragged && is_number(next) && is_number(cell) => {
                    return Err(fault(format!(
                        "has `{next}` after its weight; leave out the separators in numbers"
                    )));
                }
                (Some(guess), Some(value)) => known.push((guess, value)),
                (Some(_), None) => {
                    first_fault.get_or_insert_with(|| fault(what_is_wrong(cell)));
                    unweighed.add(format!("{name} {cell}").trim());
                }
            }
        }
        if known.len() <= unweighed.count {
            return Err(first_fault.unwrap_or_else(no_guess));
        }
        if let Some((cell, value)) = doubt {
            self.note(file, format!("read `{cell}` as {value}, and its like in the same way"));
        }
        if columns.is_logarithm {
            self.note(file, format!("read the column `{}` as decimal logarithms", sheet.header[weights]));
        }
        self.skipped(file, &unknown, "not in the game", None);
        self.skipped(file, &unweighed, "no weight from zero up", None);
        Ok((known, least))
    }
}

fn what_is_wrong(cell: &str) -> String {
    match cell {
        "" => "has no weight".into(),
        _ if is_number(cell) => {
            format!("has a negative weight, `{cell}`; if those are logarithms, title their column `log10`")
        }
        _ => format!("has the weight `{cell}`, which is not a number"),
    }
}

fn no_guess() -> Error {
    Error::input("it names no guess of this game")
}

/// A sheet, and its columns of names and of weights.
struct Columns {
    sheet: Sheet,
    names: usize,
    weights: usize,
    /// Whether the weights are given by their decimal logarithms.
    is_logarithm: bool,
}

impl Columns {
    fn of(mut sheet: Sheet, game: &Game, names: Option<&str>, title: Option<&str>) -> Result<Self> {
        let chosen = names.map(|names| sheet.qualify_names(names)).transpose()?;
        let likeliest = |step: usize| {
            let found = |column: usize| {
                sheet.cells(column).step_by(step).filter(|cell| game.find(cell).is_some()).count()
            };
            let best = (0..sheet.header.len()).map(|column| (found(column), Reverse(column))).max();
            best.filter(|&(found, _)| found > 0).map(|(_, Reverse(column))| column)
        };
        let names = chosen.or_else(|| by_sample(sheet.rows.len(), likeliest)).ok_or_else(no_guess)?;
        let in_column = |error: Error| error.see(Setting::WeightColumn);
        let weights = title
            .map_or_else(|| weight_column(&sheet, names), |title| sheet.column(title))
            .map_err(in_column)?;

        let (own, words) = (&sheet.header[weights], loose(&sheet.header[weights]));
        let is_logarithm = ["zipf", "lg10", "log10"].iter().any(|word| words.contains(word));
        if titles_ranks(own) || title.is_none() && !titles_weights(own) && has_ranks(&sheet, weights) {
            return Err(in_column(Error::input(format!(
                "the column `{own}` ranks or numbers the names, which does not say how likely they are; give counts, or title it `weight` if it has those"
            ))));
        }
        if !is_logarithm
            && own
                .to_lowercase()
                .split(|c: char| !c.is_alphabetic())
                .any(|word| ["ln", "log", "logprob", "logp", "logfreq", "logit"].contains(&word))
        {
            return Err(in_column(Error::input(format!(
                "the column `{own}` seems to hold logarithms; give counts, or title it `log10` if that is their base"
            ))));
        }
        Ok(Self { sheet, names, weights, is_logarithm })
    }

    /// The decimal sign that fits the most weights; and in a tie, a cell that the two signs read differently.
    fn style(&self) -> (Style, Option<(&str, f64)>) {
        let mut cells = self.sheet.cells(self.weights).filter(|cell| cell.contains(['.', ','])).take(20_000);
        let fits = |style: Style| cells.clone().filter_map(|cell| style.weight(cell)).count();
        let (usual, other) = if self.sheet.has_decimal_commas {
            (Style::Comma, Style::Point)
        } else {
            (Style::Point, Style::Comma)
        };
        let doubt =
            |cell| Some((cell, usual.weight(cell).filter(|&value| other.weight(cell) != Some(value))?));
        match fits(usual).cmp(&fits(other)) {
            Ordering::Less => (other, None),
            Ordering::Greater => (usual, None),
            Ordering::Equal => (usual, cells.find_map(doubt)),
        }
    }
}

fn titles_ranks(title: &str) -> bool {
    let title = loose(title);
    title.ends_with("rank") || ["id", "index", "position", "rang"].contains(&title.as_str())
}

/// Whether `column` has the numbers from zero or one up in any order, or whole numbers that only rise, as what is left of those does.
fn has_ranks(sheet: &Sheet, column: usize) -> bool {
    let numbers = sheet.cells(column).map(|cell| cell.parse().ok()).collect::<Option<Vec<usize>>>();
    let Some(mut numbers) = numbers.filter(|numbers| numbers.len() >= FEWEST_RANKS) else { return false };
    let only_rise = numbers[0] < numbers.len()
        && numbers.is_sorted_by(|a, b| a < b)
        && numbers[numbers.len() - 1] < 100 * numbers.len();
    only_rise
        || numbers.iter().all(|&number| number <= numbers.len()) && {
            numbers.sort_unstable();
            numbers.is_sorted_by(|a, b| a + 1 == *b)
        }
}

fn weight_column(sheet: &Sheet, names: usize) -> Result<usize> {
    let others = (0..sheet.header.len())
        .filter(|&column| column != names && sheet.cells(column).any(|cell| !cell.is_empty()));
    let likely = Sheet::likeliest(
        others.collect(),
        &[
            &|&column| titles_weights(&sheet.header[column]),
            &|&column| 2 * sheet.cells(column).filter(|cell| !cell.is_empty()).count() >= sheet.rows.len(),
            &|&column| sheet.has_mostly(column, is_number),
            &|&column| {
                !sheet.counts_rows(column)
                    && !titles_ranks(&sheet.header[column])
                    && !has_ranks(sheet, column)
            },
        ],
    );
    match likely[..] {
        [] => Err(Error::input("it has names, but no weights beside them")),
        [column] => Ok(column),
        _ => Err(sheet.ambiguity(&likely, "weights")),
    }
}

/// The power of ten that makes whole numbers of some weights.
struct Scale {
    power: i32,
    /// Whether no weight is rounded. Some are where their sum would otherwise pass the limit.
    is_exact: bool,
}

impl Scale {
    /// The scale for `values`, or `None` if they are all zero.
    fn of(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let decimals =
            |value: f64| value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let largest = Some(values.clone().fold(0.0, f64::max)).filter(|&largest| largest > 0.0)?;
        let exact = Self { power: values.clone().map(decimals).max()?, is_exact: true };
        if values.clone().map(|value| exact.apply(value)).fold(0, u64::saturating_add) <= MAX_WEIGHT {
            return Some(exact);
        }
        // The margin is for the roundings.
        let sum: f64 = values.map(|value| value / largest).sum();
        let power = ((0.99 * MAX_WEIGHT as f64 / sum).log10() - largest.log10()).floor() as i32;
        Some(Self { power, is_exact: false })
    }

    /// `value` as a whole weight, above zero if it was. Moving the point in the text is exact, unlike a product.
    fn apply(&self, value: f64) -> u64 {
        if self.power == 0 && value.fract() == 0.0 {
            return value as u64;
        }
        let scaled: f64 =
            format!("{value}e{}", self.power).parse().expect("a finite number prints as plain digits");
        (scaled.round() as u64).max((value > 0.0).into())
    }
}
