//! The built-in strategies by name: `NAME[:OPTION=VALUE,...]`.

use std::str::FromStr;
use std::sync::Arc;

use super::candidates::Simple;
use super::exact::Optimal;
use super::partition::ByScore;
use super::stored::Stored;
use super::{Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle, suggestion};
use crate::score::{Formula, Score};

/// A strategy as the catalogue lists it.
pub struct Kind {
    pub name: &'static str,
    pub summary: &'static str,
    /// Its options besides `open`, `endgame` and `minimize`, which every strategy takes.
    pub options: &'static [&'static str],
}

const SCORED: &[&str] = &["lookahead", "width", "budget"];
const COMMON: [&str; 3] = ["open", "endgame", "minimize"];
const OBJECTIVES: [(&str, Objective); 3] =
    [("average", Objective::Average), ("worst", Objective::Worst), ("losses", Objective::Losses)];

pub const KINDS: [Kind; 12] = [
    Kind { name: "minimax", summary: "the smallest largest class", options: SCORED },
    Kind { name: "expected-size", summary: "the fewest candidates left on average", options: SCORED },
    Kind { name: "most-parts", summary: "the most classes", options: SCORED },
    Kind { name: "entropy", summary: "the most information", options: SCORED },
    Kind {
        name: "blend",
        summary: "a mix of largest class, expected size and a chance to win",
        options: &["worst", "mean", "probe", "lookahead", "width", "budget"],
    },
    Kind { name: "first", summary: "the first candidate", options: &[] },
    Kind { name: "random", summary: "any candidate", options: &[] },
    Kind { name: "letter-frequency", summary: "the candidate with the commonest letters", options: &[] },
    Kind { name: "letter-match", summary: "the candidate that matches the others best", options: &[] },
    Kind {
        name: "positional",
        summary: "the candidate with the commonest letter in each place",
        options: &["top", "probe"],
    },
    Kind { name: "tree", summary: "follows a stored tree", options: &["file"] },
    Kind { name: "optimal", summary: "the exact search", options: &[] },
];

/// A strategy that is ready for one game, with what is known about how it chooses.
pub struct Policy {
    pub spec: String,
    /// What a checkpoint knows it by. Unlike `spec`, it changes with the file of a stored tree.
    pub identity: String,
    base: Arc<dyn Strategy + Send>,
    opening: Vec<Guess>,
    /// What the exact search minimises in the endgame.
    objective: Objective,
    /// The number of candidates at which the exact search takes over.
    endgame_size: usize,
    /// Whether it uses chance, where that is known. A user's strategy may have a source of its own.
    pub is_random: Option<bool>,
    /// Whether its choice can depend on how a position was reached.
    pub has_memory: bool,
    /// The one-step score that it goes by.
    pub score: Option<Formula>,
    /// Whether that score alone decides every guess between the opening and the endgame.
    pub is_one_step: bool,
    /// Whether the exact search decides every guess after the opening.
    pub is_exact: bool,
    /// Whether it reads so few cells that it needs no stored matrix.
    pub is_light: bool,
}

impl Policy {
    pub fn own(name: &str, base: Arc<dyn Strategy + Send>, puzzle: &Puzzle) -> Result<Self> {
        let opening = base.opening().to_vec();
        opening.iter().try_for_each(|&guess| puzzle.game.check_own(guess))?;
        Ok(Self {
            spec: name.to_owned(),
            identity: format!("own {name}"),
            base,
            opening,
            objective: Objective::Average,
            endgame_size: 0,
            is_random: None,
            has_memory: true,
            score: None,
            is_one_step: false,
            is_exact: false,
            is_light: false,
        })
    }

