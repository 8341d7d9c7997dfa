//! The games that come with the crate. `data/README.md` credits the lists.

use super::generated;
use super::lists::{List, list};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess, Letters, Pegs, Puzzle, Rule, Rules, suggestion, title_of_part};
use crate::import::Reader;

/// The game that `build.rs` precomputes.
pub const DEFAULT_GAME: &str = "wordle";

/// Each built-in game or family of games, and what it is.
pub const GAMES: [(&str, &str); 15] = [
    ("wordle", "Wordle with the answers known since 2023: 3,158 answers, 14,855 guesses"),
    ("wordle-2022", "Wordle as of August 2022: 2,309 answers, 14,855 guesses"),
    ("wordle-2021", "the original Wordle: 2,315 answers, 12,972 guesses"),
    ("dordle", "wordle-2021 on 2 boards, in 7 guesses"),
    ("quordle", "wordle-2021 on 4 boards, in 9 guesses"),
    ("octordle", "wordle-2021 on 8 boards, in 13 guesses; its score is the sum of the turns that solve them"),
    ("english:N", "English words of 4 to 11 letters"),
    ("german:N", "German words of 4 to 6 letters, with ä, ö, ü and ß"),
    ("pokedle", "1,025 Pokémon, by generation, types, evolution and colour"),
    (
        "pokedle-classic",
        "the same with the seven marks of the site, of which colours and habitats are ignored",
    ),
    ("mastermind:PEGSxCOLOURS", "black and white pegs; 4x6 unless given"),
    ("bulls-cows:PEGSxCOLOURS", "the same with no colour twice; four digits of ten unless given"),
    ("nerdle:N", "equations of 5 to 8 characters; 8 unless given"),
    ("nerdle-wide:N", "the same answers, and guesses with zeros and signs as in the real game"),
    ("primel", "the 8,363 primes of five digits, scored as in Wordle"),
];

/// The built-in game that this `name` puts on several boards, and their number.
pub fn on_boards(name: &str) -> Option<(&'static str, usize)> {
    let known = [("dordle", 2), ("quordle", 4), ("octordle", 8)];
    let (_, boards) = known.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))?;
    Some(("wordle-2021", boards))
}

/// What people call Wordle on other numbers of boards.
const ON_OTHER_BOARDS: [(&str, usize); 3] = [("tridle", 3), ("sedecordle", 16), ("duotrigordle", 32)];

pub static POKEDLE: List = list!("pokedle/species.csv");
const POKEDLE_COLUMNS: &str =
    "generation=order,type1+type2=slots,evolution_stage=equal,fully_evolved=equal,colour=equal";
const CLASSIC_COLUMNS: &str = "type1+type2=slots,evolution_stage=equal,fully_evolved=equal,colours=ignore,habitats=ignore,generation=order";

/// A game made of two lists, each a word a line in list order.
struct Listed {
    name: &'static str,
    length: usize,
    answers: List,
    /// `None` if the answers are the only guesses.
    guesses: Option<List>,
}

macro_rules! listed {
    (english $($english:literal)*; german $($german:literal)*) => {[
        listed!(DEFAULT_GAME, 5, list!(always "wordle/answers.txt"), Some(list!(always "wordle/guesses.txt"))),
        listed!("wordle-2022", 5, list!("wordle/answers-2022.txt"), Some(list!(always "wordle/guesses.txt"))),
        listed!("wordle-2021", 5, list!("wordle/answers-2021.txt"), Some(list!("wordle/guesses-2021.txt"))),
        $(listed!(
            concat!("english:", $english),
            $english,
            list!("english/answers-", $english, ".txt"),
            Some(list!("english/guesses-", $english, ".txt"))
        ),)*
        $(listed!(concat!("german:", $german), $german, list!("german/words-", $german, ".txt"), None),)*
    ]};
    ($name:expr, $length:expr, $answers:expr, $guesses:expr) => {
        Listed { name: $name, length: $length, answers: $answers, guesses: $guesses }
    };
}

static LISTED: [Listed; 14] = listed!(english 4 5 6 7 8 9 10 11; german 4 5 6);

impl Listed {
    fn guesses(&self) -> &List {
        self.guesses.as_ref().unwrap_or(&self.answers)
    }

