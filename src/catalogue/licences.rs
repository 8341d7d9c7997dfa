//! The notices that must go with every copy.

/// The licence of the code, and the sources and notices of the built-in games' data. A program that ships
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
    "\n\nThe German words, from enz/german-wordlist by way of Tanglet\n\nDedicated to the public domain under CC0 1.0.\n",
    "\n\nThe English words, from SCOWL\n\n",
    include_str!("../../data/notices/scowl.txt"),
    "\n\nHow common the English words are, from symspellpy. Its counts are from the Google Books Ngram data, under CC BY 3.0.\n\n",
    include_str!("../../data/notices/symspellpy.txt"),
);
