//! Guess-the-thing games, in which each column of a table gives a mark.
//!
//! A feedback is one more than a number in base five with a digit for each mark. Zero is the win,
//! which is more than matching in every column: two rows can do that and still be different.

use ahash::AHashMap;
use bigdecimal::BigDecimal;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::names::LooseNames;
use super::{Feedback, Guess, Mark};
use crate::error::{Error, Result, Setting};

/// The most marks whose digits fit a feedback.
const MAX_MARKS: usize = 27;

/// How two cells are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compare {
    Equal,
    Order,
    Year,
    Set,
    Slots,
    Close,
    /// A site marks the column, but its values are not known. It differs in every row that does not win.
    Ignore,
}

impl Compare {
    pub const ALL: [Self; 7] =
        [Self::Equal, Self::Order, Self::Year, Self::Set, Self::Slots, Self::Close, Self::Ignore];

    pub fn name(self) -> &'static str {
        ["equal", "order", "year", "set", "slots", "close", "ignore"][self as usize]
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Order | Self::Year | Self::Close)
    }

    /// Whether the rule can give `mark`. An empty cell is neither higher nor lower, only different.
    pub fn gives(self, mark: Mark) -> bool {
        match mark {
            Mark::Same | Mark::Different => true,
            Mark::Partly => matches!(self, Self::Set | Self::Slots | Self::Close | Self::Ignore),
            Mark::Higher | Mark::Lower => matches!(self, Self::Order | Self::Year),
        }
    }

    /// The letter of each of `marks` that the rule can give.
    pub fn letters(self, marks: [Mark; 5]) -> impl Iterator<Item = char> {
        marks.into_iter().filter(move |&mark| self.gives(mark)).map(Mark::letter)
    }
}

/// One column, or the several that are slots, with its rule and its values.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attribute {
    pub columns: Vec<String>,
    pub rule: Compare,
    /// For each guess: its text, its number if it has one, its members, or a text for each slot.
    pub values: Vec<Vec<String>>,
    /// The categories that its numbers stand for, from one up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scale: Vec<String>,
    /// For closeness: a distance, or with `%` a share of the secret's number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
}

/// A guess's values as numbers that compare as they do.
type Ranks = SmallVec<[u32; 4]>;

/// The rules of a table game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub list: Vec<Attribute>,
    /// The ranks of the values, by attribute and then by guess.
    ranks: Vec<Vec<Ranks>>,
    pub names: LooseNames,
}

impl Attributes {
    pub fn new(names: &[String], list: Vec<Attribute>) -> Result<Self> {
        let marks: usize = list.iter().map(|attribute| attribute.columns.len()).sum();
        if marks > MAX_MARKS {
            return Err(Error::too_large(format!("{marks} columns pass the limit of {MAX_MARKS}"))
                .see(Setting::Compare));
        }
        let ranks = list.iter().map(|attribute| attribute.ranks(names.len())).collect::<Result<_>>()?;
        Ok(Self { list, ranks, names: LooseNames::new(names) })
    }

    /// For each mark, the name of its column and the attribute which that belongs to.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.list.iter().flat_map(|owner| owner.columns.iter().map(move |name| (name.as_str(), owner)))
    }

    /// The values of each column, by guess, if every column only matches or differs.
    pub fn plain_columns(&self) -> Option<impl Iterator<Item = &[Vec<String>]>> {
        let are_plain = self.list.iter().all(|attribute| attribute.rule == Compare::Equal);
        are_plain.then(|| self.list.iter().map(|attribute| attribute.values.as_slice()))
    }

    pub fn score(&self, guess: Guess, secret: Guess) -> Feedback {
        if guess == secret {
            return Feedback::WIN;
        }
        encode(self.list.iter().zip(&self.ranks).flat_map(|(attribute, ranks)| {
            let (guessed, hidden) = (&ranks[guess.index()], &ranks[secret.index()]);
            (0..attribute.columns.len()).map(|slot| mark(attribute.rule, slot, guessed, hidden))
        }))
    }

    /// The groups of `guesses` that match in every column, in their order.
    pub fn twins(&self, guesses: impl Iterator<Item = Guess>) -> Vec<Vec<Guess>> {
        let mut groups = AHashMap::<Vec<&Ranks>, Vec<Guess>>::new();
        for guess in guesses {
            let values = self.ranks.iter().map(|ranks| &ranks[guess.index()]).collect();
            groups.entry(values).or_default().push(guess);
        }
        let mut twins: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        twins.sort_unstable();
        twins
    }

    /// The marks of a feedback. A win has [`Mark::Same`] in every column.
    pub fn marks(&self, feedback: Feedback) -> Vec<Mark> {
        let digits = std::iter::successors(Some(feedback.0.saturating_sub(1)), |rest| Some(rest / 5));
        self.columns().zip(digits).map(|(_, rest)| Mark::ALL[(rest % 5) as usize]).collect()
    }
}

