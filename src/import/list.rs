//! From the entries of word lists to a game: their length, their case, and what is left out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::entries::is_wordlike;
use super::{Reader, Source};
use crate::error::{Error, Result, Setting};
use crate::game::{Game, Guess, Script};
use crate::units::{count_text, counted};

/// How to read word lists. [`Recipe`](crate::Recipe) explains the fields.
#[derive(Clone, Default, PartialEq)]
pub struct ListOptions<'a> {
    pub length: Option<usize>,
    pub column: Option<&'a str>,
    pub skip_names: bool,
    pub script: Script,
}

impl Reader {
    /// The word game of the answers and the guesses in `sources`, one of which must be given unless there is a
    /// `base`. Without a base, one list serves as both; with one, each list replaces its counterpart there.
    pub fn word_game(
        &mut self,
        base: Option<&Game>,
        sources: [Option<&Source>; 2],
        options: &ListOptions,
    ) -> Result<Game> {
        let mut read = |source: Option<&Source>| {
            let Some(source) = source else { return Ok(None) };
            let text = self.text(source)?;
            self.entries(&source.name, &text, options.column)
                .map(Some)
                .map_err(|error| error.at(&source.name))
        };
        let (answers, guesses) = (read(sources[0])?, read(sources[1])?);
        let is_turkish = |entry: &String| entry.contains(['İ', 'ı']) || entry.contains("I\u{307}");
        let turkish = answers.iter().chain(&guesses).flatten().any(is_turkish);
        let mut length = options.length.or(base.and_then(Game::length));
        let mut words = |file: &str, entries| self.words(file, entries, options, turkish, &mut length);
        let answers = sources[0].zip(answers).map(|(source, list)| words(&source.name, list)).transpose()?;
        let guesses = sources[1].zip(guesses).map(|(source, list)| words(&source.name, list)).transpose()?;

        let mut own = |base: &Game, list: &[Guess]| match options.script.is_plain() {
            true => Ok(base.names(list)),
            false => words(base.title().unwrap_or("the game"), base.names(list)),
        };
        let (answers, guesses) = match (base, answers, guesses) {
            (Some(base), answers, guesses) => (
                answers.map_or_else(|| own(base, base.answers()), Ok)?,
                guesses.map_or_else(|| own(base, &base.guesses().collect::<Vec<_>>()), Ok)?,
            ),
            (None, Some(answers), guesses) => (answers, guesses.unwrap_or_default()),
            (None, None, guesses) => (guesses.unwrap_or_default(), Vec::new()),
        };
        let files =
            sources.iter().flatten().map(|source| source.name.as_str()).collect::<Vec<_>>().join(" and ");
        let game =
            Game::spelled(answers, guesses, options.script.clone()).map_err(|error| error.at(&files))?;
        if let Some(pairs) = game.letters().and_then(|spelling| mixed_forms(&spelling.alphabet)) {
            let note =
                self.note(&files, "some letters occur in two forms, which count as different unless you say");
            (note.setting, note.value) = (Some(Setting::Same), Some(pairs));
        }
        Ok(game)
    }

    /// The entries that are words of the game, in their stored spelling. Settles `length` if it is open.
    fn words(
        &mut self,
        file: &str,
        mut entries: Vec<String>,
        options: &ListOptions,
        turkish: bool,
        length: &mut Option<usize>,
    ) -> Result<Vec<String>> {
        let mut skip =
            |entries: &mut Vec<String>, why: &str, setting, unwanted: &mut dyn FnMut(&str) -> bool| {
                let skipped: Vec<String> = entries.extract_if(.., |entry| unwanted(entry)).collect();
                self.skipped(file, &skipped, why, setting);
            };
        if 2 * entries.iter().filter(|entry| is_wordlike(entry)).count() > entries.len() {
            skip(&mut entries, "not only letters", None, &mut |entry| !is_wordlike(entry));
        } else {
            skip(&mut entries, "not one word", None, &mut |entry| {
                entry.is_empty() || entry.contains(|c: char| c.is_whitespace() || c.is_control())
            });
        }
        // In a list that is all in capitals, they do not mark names.
        if options.skip_names && entries.iter().any(|entry| entry.starts_with(char::is_lowercase)) {
            skip(&mut entries, "names", None, &mut |entry| entry.starts_with(char::is_uppercase));
        }
        let script = options.script.clone().suiting(entries.iter())?;
        for entry in &mut entries {
            *entry = script.normalise(entry, turkish);
        }

        let letters = |word: &str| script.length(word);
        let mut lengths = BTreeMap::<usize, usize>::new();
        entries.iter().for_each(|word| *lengths.entry(letters(word)).or_default() += 1);
        let usual =
            lengths.iter().find(|&(_, &count)| 4 * count >= 3 * entries.len()).map(|(&length, _)| length);
        let length = *length.get_or_insert(usual.unwrap_or(5));
        if lengths.is_empty() {
            return Err(Error::input(format!("{file} has no words")));
        }
        if !lengths.contains_key(&length) {
            let found =
                lengths.iter().take(12).map(|(length, count)| format!("{} of {length}", count_text(count)));
            let found = found.collect::<Vec<_>>().join(", ");
            let fault = format!("{file} has no words of {length} letters, but {found}");
            return Err(Error::input(fault).see(Setting::Length));
        }
        skip(&mut entries, &format!("not {length} letters long"), Some(Setting::Length), &mut |word| {
            letters(word) != length
        });
        let mut repeats = repeats(&entries, &script).into_iter();
        skip(&mut entries, "repeats", None, &mut |_| repeats.next() == Some(true));
        Ok(entries)
    }

