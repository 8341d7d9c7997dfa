//! The feedback rules that any list of words or codes can be played under.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Letters, List, Pegs, Rules, Spelling, Symbol, pegs};
use crate::error::{Error, Result, Setting};

/// What a word or a code shows about the secret. Under every rule, only the secret itself wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// A green, yellow or grey tile for each letter, as in Wordle
    Tiles,
    /// How many letters are right and how many are misplaced, as in Mastermind
    Pegs,
    /// How many letters are in the right place
    Places,
    /// How many letters the two have in common, as in Jotto
    Letters,
    /// For each place, whether the secret's letter is the same, later or earlier, as in Wordle Peaks
    Peaks,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["tiles", "pegs", "places", "letters", "peaks"][*self as usize])
    }
}

/// A rule whose feedback is one count, which follows from the [`pegs`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Count {
    /// The feedback is the number of places that are wrong.
    Places,
    /// The feedback is one more than the letters that the secret lacks, so that an anagram is no win.
    Letters,
}

impl Count {
    /// The feedback of a guess that earns these `pegs`.
    #[inline(always)]
    pub fn of_pegs(self, pegs: u8) -> u8 {
        match self {
            Self::Places => pegs / 16,
            Self::Letters => u8::from(pegs != 0) + pegs % 16,
        }
    }

    pub fn score(self, guess: &[Symbol], secret: &[Symbol]) -> u8 {
        self.of_pegs(pegs::score(guess, secret) as u8)
    }

    /// The feedback that counts nothing in words of this `length`. Each letter that is counted takes one off it.
    pub fn nothing(self, length: usize) -> u64 {
        length as u64 + u64::from(self == Self::Letters)
    }

    /// What it counts.
    pub fn label(self) -> &'static str {
        match self {
            Self::Places => "right places",
            Self::Letters => "letters in common",
        }
    }
}

/// Words whose letters are compared by their order. A feedback has a digit for each place, as a row of [tiles](super::tiles) has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Peaks {
    pub spelling: Spelling,
    /// For each symbol, its place in the order of code points.
    ranks: Vec<Symbol>,
}

impl Peaks {
    fn new(spelling: Spelling) -> Self {
        let mut sorted: Vec<&String> = spelling.alphabet.iter().collect();
        sorted.sort_unstable();
        let rank = |letter| sorted.partition_point(|&other| other < letter) as Symbol;
        Self { ranks: spelling.alphabet.iter().map(rank).collect(), spelling }
    }

    pub fn rank(&self, letter: Symbol) -> Symbol {
        self.ranks[usize::from(letter)]
    }

    /// The digit of a place, from the ranks of its two letters: 0 if they are the same, 1 if the secret's is later, else 2.
    #[inline(always)]
    pub fn digit(guessed: Symbol, hidden: Symbol) -> u8 {
        u8::from(hidden != guessed) + u8::from(hidden < guessed)
    }

    pub fn score(&self, guess: &[Symbol], secret: &[Symbol]) -> u32 {
        let digit = |(&guessed, &hidden)| u32::from(Self::digit(self.rank(guessed), self.rank(hidden)));
        guess.iter().zip(secret).map(digit).rfold(0, |row, digit| 3 * row + digit)
    }
}

impl Rules {
    pub fn of(rule: Rule, spelling: Spelling) -> Self {
        match rule {
            Rule::Tiles => Self::Tiles(spelling),
            Rule::Pegs => Self::Pegs(Pegs::new(spelling)),
            Rule::Places => Self::Count(Count::Places, spelling),
            Rule::Letters => Self::Count(Count::Letters, spelling),
            Rule::Peaks => Self::Peaks(Peaks::new(spelling)),
        }
    }
}

impl Game {
    /// The rule of a game of words or codes.
    pub fn rule(&self) -> Option<Rule> {
        match self.rules() {
            Rules::Tiles(_) => Some(Rule::Tiles),
            Rules::Pegs(_) => Some(Rule::Pegs),
            Rules::Count(Count::Places, _) => Some(Rule::Places),
            Rules::Count(Count::Letters, _) => Some(Rule::Letters),
            Rules::Peaks(_) => Some(Rule::Peaks),
            Rules::Table(_) | Rules::Matrix(_) | Rules::Own(_) => None,
        }
    }

    /// The same words or codes under another rule.
    ///
    /// ```
    /// use deduce::{Game, Rule};
    ///
    /// let jotto = Game::from_words(["least", "slate"], ["salty"])?.with_rule(Rule::Letters)?;
    /// assert_eq!(jotto.score("salty", "least")?.feedback, "4");
    /// assert_eq!(jotto.score("slate", "least")?.feedback, "5");
    /// assert_eq!(jotto.score("least", "least")?.feedback, "WIN");
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game has neither words nor codes.
    pub fn with_rule(&self, rule: Rule) -> Result<Self> {
        if self.rule() == Some(rule) {
            return Ok(self.clone());
        }
        let refusal = || Error::input("only words and codes can have another rule").see(Setting::Rule);
        let rules = Rules::of(rule, self.spelling().ok_or_else(refusal)?.clone());
        let List { stamp, names, by_name, .. } = &*self.list;
        let list = Arc::new(List { stamp: *stamp, names: names.clone(), by_name: by_name.clone(), rules });
        let retitled = |game: &Self| Self {
            list: list.clone(),
            title: game.title().map(|title| format!("{title} under the rule {rule}").into()),
            ..game.clone()
        };
        Ok(Self { unexcluded: self.unexcluded.as_deref().map(retitled).map(Arc::new), ..retitled(self) })
    }

    /// The spelling of a game of words. Codes are spelled in raw code points, and have no tiles.
    pub(crate) fn words(&self) -> Option<&Spelling> {
        self.letters().or(self.spelling().filter(|spelling| spelling.script != Letters::Raw.into()))
    }
}
