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
    fn list(&mut self, source: &Source, column: Option<&str>) -> Result<Vec<String>> {
        let text = self.text(source)?;
        self.entries(&source.name, &text, column).map_err(|error| error.at(&source.name))
    }

    /// The word game of the answers and the guesses in `sources`, one of which must be given unless there is a
    /// `base`. Without a base, one list serves as both; with one, each list replaces its counterpart there.
    pub fn word_game(
        &mut self,
        base: Option<&Game>,
        sources: [Option<&Source>; 2],
        options: &ListOptions,
    ) -> Result<Game> {
        let mut lists = Vec::new();
        for source in sources {
            let read = |source| self.list(source, options.column).map(|entries| (source, entries));
            lists.push(source.map(read).transpose()?);
        }
        let turkish = lists
            .iter()
            .flatten()
            .flat_map(|(_, entries)| entries)
            .any(|entry| entry.contains(['İ', 'ı']) || entry.contains("I\u{307}"));
        let mut length = options.length.or(base.and_then(Game::length));
        let mut words = |list: Option<(&Source, Vec<String>)>| {
            list.map(|(source, entries)| self.words(&source.name, entries, options, turkish, &mut length))
                .transpose()
        };
        let (answers, guesses) = (words(lists.remove(0))?, words(lists.remove(0))?);

        let mut own = |base: &Game, words: &[Guess]| match options.script.is_plain() {
            true => Ok(base.names(words)),
            false => self.words(
                base.title().unwrap_or("the game"),
                base.names(words),
                options,
                turkish,
                &mut length,
            ),
        };
        let (answers, guesses) = match (base, answers, guesses) {
            (Some(base), answers, guesses) => (
                answers.map_or_else(|| own(base, base.answers()), Ok)?,
                guesses.map_or_else(|| own(base, &base.guesses().collect::<Vec<_>>()), Ok)?,
            ),
            (None, Some(answers), guesses) => (answers, guesses.unwrap_or_default()),
            (None, None, guesses) => (guesses.unwrap_or_default(), Vec::new()),
        };
        let files: Vec<_> = sources.iter().flatten().map(|source| source.name.as_str()).collect();
        let game = Game::spelled(answers, guesses, options.script.clone())
            .map_err(|error| error.at(files.join(" and ")))?;
        if let Some(pairs) = game.letters().and_then(|spelling| mixed_forms(&spelling.alphabet)) {
            let note = self.note(
                files.join(" and "),
                "some letters occur in two forms, which count as different unless you say",
            );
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
        if !lengths.contains_key(&length) {
            let found: Vec<String> = lengths
                .iter()
                .take(12)
                .map(|(length, count)| format!("{} of {length}", count_text(count)))
                .collect();
            return Err(match found.is_empty() {
                true => Error::input(format!("{file} has no words")),
                false => {
                    Error::input(format!("{file} has no words of {length} letters, but {}", found.join(", ")))
                        .see(Setting::Length)
                }
            });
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
            self.note(
                &source.name,
                format!("skipped {} (not in the game)", counted(unknown.len() as u64, "entry", "entries")),
            );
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
        let lines: Vec<String> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(String::from)
            .collect();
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
