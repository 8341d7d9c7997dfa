//! How far the mean of the games that were played can be from the true one.

/// Half the width of a 95% confidence interval. `lengths` has the games of each trial, against the same
/// answers, which are drawn from a `population`. There is none if the mean is exact, or too little is known.
///
/// Chance enters twice, through the strategy and through the choice of answers, and the two variances add.
pub fn margin(lengths: &[Vec<u32>], population: usize, is_random: bool) -> Option<f64> {
    let (trials, sample) = (lengths.len(), lengths[0].len());
    let by_trial =
        lengths.iter().map(|games| games.iter().copied().map(f64::from).sum::<f64>() / sample as f64);
    let by_answer =
        (0..sample).map(|at| lengths.iter().map(|games| f64::from(games[at])).sum::<f64>() / trials as f64);

    let of_strategy = if is_random { margin_of(&by_trial.collect::<Vec<_>>(), 0.0)? } else { 0.0 };
    let unplayed = 1.0 - sample as f64 / population as f64;
    // A few games that all took equally long do not show that the others would.
    let of_sample = if sample < population {
        margin_of(&by_answer.collect::<Vec<_>>(), 1.0 / sample as f64)?
    } else {
        0.0
    };
    (is_random || sample < population).then(|| of_strategy.hypot(of_sample * unplayed.sqrt()))
}

/// The margin of the mean of two or more `values`, whose variance is taken to be `least` or more.
fn margin_of(values: &[f64], least: f64) -> Option<f64> {
    let (count, freedom) = (values.len() as f64, values.len() as f64 - 1.0);
    let t = (values.len() > 1).then(|| distrs::StudentsT::ppf(0.975, freedom))?;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom;
    Some(t * (variance.max(least) / count).sqrt())
}
