//! The notices that must go with every copy.

/// The licence of the code, and the notices of the built-in games' data and of the crates that it uses. A program that ships
/// with this crate should show it.
pub const LICENCES: &str = concat!(
    "deduce\n\n",
    include_str!("../../LICENSE"),
    "\n\nThe lists of the games wordle and wordle-2022, from 32word\n\n",
    include_str!("../../data/notices/32word.txt"),
    "\n\nThe lists of wordle-2021 and the answers of wordle-2022, from Doddle\n\n",
    include_str!("../../data/notices/doddle.txt"),
    "\n\nThe table of pokedle, from @pkmn/sim\n\n",
    include_str!("../../data/notices/pkmn-sim.txt"),
    "\n\n",
    include_str!("../../data/notices/german.txt"),
    "\n\nThe English words, from SCOWL\n\n",
    include_str!("../../data/notices/scowl.txt"),
    "\n\nHow common the English words are, from symspellpy\n\n",
    include_str!("../../data/notices/ngram.txt"),
    "\n",
    include_str!("../../data/notices/symspellpy.txt"),
    "\n\nThe crates that deduce and its bindings are built from\n\n",
    include_str!("../../data/notices/crates.txt"),
);
