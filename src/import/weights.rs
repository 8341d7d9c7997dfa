//! People's lists of names and weights: which column is which, and whole numbers from their decimals.

use std::cmp::{Ordering, Reverse};

use ahash::AHashMap;

use super::cells::Style;
use super::code::Literals;
use super::entries::bare;
use super::lines::{check_size, is_title, uncommented};
use super::sheet::{self, Line, Sheet};
use super::{Reader, Source};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess, MAX_WEIGHT, loose};
use crate::units::counted;

/// What people call a column of weights.
const TITLES: [&str; 10] = [
    "weight",
    "weights",
    "count",
    "counts",
    "frequency",
    "freq",
    "probability",
    "prob",
    "prior",
    "occurrences",
];

/// About how many lines decide how a long file is read.
const SAMPLE_LINES: usize = 20_000;

/// Looks up a cell among the guesses.
type Find<'a> = &'a dyn Fn(&str) -> Option<Guess>;

impl Reader {
    /// `game` with the weights of `source`. `names` and `weights` choose among its columns.
    pub fn weights(
        &mut self,
        game: &Game,
        source: &Source,
        names: Option<&str>,
        weights: Option<&str>,
    ) -> Result<Game> {
        let (file, text) = (&source.name, self.text(source)?);
        let find = &|cell: &str| game.find(cell);
        let list = WeightList::read(&text, find, names, weights).map_err(|error| error.at(file))?;
        self.skipped(file, &list.sheet.skipped, "a title, header or total", None);
        let (style, doubt) = list.style();
        let (known, least) = list.values(style).map_err(|error| error.at(file))?;
        if let Some((cell, value)) = doubt {
            self.note(file, format!("read `{cell}` as {value}, and its like in the same way"));
        }
        let rows = list.sheet.cells(list.names).zip(&list.guesses);
        let unknown: Vec<&str> = rows.filter_map(|(name, guess)| guess.is_none().then_some(name)).collect();
        self.skipped(file, &unknown, "not in the game", None);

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
}

/// A sheet, and its columns of names and of weights.
struct WeightList {
    sheet: Sheet,
    names: usize,
    weights: usize,
    /// The guess that each row names.
    guesses: Vec<Option<Guess>>,
    /// What messages call one of its rows.
    row_noun: &'static str,
}

impl WeightList {
    fn read(text: &str, find: Find, names: Option<&str>, weights: Option<&str>) -> Result<Self> {
        check_size(text)?;
        let (plain, literals) = (&uncommented(text), Literals::of(text)?);
        let is_json = plain.trim_start().starts_with(['[', '{']) || literals.table().is_some();
        let mut sheet = if is_json { Sheet::parse(text)? } else { from_lines(plain, find)? };
        let chosen = match names {
            Some(titles) if titles.contains('+') => Some(sheet.qualify_names(titles)?),
            Some(title) => Some(sheet.column(title)?),
            None => None,
        };
        let likeliest = |step: usize| {
            let found =
                |column: usize| sheet.cells(column).step_by(step).filter(|cell| find(cell).is_some()).count();
            let best = (0..sheet.header.len()).map(|column| (found(column), Reverse(column))).max();
            best.filter(|&(found, _)| found > 0).map(|(_, Reverse(column))| column)
        };
        let names = chosen.or_else(|| by_sample(sheet.rows.len(), likeliest)).ok_or_else(no_guess)?;
        let weights = weights.map_or_else(|| weight_column(&sheet, names), |title| sheet.column(title));
        let weights = weights.map_err(|error| error.see(Setting::WeightColumn))?;
        let guesses = sheet.cells(names).map(find).collect();
        Ok(Self { sheet, names, weights, guesses, row_noun: if is_json { "entry" } else { "line" } })
    }

