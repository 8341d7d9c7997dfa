//! Rows as people type them.

use super::feedback::plain_squares;
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Row};

const SEPARATORS: [char; 3] = ['=', ':', ' '];

impl Game {
    /// Reads one turn, written `GUESS=FEEDBACK`.
    ///
    /// # Errors
    /// The guess is not in the game, or the feedback cannot be read.
    pub fn row(&self, text: &str) -> Result<Row> {
        /// A name or a feedback has no more separators than this.
        const MOST_SEPARATORS: usize = 64;
        let text = plain_squares(text.trim());
        let splits = text
            .match_indices(SEPARATORS)
            .take(MOST_SEPARATORS)
            .map(|(at, _)| (&text[..at], &text[at + 1..]));
        let known = |(guess, feedback): (&str, &str)| {
            let guess = self.find(guess).or_else(|| self.find(guess.trim_end_matches(SEPARATORS)))?;
            Some(self.parse_feedback_to(guess, feedback).map(|feedback| Row { guess, feedback }))
        };
        // Both sides can hold separators. The longest guess that leaves a feedback counts.
        let mut readings: Vec<Result<Row>> = splits.clone().filter_map(known).collect();
        readings.sort_by_key(Result::is_ok);
        if self.exactly(&text).is_some() || splits.clone().next().is_none() {
            let example =
                Row::scored(self, self.answers()[0], self.answers()[self.answers().len() / 2]).text(self);
            return Err(Error::input(format!(
                "`{text}` is not a row; write GUESS=FEEDBACK, as in {example}"
            )));
        }
        readings.pop().unwrap_or_else(|| {
            let has_feedback =
                splits.clone().filter(|(_, feedback)| self.parse_feedback(feedback).is_ok()).last();
            let (guess, feedback) =
                has_feedback.or(text.rsplit_once('=')).or(splits.last()).unwrap_or_default();
            Ok(Row {
                guess: self.guess(guess.trim_end_matches(SEPARATORS))?,
                feedback: self.parse_feedback(feedback)?,
            })
        })
    }

    /// Reads several rows. A guess and its feedback may be two of the texts, and one text may be a chain
    /// such as `salet.BBBYB.drone`, whose last guess has no feedback yet and is returned apart.
    ///
    /// # Errors
    /// As for [`Game::row`].
    pub fn parse_rows(&self, texts: &[impl AsRef<str>]) -> Result<(Vec<Row>, Option<Guess>)> {
        let is_chain = |text: &str| {
            self.length().is_some()
                && !text.contains(SEPARATORS)
                && text.split_once('.').is_some_and(|(guess, _)| self.find(guess).is_some())
        };
        let parts: Vec<&str> = texts
            .iter()
            .map(AsRef::as_ref)
            .flat_map(|text| text.split(|c| c == '.' && is_chain(text)))
            .collect();
        let (mut rows, mut rest) = (Vec::new(), parts.as_slice());
        while let [text, others @ ..] = rest {
            rest = others;
            rows.push(match (self.row(text), self.find(text), others) {
                (Ok(row), ..) => row,
                (_, Some(guess), []) if texts.last().is_some_and(|text| is_chain(text.as_ref())) => {
                    return Ok((rows, Some(guess)));
                }
                (_, Some(guess), [feedback, others @ ..])
                    if self.find(feedback).is_none() || self.parse_feedback(feedback).is_ok() =>
                {
                    rest = others;
                    Row { guess, feedback: self.parse_feedback_to(guess, feedback)? }
                }
                (Err(error), ..) => return Err(error),
            });
        }
        Ok((rows, None))
    }

    /// Reads guesses, each text being one or several joined by commas. A name may hold commas itself.
    ///
    /// # Errors
    /// As for [`Game::guess`].
    pub fn parse_guesses(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Guess>> {
        let lists = texts.iter().map(|text| self.guesses_joined_by(text.as_ref(), ','));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Reads guesses joined by `separator`. A value that is itself a guess is never split.
    pub(crate) fn guesses_joined_by(&self, text: &str, separator: char) -> Result<Vec<Guess>> {
        if let Some(guess) = self.find(text) {
            return Ok(vec![guess]);
        }
        // Names can hold the separator too, so each is the shortest run of parts that is a guess.
        let mut ends: Vec<usize> =
            text.match_indices(separator).map(|(at, _)| at).chain([text.len()]).collect();
        let (mut guesses, mut start) = (Vec::new(), 0);
        while let Some(&nearest) = ends.first() {
            let ends_a_guess = |&end: &usize| self.find(&text[start..end]).is_some();
            let end = ends.iter().copied().take(8).find(ends_a_guess).unwrap_or(nearest);
            guesses.push(self.guess(text[start..end].trim())?);
            ends.retain(|&later| later > end);
            start = end + separator.len_utf8();
        }
        Ok(guesses)
    }
}
