//! A whole game as its player tells it: by its guesses, by its rows, or by its share block.

use super::share::{Reading, Share};
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Row};

/// A game that has been played.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// Its turns.
    pub rows: Vec<Row>,
    /// The answer, if it was named apart from the rows.
    pub secret: Option<Guess>,
    /// Whether a share block marks it as played in hard mode.
    pub is_hard: bool,
}

impl Transcript {
    /// Reads a game from `texts`, which are rows; or guesses, of which the last is the answer unless
    /// `secret` is given; or a share block and the guesses behind it.
    ///
    /// ```
    /// use deduce::{Game, Transcript};
    ///
    /// let game = Game::from_words(["bat", "cat"], ["cab"])?;
    /// let told = Transcript::parse(&game, &["cab", "cat"], None)?;
    /// assert_eq!(told.rows, Transcript::parse(&game, &["cab,cat", "🟩🟩⬛\n🟩🟩🟩"], None)?.rows);
    /// assert_eq!(told.rows[0], game.row("cab=GGB")?);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// There is no turn, one cannot be read, or a share block has more or fewer turns than there are guesses.
    pub fn parse(game: &Game, texts: &[impl AsRef<str>], secret: Option<Guess>) -> Result<Self> {
        secret.iter().try_for_each(|&secret| game.check_secret(secret))?;
        let (pasted, typed): (Vec<&str>, Vec<&str>) =
            texts.iter().map(AsRef::as_ref).partition(|text| Share::is_part(text));
        if pasted.is_empty() {
            Self::typed(game, &typed, secret)
        } else {
            Self::shared(game, &pasted.join("\n"), &game.parse_guesses(&typed)?, secret)
        }
    }

    /// Takes the likeliest reading of `block` that some word fits.
    fn shared(game: &Game, block: &str, guesses: &[Guess], secret: Option<Guess>) -> Result<Self> {
        let (readings, is_hard) = Share::readings(game, block)?;
        let told = |reading: &Reading| Self::with_feedbacks(guesses, &reading.feedbacks, secret, is_hard);
        let is_possible = |told: &Self| {
            let fits = |secret| told.rows.iter().all(|row| row.fits(game, secret));
            told.secret.map_or_else(|| game.guesses().any(fits), fits)
        };
        let mut possible = readings
            .iter()
            .filter_map(|reading| Some((reading.rank, told(reading).ok().filter(is_possible)?)));
        let Some((rank, likeliest)) = possible.next() else { return told(&readings[0]) };
        if possible.any(|(other_rank, other)| other_rank == rank && other != likeliest) {
            return Err(Error::input(
                "the share block is ambiguous: its rows can be read in two ways; give the answer as one more guess",
            ));
        }
        Ok(likeliest)
    }

    /// Pairs `guesses` with `feedbacks`. A game that was lost may have its answer as one more guess.
    fn with_feedbacks(
        guesses: &[Guess],
        feedbacks: &[Feedback],
        mut secret: Option<Guess>,
        is_hard: bool,
    ) -> Result<Self> {
        let mut guesses = guesses.to_vec();
        if guesses.len() == feedbacks.len() + 1 && feedbacks.last() != Some(&Feedback::WIN) {
            secret = guesses.pop();
        }
        if guesses.len() != feedbacks.len() {
            let (rows, guesses) = (feedbacks.len(), guesses.len());
            return Err(Error::input(format!(
                "the share block has {rows} rows, but {guesses} guesses are given"
            )));
        }
        let rows = guesses.into_iter().zip(feedbacks).map(|(guess, &feedback)| Row { guess, feedback });
        Ok(Self { rows: rows.collect(), secret, is_hard })
    }

    fn typed(game: &Game, texts: &[&str], secret: Option<Guess>) -> Result<Self> {
        let (last, earlier) = texts.split_last().ok_or_else(|| Error::input("the game has no turns"))?;
        let not_guesses = match game.parse_guesses(texts) {
            Ok(guesses) => {
                let secret = secret.unwrap_or(guesses[guesses.len() - 1]);
                game.check_secret(secret)?;
                let rows = guesses.into_iter().map(|guess| Row::scored(game, guess, secret)).collect();
                return Ok(Self { rows, secret: Some(secret), is_hard: false });
            }
            Err(error) => error,
        };
        // Rows may be followed by a bare guess, as plain guesses end on one.
        let with_bare = || Ok::<_, Error>((game.parse_rows(earlier)?.0, Some(game.guess(last)?)));
        let has_row = || texts.iter().any(|text| text.contains('=') || game.row(text).is_ok());
        let (mut rows, bare) = game
            .parse_rows(texts)
            .or_else(|not_rows| with_bare().map_err(|_| if has_row() { not_rows } else { not_guesses }))?;
        rows.extend(bare.map(|guess| Row::scored(game, guess, secret.unwrap_or(guess))));
        Ok(Self { rows, secret, is_hard: false })
    }
}