    fn game(&self) -> Result<Game> {
        let words =
            |list: &List| list.text().map(|text| text.split_ascii_whitespace().map(String::from).collect());
        Ok(Game::spelled(words(&self.answers)?, words(self.guesses())?, Letters::Graphemes)?
            .titled(self.name))
    }

    fn has_guesses_of(&self, game: &Game) -> bool {
        game.letters().is_some_and(|spelling| {
            spelling.length == self.length && spelling.script == Letters::Graphemes.into()
        }) && spells(self.guesses(), game)
    }

    /// How many more answers it has than `game`, if it has every answer of `game`.
    fn more_answers_than(&self, game: &Game) -> Option<usize> {
        let all = self.answers.text().ok()?.split_ascii_whitespace();
        let mut rest = all.clone();
        let has_each = game.answers().iter().all(|&answer| rest.any(|listed| listed == game.name(answer)));
        has_each.then(|| all.count() - game.answers().len())
    }
}

/// Whether the lines of `list` are the names of the guesses of `game`.
fn spells(list: &List, game: &Game) -> bool {
    let Ok(list) = list.text() else { return false };
    let rest = game.guesses().try_fold(list, |rest, guess| {
        rest.strip_prefix(game.name(guess))?.trim_start_matches('\r').strip_prefix('\n')
    });
    rest == Some("")
}

impl Game {
    /// A game that comes with the crate, such as `wordle`, `english:7`, `pokedle` or
    /// `mastermind:4x6`. The [`Catalogue`](crate::results::Catalogue) lists them all.
    ///
    /// # Errors
    /// There is no game of that name, or it is too large. One of several boards needs a [`Recipe`](crate::Recipe).
    pub fn built_in(name: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let (family, size) =
            name.split_once(':').map_or((name.as_str(), None), |(family, size)| (family, Some(size)));
        let wrong_size =
            |sizes: &str| Error::input(format!("there is no game `{name}`; {family} takes {sizes}"));
        let listed = |name: &str| LISTED.iter().find(|listed| listed.name == name).map(Listed::game);
        match (family, size) {
            ("english" | "german", _) => {
                let lengths =
                    if family == "german" { "a length from 4 to 6" } else { "a length from 4 to 11" };
                listed(&format!("{family}:{}", size.unwrap_or("5"))).ok_or_else(|| wrong_size(lengths))?
            }
            ("mastermind" | "bulls-cows", _) => {
                let has_repeats = family == "mastermind";
                let size = size.unwrap_or(if has_repeats { "4x6" } else { "4x10" }).split_once(['x', '×']);
                let size = size.and_then(|(pegs, colours)| Some((pegs.parse().ok()?, colours.parse().ok()?)));
                let (pegs, colours) =
                    size.ok_or_else(|| wrong_size(&format!("PEGSxCOLOURS, as in {family}:4x6")))?;
                if has_repeats {
                    generated::mastermind(pegs, colours)
                } else {
                    generated::bulls_and_cows(pegs, colours)
                }
            }
            ("nerdle" | "nerdle-wide", _) => {
                let length = size.unwrap_or("8").parse().ok().filter(|length| (5..=8).contains(length));
                let generate = if family == "nerdle" { generated::nerdle } else { generated::wide_nerdle };
                generate(length.ok_or_else(|| wrong_size("a length from 5 to 8"))?)
            }
            ("primel", None) => generated::primel(),
            _ if let Some(game) = pokedle(&name, &[], &[]) => game,
            _ if let Some((game, count)) = on_boards(family) => {
                Err(Error::input(format!("{family} is {game} on {count} boards")).see(Setting::Boards))
            }
            _ if let Some((_, count)) = ON_OTHER_BOARDS.iter().find(|(known, _)| *known == family) => {
                Err(Error::input(format!("{family} is Wordle on {count} boards")).see(Setting::Boards))
            }
            _ => listed(&name).ok_or_else(|| {
                let names = GAMES.map(|(name, _)| name);
                let hint = suggestion(family, names.map(|name| name.split(':').next().unwrap_or(name)));
                Error::input(format!("there is no game `{name}` (the games are {}){hint}", names.join(", ")))
            })?,
        }
    }
}