    /// The decimal sign that fits the most weights; and in a tie, a cell that the two signs read differently.
    fn style(&self) -> (Style, Option<(&str, f64)>) {
        let step = self.guesses.len() / SAMPLE_LINES + 1;
        let deciding = (0..self.guesses.len()).filter(|&row| row % step == 0 || self.guesses[row].is_some());
        let mut cells = deciding.map(|row| self.sheet.rows[row].cells[self.weights].as_str());
        let fits = |style| cells.clone().filter_map(|cell| number(style, cell)).count();
        let (usual, other) = if self.sheet.has_decimal_commas {
            (Style::Comma, Style::Point)
        } else {
            (Style::Point, Style::Comma)
        };
        let doubt =
            |cell| Some((cell, number(usual, cell).filter(|&value| number(other, cell) != Some(value))?));
        match fits(usual).cmp(&fits(other)) {
            Ordering::Less => (other, None),
            Ordering::Greater => (usual, None),
            Ordering::Equal => (usual, cells.find_map(doubt)),
        }
    }

    /// The weight of each row that names a guess, and the least of any row.
    fn values(&self, style: Style) -> Result<(Vec<(Guess, f64)>, f64)> {
        // A number such as 1,250 falls apart where commas also part the cells.
        let is_ragged =
            self.sheet.rows.iter().any(|line| line.cells.get(self.weights + 1).is_some_and(String::is_empty));
        let is_split = |cells: &[String]| {
            is_ragged
                && self.sheet.header[self.weights + 1] == (self.weights + 2).to_string()
                && is_number(&cells[self.weights + 1])
        };
        let (mut known, mut least) = (Vec::new(), f64::INFINITY);
        let mut earlier: Option<&String> = None;
        for (Line { number: line, cells }, &guess) in self.sheet.rows.iter().zip(&self.guesses) {
            let (name, cell) = (&cells[self.names], &cells[self.weights]);
            let value = number(style, cell);
            least = value.filter(|&value| value >= 0.0).map_or(least, |value| least.min(value));
            // Beside `50%`, `0.5` can mean a half or a two-hundredth.
            let other = ((guess.is_some() || value == Some(least)) && value > Some(0.0))
                .then(|| *earlier.get_or_insert(cell));
            let fault = match (guess, value) {
                _ if let Some(other) = other.filter(|other| other.contains('%') != cell.contains('%')) => {
                    format!(
                        "has the weight `{cell}`, and an earlier one has `{other}`; write all with % or none"
                    )
                }
                (None, _) => continue,
                _ if is_split(cells) => format!(
                    "has `{}` after its weight; leave out the separators in numbers",
                    cells[self.weights + 1]
                ),
                (Some(guess), Some(value @ 0.0..)) => {
                    known.push((guess, value));
                    continue;
                }
                (_, Some(_)) => format!("has a negative weight, `{cell}`"),
                _ if cell.is_empty() => "has no weight".into(),
                _ => format!("has the weight `{cell}`, which is not a number"),
            };
            return Err(Error::input(format!("{} {line}: `{name}` {fault}", self.row_noun)));
        }
        if known.is_empty() { Err(no_guess()) } else { Ok((known, least)) }
    }
}

/// What `decide` makes of a sample of a file's `lines`, or else of them all. It gets the step between sampled lines.
fn by_sample<T>(lines: usize, decide: impl Fn(usize) -> Option<T>) -> Option<T> {
    decide(lines / SAMPLE_LINES + 1).or_else(|| (lines >= SAMPLE_LINES).then(|| decide(1)).flatten())
}

fn no_guess() -> Error {
    Error::input("it names no guess of this game")
}

fn no_weights() -> Error {
    Error::input("it has names, but no weights beside them")
}

fn number(style: Style, cell: &str) -> Option<f64> {
    style.read(cell).filter(|(_, unit)| ["", "%"].contains(&unit.as_str())).map(|(value, _)| value)
}

fn is_number(cell: &str) -> bool {
    number(Style::Point, cell).or(number(Style::Comma, cell)).is_some()
}

/// The cells of each line, where `way` is a delimiter, or `$` for the last space, or `:` for the last colon or equals sign.
fn split(text: &str, way: u8) -> Vec<Line> {
    fn halves<'a>(line: &'a str, marks: &[char]) -> Vec<&'a str> {
        line.rsplit_once(marks).map_or(vec![line], |(name, weight)| vec![name, weight])
    }
    let mut lines = match way {
        b' ' => sheet::split_with(text, |line| line.split_whitespace().collect()),
        // Names can hold spaces.
        b'$' => sheet::split_with(text, |line| halves(line, &[' '])),
        b':' => sheet::split_with(text, |line| halves(line, &[':', '='])),
        delimiter => sheet::split(text, delimiter).unwrap_or_default(),
    };
    for cell in lines.iter_mut().flat_map(|line| &mut line.cells).filter(|cell| bare(cell).len() < cell.len())
    {
        *cell = bare(cell).to_owned();
    }
    lines
}

