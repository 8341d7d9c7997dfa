//! Guess-the-thing games, in which each column of a table gives a mark.
//!
//! A feedback is one more than a number in base five with a digit for each mark. Zero is the win,
//! which is more than matching in every column: two rows can do that and still be different.

use std::cmp::Ordering;

use ahash::AHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::spelling::without_accents;
use super::{Feedback, Guess, Mark};
use crate::error::{Error, Result, Setting};

/// The most marks whose digits fit a feedback.
const MAX_MARKS: usize = 27;

/// How two cells are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rule {
    Equal,
    Order,
    Year,
    Set,
    Slots,
}

impl Rule {
    pub const ALL: [Self; 5] = [Self::Equal, Self::Order, Self::Year, Self::Set, Self::Slots];

    pub fn name(self) -> &'static str {
        ["equal", "order", "year", "set", "slots"][self as usize]
    }

    /// Can the rule give `mark`? An empty cell is neither higher nor lower, only different.
    pub fn gives(self, mark: Mark) -> bool {
        match mark {
            Mark::Same | Mark::Different => true,
            Mark::Partly => matches!(self, Self::Set | Self::Slots),
            Mark::Higher | Mark::Lower => matches!(self, Self::Order | Self::Year),
        }
    }
}

/// One column, or the several that are slots, with its rule and its values.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attribute {
    pub columns: Vec<String>,
    pub rule: Rule,
    /// For each guess: its text, its number if it has one, its members, or a text for each slot.
    pub values: Vec<Vec<String>>,
}

/// A guess's values as numbers that compare as they do.
type Ranks = SmallVec<[u32; 4]>;

/// The rules of a table game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub list: Vec<Attribute>,
    /// By attribute, then by guess.
    ranks: Vec<Vec<Ranks>>,
    /// Each name's [`loose`] form, unless another name has the same.
    loose_names: AHashMap<String, Option<Guess>>,
}

impl Attributes {
    pub fn new(names: &[String], list: Vec<Attribute>) -> Result<Self> {
        let marks: usize = list.iter().map(|attribute| attribute.columns.len()).sum();
        if marks > MAX_MARKS {
            return Err(Error::too_large(format!("{marks} columns pass the limit of {MAX_MARKS}"))
                .see(Setting::Compare));
        }
        let ranks = list.iter().map(|attribute| attribute.ranks(names.len())).collect::<Result<_>>()?;
        let mut loose_names = AHashMap::new();
        for (name, guess) in names.iter().zip(0..) {
            loose_names
                .entry(loose(name))
                .and_modify(|known| *known = None)
                .or_insert(Some(Guess::at(guess)));
        }
        Ok(Self { list, ranks, loose_names })
    }

    /// The guess that `typed` names, in any case and with or without accents and punctuation.
    pub fn find(&self, typed: &str) -> Option<Guess> {
        *self.loose_names.get(&loose(typed)).filter(|_| !loose(typed).is_empty())?
    }

    /// The name and the rule behind each mark.
    pub fn columns(&self) -> impl Iterator<Item = (&str, Rule)> {
        self.list
            .iter()
            .flat_map(|attribute| attribute.columns.iter().map(|name| (name.as_str(), attribute.rule)))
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

    /// The marks of a feedback. Those of the win are all the same.
    pub fn marks(&self, feedback: Feedback) -> Vec<Mark> {
        let digits = std::iter::successors(Some(feedback.0.saturating_sub(1)), |rest| Some(rest / 5));
        self.columns().zip(digits).map(|(_, rest)| Mark::ALL[(rest % 5) as usize]).collect()
    }
}

fn mark(rule: Rule, slot: usize, guessed: &[u32], hidden: &[u32]) -> Mark {
    match rule {
        _ if guessed == hidden => Mark::Same,
        Rule::Order | Rule::Year => {
            match guessed.first().zip(hidden.first()).map(|(ours, theirs)| theirs.cmp(ours)) {
                Some(Ordering::Greater) => Mark::Higher,
                Some(_) => Mark::Lower,
                None => Mark::Different,
            }
        }
        Rule::Set if guessed.iter().any(|member| hidden.contains(member)) => Mark::Partly,
        Rule::Slots if guessed[slot] == hidden[slot] => Mark::Same,
        Rule::Slots if hidden.contains(&guessed[slot]) => Mark::Partly,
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
        format!("{}={}", self.columns.join("+"), self.rule.name())
    }

    fn ranks(&self, guesses: usize) -> Result<Vec<Ranks>> {
        let is_ordered = matches!(self.rule, Rule::Order | Rule::Year);
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let fits = |values: &Vec<String>| match self.rule {
            Rule::Equal | Rule::Slots => values.len() == self.columns.len(),
            Rule::Order | Rule::Year => values.len() <= 1 && values.iter().all(|text| number(text).is_some()),
            Rule::Set => true,
        };
        let mut texts = self.columns.iter().chain(self.values.iter().flatten());
        if self.columns.is_empty()
            || (self.columns.len() > 1) != (self.rule == Rule::Slots)
            || self.values.len() != guesses
            || !self.values.iter().all(fits)
            || texts.any(|text| text.contains(char::is_control))
        {
            return Err(Error::input(format!("the values of `{}` do not fit its rule", self.text())));
        }

        let compare = |a: &&String, b: &&String| match is_ordered {
            true => number(a).partial_cmp(&number(b)).unwrap_or(Ordering::Equal),
            false => a.cmp(b),
        };
        let mut distinct: Vec<&String> = self.values.iter().flatten().collect();
        distinct.sort_by(compare);
        let ranks = |values: &Vec<String>| {
            let rank = |value| distinct.partition_point(|other| compare(other, &value).is_lt()) as u32;
            let mut ranks: Ranks = values.iter().map(rank).collect();
            if self.rule == Rule::Set {
                ranks.sort_unstable();
                ranks.dedup();
            }
            ranks
        };
        Ok(self.values.iter().map(ranks).collect())
    }
}

/// A name with nothing left but its plain letters and digits.
pub fn loose(name: &str) -> String {
    let name =
        without_accents(&name.nfkc().collect::<String>()).to_lowercase().replace('♀', "f").replace('♂', "m");
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}