    /// The guesses of `game` that a list names.
    pub fn guesses_in(&mut self, game: &Game, source: &Source, column: Option<&str>) -> Result<Vec<Guess>> {
        let (known, unknown) = self.known_and_unknown(game, source, column)?;
        if let (Some(example), true) = (unknown.first(), known.is_empty()) {
            return Err(Error::input(format!(
                "{} has no guess of this game; it starts with `{example}`",
                source.name
            )));
        }
        self.skipped(&source.name, &unknown, "not in the game", None);
        Ok(known)
    }

    /// The guesses of `game` in a list that may well have none, and whose other entries should not be shown.
    pub fn any_guesses_in(
        &mut self,
        game: &Game,
        source: &Source,
        column: Option<&str>,
    ) -> Result<Vec<Guess>> {
        let (known, unknown) = self.known_and_unknown(game, source, column)?;
        if !unknown.is_empty() {
            let count = counted(unknown.len() as u64, "entry", "entries");
            self.note(&source.name, format!("skipped {count} (not in the game)"));
        }
        Ok(known)
    }

    fn known_and_unknown(
        &mut self,
        game: &Game,
        source: &Source,
        column: Option<&str>,
    ) -> Result<(Vec<Guess>, Vec<String>)> {
        let (file, text) = (&source.name, self.text(source)?);
        // Names can hold spaces and commas, so a file of one name a line is taken as it is.
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let lines: Vec<String> = lines.map(String::from).collect();
        let is_plain = game.length().is_none()
            && 2 * lines.iter().filter(|line| game.find(line).is_some()).count() > lines.len();
        // Counts in such a list would not be weights.
        let had_weights = std::mem::replace(&mut self.has_weights, true);
        let entries = if is_plain {
            lines
        } else {
            self.entries(file, &text, column).map_err(|error| error.at(file))?
        };
        self.has_weights = had_weights;
        let known = entries.iter().filter_map(|entry| game.find(entry)).collect();
        Ok((known, entries.into_iter().filter(|entry| game.find(entry).is_none()).collect()))
    }
}

/// For each word, whether an earlier one has the same tiles.
fn repeats(words: &[String], script: &Script) -> Vec<bool> {
    let mut seen = ahash::AHashSet::with_capacity(words.len());
    let tiles = |word| if script.is_plain() { Cow::from(word) } else { script.tiles(word).join(" ").into() };
    words.iter().map(|word| !seen.insert(tiles(word.as_str()))).collect()
}

/// The forms of one letter that are both in `alphabet`, as `A=B,C=D`.
fn mixed_forms(alphabet: &[String]) -> Option<String> {
    /// Arabic and Persian, then Romanian with cedillas and with commas.
    const FORMS: [(char, char); 7] =
        [('ك', 'ک'), ('ي', 'ی'), ('ى', 'ی'), ('ۀ', 'ه'), ('ş', 'ș'), ('ţ', 'ț'), ('’', '\'')];
    let has = |range: std::ops::RangeInclusive<char>| {
        alphabet.iter().any(|letter| letter.starts_with(|c| range.contains(&c)))
    };
    let pairs = FORMS.iter().filter(|&&(a, b)| has(a..=a) && has(b..=b)).map(|(a, b)| format!("{a}={b}"));
    let kana = (has('ァ'..='ヶ') && has('ぁ'..='ゖ')).then(|| "katakana=hiragana".to_owned());
    Some(pairs.chain(kana).collect::<Vec<_>>().join(",")).filter(|pairs| !pairs.is_empty())
}