/// Splits `text` in the way that leaves the most lines with a guess and another cell.
fn from_lines(text: &str, find: Find) -> Result<Sheet> {
    let best_way = |step: usize| {
        let sample = &text.lines().step_by(step).collect::<Vec<_>>().join("\n");
        let fits = |line: &&Line| line.filled().count() > 1 && line.filled().any(|cell| find(cell).is_some());
        let ways =
            b":$ ,|;\t".iter().filter(|&&way| matches!(way, b'$' | b':') || sample.contains(char::from(way)));
        // The last of equally good ways wins.
        let best = ways
            .map(|&way| (split(sample, way).iter().filter(fits).count(), way))
            .max_by_key(|&(fitting, _)| fitting);
        best.filter(|&(fitting, _)| fitting > 0).map(|(_, way)| way)
    };
    let Some(way) = by_sample(text.lines().count(), best_way) else {
        let has_guess = text.split_whitespace().any(|word| find(word).is_some());
        return Err(if has_guess { no_weights() } else { no_guess() });
    };
    let mut rows = split(text, way);

    let is_heading = |line: &&Line| {
        let is_label = |cell: &String| is_title(cell) || TITLES.contains(&loose(cell).as_str());
        !line.filled().any(|cell| is_number(cell))
            && (line.filled().any(is_label) || line.filled().all(|cell| find(cell).is_none()))
    };
    let headings: Vec<Line> = rows.drain(..rows.iter().take_while(is_heading).count()).collect();
    let header = headings.last().map(|line| line.cells.clone()).unwrap_or_default();
    let mut sheet = Sheet { header, rows, has_decimal_commas: way == b';', ..Sheet::default() };
    sheet.pad()?;
    sheet.drop_totals();
    Ok(sheet)
}

fn weight_column(sheet: &Sheet, names: usize) -> Result<usize> {
    let others = (0..sheet.header.len()).filter(|&column| column != names).collect();
    let is_rank = |column: usize| ["rank", "id"].contains(&loose(&sheet.header[column]).as_str());
    let tests: [&dyn Fn(&usize) -> bool; 4] = [
        &|&column| sheet.cells(column).any(|cell| !cell.is_empty()),
        &|&column| TITLES.contains(&loose(&sheet.header[column]).as_str()),
        &|&column| 2 * sheet.cells(column).filter(|cell| is_number(cell)).count() >= sheet.rows.len(),
        &|&column| !sheet.counts_rows(column) && !is_rank(column),
    ];
    let likely = Sheet::likeliest(others, tests);
    match likely[..] {
        [] => Err(no_weights()),
        [column] if is_rank(column) => Err(Error::input(format!(
            "the column `{}` numbers the names, and does not say how likely they are",
            sheet.header[column]
        ))),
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
        let scaled: f64 =
            format!("{value}e{}", self.power).parse().expect("a finite number prints as plain digits");
        (scaled.round() as u64).max((value > 0.0).into())
    }
}