impl Puzzle {
    /// The start of a built-in game, with the limit that it is usually played with: six in Wordle, Nerdle and Primel.
    ///
    /// # Errors
    /// As for [`Game::built_in`].
    pub fn built_in(name: &str) -> Result<Self> {
        Ok(Self::new(Game::built_in(name)?).with_max_guesses(default_limit(name)))
    }
}

/// The Pokedle of this `name`, if it is one, with the rows that pass `filters`. It has its usual columns unless `compare` has any.
pub fn pokedle(name: &str, compare: &[String], filters: &[String]) -> Option<Result<Game>> {
    let name = name.trim().to_lowercase();
    let (header_end, row_end, usual) = match name.as_str() {
        "pokedle" => ("\n", "\n", POKEDLE_COLUMNS),
        // Our table has nothing that agrees with the site's colours and habitats, so those columns stay empty.
        "pokedle-classic" => (",colours,habitats\n", ",,\n", CLASSIC_COLUMNS),
        _ => return None,
    };
    let with = |compare: &[String]| {
        let ends = std::iter::once(header_end).chain(std::iter::repeat(row_end));
        let table: String = POKEDLE.text()?.lines().zip(ends).flat_map(|(line, end)| [line, end]).collect();
        Reader::default().table(&name, &table, None, compare, filters)
    };
    if !compare.is_empty() {
        return Some(with(compare));
    }
    let title =
        if filters.is_empty() { name.clone() } else { format!("{name} where {}", filters.join(" and ")) };
    Some(with(&[usual.to_owned()]).map(|game| game.titled(title)))
}

/// The limit on guesses that a built-in game is played with.
pub fn default_limit(name: &str) -> Option<u32> {
    let name = name.trim().to_lowercase();
    ["wordle", "nerdle", "primel"].iter().any(|family| name.starts_with(family)).then_some(6)
}

/// Whether `game` is the built-in game of this `name`, with all or only some of its answers.
pub fn is_part_of(game: &Game, name: &str) -> bool {
    LISTED.iter().any(|listed| {
        listed.name == name && listed.has_guesses_of(game) && listed.more_answers_than(game).is_some()
    })
}

/// `game`, which comes from a file, with the title of the built-in game that it equals in every guess,
/// answer and rule, or that it lacks only some answers of. A title that a file claimed for itself could not be trusted.
pub fn identified(game: Game) -> Game {
    let usual = if game.words().is_some() { Rule::Tiles } else { Rule::Pegs };
    if let Some(rule) = game.rule().filter(|&rule| rule != usual) {
        return game.with_rule(usual).and_then(|game| identified(game).with_rule(rule)).unwrap_or(game);
    }
    let same_guesses = || LISTED.iter().filter(|listed| listed.has_guesses_of(&game));
    let wholes = same_guesses().filter_map(|listed| Some((listed.more_answers_than(&game)?, listed.name)));
    if let Some((missing, name)) = wholes.min() {
        return game.titled(title_of_part(name, missing));
    }
    let first = game.name(Guess::at(0));
    let likely = match game.rules() {
        Rules::Tiles(spelling) if first.contains('=') && first.starts_with(['+', '-', '0']) => {
            Some(format!("nerdle-wide:{}", spelling.length))
        }
        Rules::Tiles(spelling) if first.contains('=') => Some(format!("nerdle:{}", spelling.length)),
        Rules::Tiles(_) if first == "10007" => Some("primel".into()),
        Rules::Tiles(_) if game.answers().len() == game.guesses().len() => {
            same_guesses().next().map(|listed| listed.name.to_owned())
        }
        Rules::Pegs(Pegs { spelling, .. }) => {
            let family = if first.starts_with('0') { "bulls-cows" } else { "mastermind" };
            Some(format!("{family}:{}x{}", spelling.length, spelling.alphabet.len()))
        }
        Rules::Table(_) => {
            Some(if game.columns().contains(&"habitats") { "pokedle-classic" } else { "pokedle" }.into())
        }
        _ => None,
    };
    let alike = |built_in: Game| {
        if game.answers().len() == game.guesses().len() { built_in.with_all_answers() } else { Ok(built_in) }
    };
    let built_in = likely.and_then(|name| Game::built_in(&name).and_then(alike).ok());
    match built_in.filter(|built_in| *built_in == game.without_weights()).as_ref().and_then(Game::title) {
        Some(title) => game.titled(title),
        None => game,
    }
}
