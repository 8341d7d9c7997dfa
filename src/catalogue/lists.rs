//! The files in `data/` that the built-in games are made of. A web page fetches most of them only when it needs them.

use std::sync::OnceLock;

use crate::error::{Error, Result};

pub struct List {
    /// Its place in `data/`.
    pub path: &'static str,
    pub embedded: Option<&'static str>,
    pub fetched: OnceLock<String>,
}

/// Whether this build leaves out the lists that it can fetch.
pub const ARE_FETCHED: bool = cfg!(all(target_family = "wasm", feature = "fetched-lists"));

/// The list at a path, which is `always` part of the program, or else only unless lists are fetched.
macro_rules! list {
    (always $($part:literal),*) => { list!(@ false, $($part),*) };
    ($($part:literal),*) => { list!(@ super::lists::ARE_FETCHED, $($part),*) };
    (@ $is_fetched:expr, $($part:literal),*) => {
        List {
            path: concat!($($part),*),
            embedded: if $is_fetched { None } else { Some(include_str!(concat!("../../data/", $($part),*))) },
            fetched: std::sync::OnceLock::new(),
        }
    };
}
pub(super) use list;

type Fetch = fn(&str) -> Result<String>;
static FETCH: OnceLock<Fetch> = OnceLock::new();

/// Says how to get Pokedle's table, the English and German lists and Wordle's of 2021 and 2022,
/// which WebAssembly builds with the feature `fetched-lists` leave out.
/// `fetch` gets a path in the crate's folder `data`, such as `english/answers-7.txt`, and returns that file's text.
#[cfg(feature = "fetched-lists")]
pub fn fetch_lists_with(fetch: fn(&str) -> Result<String>) {
    FETCH.get_or_init(|| fetch);
}

impl List {
    pub fn text(&self) -> Result<&str> {
        if let Some(text) = self.embedded.or(self.fetched.get().map(String::as_str)) {
            return Ok(text);
        }
        let missing = || Error::input(format!("this program was built without {}", self.path));
        let text = FETCH.get().ok_or_else(missing)?(self.path)?;
        Ok(self.fetched.get_or_init(|| text))
    }
}