fn mark(rule: Compare, slot: usize, guessed: &[u32], hidden: &[u32]) -> Mark {
    match rule {
        Compare::Ignore => Mark::Different,
        _ if guessed == hidden => Mark::Same,
        Compare::Order | Compare::Year if let ([ours, ..], [theirs, ..]) = (guessed, hidden) => {
            if theirs > ours { Mark::Higher } else { Mark::Lower }
        }
        Compare::Close if matches!((guessed, hidden), (&[ours, ..], &[_, from, to]) if (from..to).contains(&ours)) => {
            Mark::Partly
        }
        Compare::Set if guessed.iter().any(|member| hidden.contains(member)) => Mark::Partly,
        Compare::Slots if guessed[slot] == hidden[slot] => Mark::Same,
        Compare::Slots if hidden.contains(&guessed[slot]) => Mark::Partly,
        _ => Mark::Different,
    }
}

/// The feedback of a guess that gets `marks` and does not win.
pub fn encode(marks: impl IntoIterator<Item = Mark>) -> Feedback {
    Feedback(marks.into_iter().fold((1, 1), |(sum, weight), mark| (sum + weight * mark as u64, weight * 5)).0)
}

impl Attribute {
    /// `type1+type2=slots`, as a recipe takes it.
    pub fn text(&self) -> String {
        let mut parts = vec![self.rule.name().to_owned()];
        parts.extend(self.within.clone());
        parts.extend((!self.scale.is_empty()).then(|| self.scale.join("<")));
        format!("{}={}", self.columns.join("+"), parts.join(":"))
    }

    /// Whether its values are numbers that only match or differ. A site may show an arrow where they differ.
    pub fn has_plain_numbers(&self) -> bool {
        self.rule == Compare::Equal && self.values.iter().flatten().all(|value| decimal(value).is_some())
    }

    fn ranks(&self, guesses: usize) -> Result<Vec<Ranks>> {
        let fits = |values: &Vec<String>| match self.rule {
            Compare::Equal | Compare::Slots => values.len() == self.columns.len(),
            Compare::Order | Compare::Year | Compare::Close => {
                values.len() <= 1 && values.iter().all(|text| decimal(text).is_some())
            }
            Compare::Set => true,
            Compare::Ignore => values.is_empty(),
        };
        let mut texts = self.columns.iter().chain(self.values.iter().flatten()).chain(&self.scale);
        if self.columns.is_empty()
            || (self.columns.len() > 1) != (self.rule == Compare::Slots)
            || self.reach().is_some() != (self.rule == Compare::Close)
            || self.values.len() != guesses
            || !self.values.iter().all(fits)
            || texts.any(|text| text.contains(char::is_control))
        {
            return Err(Error::input(format!("the values of `{}` do not fit its rule", self.text())));
        }
        Ok(if self.rule.is_numeric() { self.ranks_of_numbers() } else { self.ranks_of_texts() })
    }

    /// How far from a secret's number another is still close to it.
    fn reach(&self) -> Option<impl Fn(&BigDecimal) -> BigDecimal + use<>> {
        let within = self.within.as_deref()?;
        let (distance, is_share) = (decimal(within.trim_end_matches('%'))?, within.ends_with('%'));
        Some(move |secret: &BigDecimal| {
            if is_share { secret.abs() * &distance * BigDecimal::new(1.into(), 2) } else { distance.clone() }
        })
    }

    /// The rank of each guess's number. For closeness, the range of the ranks that are close to it follows.
    fn ranks_of_numbers(&self) -> Vec<Ranks> {
        let numbers: Vec<Option<BigDecimal>> =
            self.values.iter().map(|values| decimal(values.first()?)).collect();
        let (mut sorted, reach) = (numbers.iter().flatten().collect::<Vec<_>>(), self.reach());
        sorted.sort();
        let below = |number: &BigDecimal| sorted.partition_point(|&other| other < number) as u32;
        let ranks = |number: &BigDecimal| match reach.as_ref().map(|reach| reach(number)) {
            None => smallvec![below(number)],
            Some(reach) => smallvec![
                below(number),
                below(&(number - &reach)),
                sorted.partition_point(|&other| *other <= number + &reach) as u32
            ],
        };
        numbers.iter().map(|number| number.as_ref().map(ranks).unwrap_or_default()).collect()
    }

    fn ranks_of_texts(&self) -> Vec<Ranks> {
        let mut sorted: Vec<&String> = self.values.iter().flatten().collect();
        sorted.sort_unstable();
        let ranks = |values: &Vec<String>| {
            let mut ranks: Ranks =
                values.iter().map(|value| sorted.partition_point(|&other| other < value) as u32).collect();
            if self.rule == Compare::Set {
                ranks.sort_unstable();
                ranks.dedup();
            }
            ranks
        };
        self.values.iter().map(ranks).collect()
    }
}

/// The exact value of `text`, if that is a number of a size that a float could have.
pub fn decimal(text: &str) -> Option<BigDecimal> {
    const MOST_DIGITS: usize = 1100;
    text.parse::<f64>().ok().filter(|number| number.is_finite() && text.len() <= MOST_DIGITS)?;
    text.parse()
        .ok()
        .filter(|number: &BigDecimal| number.fractional_digit_count().unsigned_abs() <= MOST_DIGITS as u64)
}