    /// `objective` is what the exact search minimises unless the options say otherwise.
    pub fn named(spec: &str, puzzle: &Puzzle, objective: Objective) -> Result<Self> {
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let names = KINDS.each_ref().map(|kind| kind.name);
        let kind = KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let (all, hint) = (names.join(", "), suggestion(name, names));
            Error::input(format!("there is no strategy `{name}` (the strategies are {all}){hint}"))
        })?;
        Options::parse(options, kind.options)
            .and_then(|options| Self::build(spec, name, Formula::named(name), &options, puzzle, objective))
            .map_err(|error| error.at(name))
    }

    /// The policy that plays by a user's `score`. `spec` is the score's name and then any options.
    pub fn by_score(
        score: Arc<dyn Score>,
        spec: &str,
        puzzle: &Puzzle,
        objective: Objective,
    ) -> Result<Self> {
        let options = spec.strip_prefix(score.name()).and_then(|rest| rest.strip_prefix(':')).unwrap_or("");
        let policy = Options::parse(options, SCORED)
            .and_then(|options| {
                Self::build(spec, "", Some(Formula::Own(score.clone())), &options, puzzle, objective)
            })
            .map_err(|error| error.at(score.name()))?;
        Ok(Self { identity: format!("score {spec}"), ..policy })
    }

    /// What its exact search minimises, and the number of candidates at which that takes over.
    pub fn endgame(&self) -> (Objective, usize) {
        (self.objective, self.endgame_size)
    }

    /// Whether its score alone decides every guess after the opening.
    pub fn is_plain(&self) -> bool {
        self.is_one_step && self.endgame_size == 0
    }

    fn build(
        spec: &str,
        name: &str,
        score: Option<Formula>,
        options: &Options,
        puzzle: &Puzzle,
        objective: Objective,
    ) -> Result<Self> {
        let game = &puzzle.game;
        let no_letters = |what: &str| {
            Error::input(format!("{what} goes by letters and their tiles, which this game does not have"))
        };
        let objective = options.choice("minimize", &OBJECTIVES)?.unwrap_or(objective);
        let top = options.count("top")?.unwrap_or(1);
        let probe =
            name == "positional" && options.choice("probe", &[("on", true), ("off", false)])? == Some(true);
        let score = score.map(|score| options.weighted(score)).transpose()?;
        let mut identity = spec.to_owned();
        let base: Arc<dyn Strategy + Send> = match (name, &score) {
            (_, Some(score)) => {
                let mut player =
                    ByScore::new(score.clone(), game.guesses().len().min(crate::game::MAX_ANSWERS));
                player.lookahead = options
                    .number("lookahead", "a whole number")?
                    .unwrap_or(options.get("width").is_some().into());
                player.width = options.count("width")?.unwrap_or(player.width);
                player.budget = options.count("budget")?;
                if player.budget.is_some() && game.letters().is_none() {
                    return Err(no_letters("`budget`"));
                }
                Arc::new(player)
            }
            ("first", _) => Arc::new(Simple::First),
            ("random", _) => Arc::new(Simple::Random),
            ("optimal", _) => Arc::new(Optimal(objective)),
            ("tree", _) => {
                let file = options
                    .get("file")
                    .ok_or_else(|| Error::input("name the tree, as in tree:file=tree.json"))?;
                let stored = Stored::read(file, puzzle)?;
                identity += &format!(" {:016x}", stored.checksum);
                Arc::new(stored)
            }
            _ if game.letters().is_none() => return Err(no_letters("it")),
            ("letter-frequency", _) => {
                Arc::new(Simple::letter_frequency(game).ok_or_else(|| no_letters("it"))?)
            }
            ("letter-match", _) => Arc::new(Simple::LetterMatch),
            _ => Arc::new(Simple::Positional { top, probe }),
        };
        let is_random = name == "random" || top > 1;
        Ok(Self {
            spec: spec.to_owned(),
            identity,
            base,
            opening: options
                .get("open")
                .map_or(Ok(Vec::new()), |names| game.guesses_joined_by(names, '+'))?,
            objective,
            endgame_size: options.number("endgame", "a whole number")?.unwrap_or(0),
            is_random: Some(is_random),
            has_memory: is_random || probe || name == "tree",
            score,
            is_one_step: SCORED.iter().all(|option| options.get(option).is_none()),
            is_exact: name == "optimal",
            is_light: name != "optimal" && options.get("endgame").is_none(),
        })
    }
}

impl Strategy for Policy {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let is_endgame = position.set.len() <= self.endgame_size;
        if is_endgame { Optimal(self.objective).choose(position) } else { self.base.choose(position) }
    }

    fn opening(&self) -> &[Guess] {
        &self.opening
    }
}

/// The file that the strategy `spec` reads, if it reads one.
pub fn file_of(spec: &str) -> Option<&str> {
    Options::parse(spec.strip_prefix("tree:")?, &["file"]).ok()?.get("file")
}

struct Options<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Options<'a> {
    fn parse(text: &'a str, own: &[&str]) -> Result<Self> {
        let valid: Vec<&str> = own.iter().copied().chain(COMMON).collect();
        let mut options = Self(Vec::new());
        for option in text.split(',').filter(|option| !option.is_empty()) {
            let (key, value) = option.split_once('=').unwrap_or((option, ""));
            if !valid.contains(&key) {
                let all = valid.join(", ");
                return Err(Error::input(format!("there is no option `{key}` (the options are {all})")));
            }
            if value.is_empty() || options.get(key).is_some() {
                return Err(Error::input(format!("`{key}` needs exactly one value, as in {key}=VALUE")));
            }
            options.0.push((key, value));
        }
        Ok(options)
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    fn read<T>(&self, key: &str, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        let read = |value| {
            read(value).ok_or_else(|| Error::input(format!("`{key}` must be {wanted}, not `{value}`")))
        };
        self.get(key).map(read).transpose()
    }

    fn number<T: FromStr>(&self, key: &str, wanted: &str) -> Result<Option<T>> {
        self.read(key, wanted, |value| value.parse().ok())
    }

    fn count(&self, key: &str) -> Result<Option<usize>> {
        Ok(self.number(key, "a whole number from 1 up")?.map(std::num::NonZeroUsize::get))
    }

    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let wanted = choices.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(" or ");
        self.read(key, &wanted, |value| {
            choices.iter().find(|(name, _)| *name == value).map(|&(_, choice)| choice)
        })
    }

    /// `score` with the weights that the options give it.
    fn weighted(&self, score: Formula) -> Result<Formula> {
        let Formula::Blend { worst, mean, probe } = score else { return Ok(score) };
        let weight = |key, usual| -> Result<f64> {
            let read = |value: &str| value.parse().ok().filter(|weight| (0.0..=1e4).contains(weight));
            Ok(self.read(key, "a number from 0 to 10000", read)?.unwrap_or(usual))
        };
        Ok(Formula::Blend {
            worst: weight("worst", worst)?,
            mean: weight("mean", mean)?,
            probe: weight("probe", probe)?,
        })
    }
}
