//! From the entries of word lists to a game: their length, their case, and what is left out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::entries::is_wordlike;
use super::reader::Skipped;
use super::sheet::{Sheet, Wanted};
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
        let wanted = Wanted { column: options.column, ..Wanted::default() };
        let [answers, guesses] =
            sources.map(|source| source.map(|source| self.sheet_of(source, wanted)).transpose());
        let sheets = [answers?, guesses?];
        let is_turkish =
            |cell: &str| !cell.is_ascii() && (cell.contains(['İ', 'ı']) || cell.contains("I\u{307}"));
        let turkish = sheets
            .iter()
            .flatten()
            .any(|sheet| sheet.rows.iter().any(|line| sheet.row(line).any(is_turkish)));
        let mut length = options.length.or(base.and_then(Game::length));
        let [answers, guesses] = [0, 1].map(|at| {
            let read = |(source, sheet): (&Source, &Sheet)| {
                let entries =
                    self.entries(&source.name, sheet, wanted).map_err(|error| error.at(&source.name))?;
                self.words(&source.name, entries, options, turkish, &mut length)
            };
            sources[at].zip(sheets[at].as_ref()).map(read).transpose()
        });
        let (answers, guesses) = (answers?, guesses?);
        let mut own = |base: &Game, list: &[Guess]| match options.script.is_plain() {
            true => Ok(base.names(list)),
            false => {
                let entries = list.iter().map(|&guess| base.name(guess)).collect();
                self.words(base.title().unwrap_or("the game"), entries, options, turkish, &mut length)
            }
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
        mut entries: Vec<&str>,
        options: &ListOptions,
        turkish: bool,
        length: &mut Option<usize>,
    ) -> Result<Vec<String>> {
        if 2 * entries.iter().filter(|entry| is_wordlike(entry)).count() > entries.len() {
            self.skip(file, &mut entries, ("not only letters", None), |entry| !is_wordlike(entry));
        } else {
            self.skip(file, &mut entries, ("not one word", None), |entry| {
                entry.contains(|c: char| c.is_whitespace() || c.is_control())
            });
        }
        // In a list that is all in capitals, they do not mark names.
        if options.skip_names && entries.iter().any(|entry| entry.starts_with(char::is_lowercase)) {
            self.skip(file, &mut entries, ("names", None), |entry| entry.starts_with(char::is_uppercase));
        }
        let script = options.script.clone().suiting(entries.iter())?;
        let is_normal = |entry: &str| entry.bytes().all(|byte| byte.is_ascii_lowercase());
        let normal =
            |entry| if is_normal(entry) { Cow::from(entry) } else { script.normalise(entry, turkish).into() };
        let mut entries: Vec<Cow<str>> = entries.into_iter().map(normal).collect();
        let mut lengths = BTreeMap::<usize, usize>::new();
        entries.iter().for_each(|word| *lengths.entry(script.length(word)).or_default() += 1);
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
        self.skip(
            file,
            &mut entries,
            (&format!("not {length} letters long"), Some(Setting::Length)),
            |word| script.length(word) != length,
        );
        let mut seen = ahash::AHashSet::with_capacity(entries.len());
        let tiles =
            |word: &str| if script.is_plain() { word.to_owned() } else { script.tiles(word).join(" ") };
        self.skip(file, &mut entries, ("repeats", None), |word| !seen.insert(tiles(word)));
        Ok(entries.into_iter().map(Cow::into_owned).collect())
    }

    /// Takes out the `entries` that are `unwanted`, with a note that says why.
    fn skip(
        &mut self,
        file: &str,
        entries: &mut Vec<impl AsRef<str>>,
        (why, setting): (&str, Option<Setting>),
        mut unwanted: impl FnMut(&str) -> bool,
    ) {
        let mut skipped = Skipped::default();
        entries
            .extract_if(.., |entry| unwanted(entry.as_ref()))
            .for_each(|entry| skipped.add(entry.as_ref()));
        self.skipped(file, &skipped, why, setting);
    }

    /// The guesses of `game` that a list names.
    pub fn guesses_in(&mut self, game: &Game, source: &Source, column: Option<&str>) -> Result<Vec<Guess>> {
        let (known, unknown) = self.known_and_unknown(game, source, column)?;
        if let (Some(example), true) = (unknown.examples.first(), known.is_empty()) {
            return Err(Error::input(format!(
                "{} has no guess of this game; it starts with {example}",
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
        if unknown.count > 0 {
            let count = counted(unknown.count as u64, "entry", "entries");
            self.note(&source.name, format!("skipped {count} (not in the game)"));
        }
        Ok(known)
    }

    fn known_and_unknown(
        &mut self,
        game: &Game,
        source: &Source,
        column: Option<&str>,
    ) -> Result<(Vec<Guess>, Skipped)> {
        let wanted = Wanted { column, is_name: Some(&|cell| game.find(cell).is_some()), ..Wanted::default() };
        let (sheet, mut known, mut unknown) =
            (self.sheet_of(source, wanted)?, Vec::new(), Skipped::default());
        for entry in self.entries(&source.name, &sheet, wanted).map_err(|error| error.at(&source.name))? {
            game.find(entry).map_or_else(|| unknown.add(entry), |guess| known.push(guess));
        }
        Ok((known, unknown))
    }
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
