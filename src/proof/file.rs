//! A proof as one JSON object, which is written and read a part at a time.

use std::fmt;
use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::Serialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Lemma, Part, Proof};
use crate::error::{Error, Result};
use crate::game::{Game, Objective, Puzzle};
use crate::tree::record::{self, PuzzleRecord};
use crate::tree::{NodeRecord, Tree};

const FORMAT: &str = "deduce-proof";
const VERSION: u32 = 4;

/// Writes one proof. Nothing goes out before its first part, or its end.
pub struct Writer<W: Write> {
    /// A buffer of its own spares the millions of tiny writes a dynamic call each.
    out: BufWriter<W>,
    has_parts: bool,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, out), has_parts: false }
    }

    fn field(&mut self, name: &str, value: &impl Serialize) -> io::Result<()> {
        write!(self.out, r#","{name}":"#)?;
        Ok(serde_json::to_writer(&mut self.out, value)?)
    }

    fn begin(&mut self, puzzle: &Puzzle, objective: Objective) -> io::Result<()> {
        write!(self.out, r#"{{"format":"{FORMAT}","version":{VERSION}"#)?;
        self.field("objective", &objective).and_then(|()| self.field("puzzle", &PuzzleRecord::new(puzzle)))
    }

    pub fn part(&mut self, (puzzle, objective): (&Puzzle, Objective), part: &Part) -> io::Result<()> {
        if std::mem::replace(&mut self.has_parts, true) {
            writeln!(self.out, ",")?;
        } else {
            self.begin(puzzle, objective).and_then(|()| writeln!(self.out, r#","parts":["#))?;
        }
        serde_json::to_writer(&mut self.out, part)?;
        self.out.flush()
    }

    /// Writes what is left of `proof`.
    pub fn end(mut self, proof: &Proof) -> io::Result<W> {
        proof.parts.iter().try_for_each(|part| self.part((&proof.puzzle, proof.objective), part))?;
        if self.has_parts { write!(self.out, "\n]") } else { self.begin(&proof.puzzle, proof.objective) }?;
        self.field("lower_bound", &proof.lower_bound)?;
        proof.least_worst.iter().try_for_each(|worst| self.field("least_worst", worst))?;
        self.field("tree", &proof.tree.as_ref().map(Tree::records))?;
        self.field("lemmas", &proof.lemmas).and_then(|()| self.field("root", &proof.root))?;
        writeln!(self.out, "}}").and_then(|()| self.out.flush())?;
        Ok(self.out.into_inner()?)
    }
}

/// Takes each part as it is read, with what the proof is about.
pub type Taker<'a> = &'a mut dyn FnMut((&Puzzle, Objective), Part) -> Result<()>;

impl Proof {
    /// The proof as a file, which `docs/proofs.md` describes.
    pub fn to_bytes(&self) -> Vec<u8> {
        Writer::new(Vec::new()).end(self).expect("a vector takes every write")
    }

    /// Whether `bytes` are meant to be a proof. One that is cut short still is.
    pub(crate) fn is_format_of(bytes: &[u8]) -> bool {
        record::has_format(bytes, FORMAT)
    }

    /// Reads a proof, whose parts go to `take`. `own` supplies the feedback function, if the file needs one.
    pub(crate) fn read(json: &mut dyn Read, own: Option<&Game>, take: Taker) -> Result<Self> {
        let mut reader = serde_json::Deserializer::from_reader(BufReader::with_capacity(1 << 16, json));
        let mut fields =
            Fields { own, take, refusal: None, objective: None, puzzle: None, waiting: Vec::new(), kept: 0 };
        let read = reader.deserialize_map(&mut fields).and_then(|proof| reader.end().map(|()| proof));
        read.map_err(|cause| fields.refusal.unwrap_or_else(|| record::damaged(&cause)))
    }
}

/// What is known while a proof is being read.
struct Fields<'a, 't> {
    own: Option<&'a Game>,
    take: Taker<'t>,
    /// Why the reading has ended, if not for the JSON.
    refusal: Option<Error>,
    objective: Option<Objective>,
    puzzle: Option<Puzzle>,
    /// The parts that have come before what they are about.
    waiting: Vec<Part>,
    kept: usize,
}

impl Fields<'_, '_> {
    fn unless_refused<T, E: de::Error>(&mut self, outcome: Result<T>) -> Result<T, E> {
        outcome.map_err(|refusal| E::custom(self.refusal.insert(refusal)))
    }

    fn hand_on<E: de::Error>(&mut self) -> Result<(), E> {
        let Some(about) = self.puzzle.as_ref().zip(self.objective) else { return Ok(()) };
        let taken = self.waiting.drain(..).try_for_each(|part| (self.take)(about, part));
        self.unless_refused(taken)
    }
}

fn required<T, E: de::Error>(value: Option<T>, name: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(name))
}

impl<'de> Visitor<'de> for &mut Fields<'_, '_> {
    type Value = Proof;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a proof")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Proof, A::Error> {
        let (mut format, mut version, mut lower_bound, mut least_worst) = (None::<String>, None, None, None);
        let (mut nodes, mut lemmas, mut root) = (None::<Vec<NodeRecord>>, None::<Vec<Lemma>>, None);
        let mut names = Vec::new();
        while let Some(name) = map.next_key::<String>()? {
            match name.as_str() {
                _ if names.contains(&name) => {
                    return Err(de::Error::custom(format!("duplicate field `{name}`")));
                }
                "format" => format = map.next_value()?,
                "version" => version = map.next_value()?,
                "objective" => self.objective = map.next_value()?,
                "puzzle" => {
                    let puzzle = map.next_value::<PuzzleRecord>()?.into_puzzle(self.own);
                    self.puzzle = Some(self.unless_refused(puzzle)?);
                }
                "parts" => map.next_value_seed(Parts(self))?,
                "lower_bound" => lower_bound = map.next_value()?,
                "least_worst" => least_worst = map.next_value()?,
                "tree" => nodes = map.next_value()?,
                "lemmas" => lemmas = map.next_value()?,
                "root" => root = map.next_value()?,
                _ => return Err(de::Error::custom(format!("unknown field `{name}`"))),
            }
            names.push(name);
            if let Some(header) = format.as_deref().zip(version) {
                self.unless_refused(record::check_header(header, FORMAT, VERSION))?;
            }
        }
        required(format, "format").and(required(version, "version"))?;
        self.hand_on()?;
        let (puzzle, objective) =
            (required(self.puzzle.take(), "puzzle")?, required(self.objective, "objective")?);
        if least_worst.is_some() != (objective == Objective::WorstThenAverage) {
            let fault = "a proof has `least_worst` if its objective is `worst,average`, and only then";
            return self.unless_refused(Err(Error::invalid(fault)));
        }
        let tree =
            self.unless_refused(nodes.map(|nodes| Tree::from_records(puzzle.clone(), &nodes)).transpose())?;
        Ok(Proof {
            least_worst,
            tree: tree.map(|tree| tree.aiming_at(objective)),
            kept: self.kept,
            lemmas: required(lemmas, "lemmas")?,
            root: required(root, "root")?,
            ..Proof::bare(&puzzle, objective, required(lower_bound, "lower_bound")?)
        })
    }
}

struct Parts<'f, 'a, 't>(&'f mut Fields<'a, 't>);

impl<'de> DeserializeSeed<'de> for Parts<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parts: D) -> Result<(), D::Error> {
        parts.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Parts<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of parts")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        while let Some(part) = parts.next_element::<Part>()? {
            self.0.kept += part.keep.len();
            self.0.waiting.push(part);
            self.0.hand_on()?;
        }
        Ok(())
    }
}
