//! An option of a strategy, and the values to try for it.

use deduce::{Player, Result};

use crate::messages::bad_input;

/// The most strategies that sweeps may make.
const MOST_PLAYERS: usize = 10_000;

#[derive(Clone)]
pub struct Sweep {
    pub option: String,
    pub values: Vec<String>,
}

impl Sweep {
    /// Reads `OPTION=A,B,...`, where any of the values may be a range: `FROM..TO` or `FROM..TO:STEP`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let wrong =
            || "it must be an option and its values, as in worst=0,5,10 or worst=0..20:2.5".to_owned();
        let (option, listed) =
            text.split_once('=').filter(|(option, _)| !option.is_empty()).ok_or_else(wrong)?;
        let mut values = Vec::new();
        for value in listed.split(',').map(str::trim) {
            match value.split_once("..") {
                Some((from, rest)) if from.parse::<f64>().is_ok() => {
                    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
                    values.extend(range([from, to, step])?);
                }
                _ if value.is_empty() => return Err(wrong()),
                _ => values.push(value.to_owned()),
            }
        }
        Ok(Self { option: option.into(), values })
    }

    /// Each of `players` with each of the values in turn.
    pub fn apply(&self, players: &[Player]) -> Result<Vec<Player>> {
        if players.len() * self.values.len() > MOST_PLAYERS {
            return Err(bad_input(format!("--sweep makes more than {MOST_PLAYERS} strategies")));
        }
        let pairs = players.iter().flat_map(|player| self.values.iter().map(move |value| (player, value)));
        Ok(pairs.map(|(player, value)| player.clone().with_option(&self.option, value)).collect())
    }
}

/// The numbers from the first of `texts` to the second, both included, in steps of the third.
fn range(texts: [&str; 3]) -> Result<Vec<String>, String> {
    let number = |text: &str| {
        let is_plain = text.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
        text.parse::<f64>().ok().filter(|_| is_plain).ok_or_else(|| format!("`{text}` is not a plain number"))
    };
    let (from, to, step) = (number(texts[0])?, number(texts[1])?, number(texts[2])?);
    if step <= 0.0 || to < from {
        return Err("a range must rise, in steps above zero".into());
    }
    // The margin keeps the end of a range such as 0..0.3:0.1, whose quotient is just below three.
    let steps = ((to - from) / step + 1e-9) as usize;
    if steps >= MOST_PLAYERS {
        return Err(format!("the range has more than {MOST_PLAYERS} values"));
    }
    let decimals =
        texts.iter().filter_map(|text| Some(text.split_once('.')?.1.len())).max().unwrap_or(0).min(15);
    Ok((0..=steps).map(|at| format!("{:.decimals$}", from + at as f64 * step)).collect())
}
