//! Runs of input that are parsed together, on one core and into one arena.

use smallvec::SmallVec;

use crate::document::Arena;
use crate::error::{Error, ErrorKind, Fault, Input};
use crate::input::{self, Piece, Source, Text};

/// Most calls have one source on each side, with one object in it.
pub(super) type Few<T> = SmallVec<[T; 1]>;

/// Large enough to outweigh handing it to a core, and small enough to spread the work.
const BATCH_BYTES: usize = 128 << 10;

pub(super) fn decode<'s>(sources: &[Source<'s>], input: Input) -> Result<Few<Text<'s>>, Error> {
    sources.iter().map(|source| source.decode(input)).collect()
}

pub(super) fn pieces<'s>(texts: &'s [Text<'s>]) -> Vec<Piece<'s>> {
    let mut pieces = Vec::new();
    texts.iter().for_each(|text| input::split(text, &mut pieces));
    pieces
}

pub(super) struct Batch<'s> {
    pub pieces: &'s [Piece<'s>],
    /// Holds the batch's objects, if they are kept.
    pub arena: Arena,
}

pub(super) fn batches<'s>(pieces: &'s [Piece<'s>]) -> Few<Batch<'s>> {
    let mut bytes = 0;
    let runs = pieces.split_inclusive(|piece| {
        bytes += piece.range.len();
        bytes >= BATCH_BYTES && std::mem::take(&mut bytes) > 0
    });
    runs.map(|pieces| Batch { pieces, arena: Arena::default() }).collect()
}

/// Maps in order, on all cores if there is more than one task and the build has threads.
pub(super) fn map<T: Send, R: Send>(
    tasks: Few<T>,
    run: impl Fn(T) -> Result<R, Error> + Send + Sync,
) -> Result<Few<R>, Error> {
    #[cfg(feature = "parallel")]
    if tasks.len() > 1 {
        use rayon::prelude::*;
        // Collected whole, so that the error is the first in the input and not the first in time.
        return tasks.into_vec().into_par_iter().map(run).collect::<Vec<_>>().into_iter().collect();
    }
    tasks.into_iter().map(run).collect()
}

/// Runs both jobs, at once if that `is_worth_it` and the build has threads.
pub(super) fn join<A: Send, B: Send>(
    is_worth_it: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_worth_it {
        #[cfg(feature = "parallel")]
        return rayon::join(first, second);
    }
    (first(), second())
}

/// What the pieces of one input held, beside their objects.
#[derive(Default)]
pub(super) struct Tally<'s> {
    pub objects: usize,
    pub has_list: bool,
    /// The source of each piece, and whether that piece had an object.
    sources: Few<(&'s Text<'s>, bool)>,
}

impl<'s> Tally<'s> {
    pub fn count(&mut self, piece: &Piece<'s>, objects: usize, has_list: bool) {
        self.objects += objects;
        self.has_list |= has_list;
        self.note(piece.source, objects > 0 || has_list);
    }

    fn note(&mut self, source: &'s Text<'s>, used: bool) {
        match self.sources.last_mut() {
            Some((last, was_used)) if std::ptr::eq(*last, source) => *was_used |= used,
            _ => self.sources.push((source, used)),
        }
    }

    pub fn absorb(&mut self, later: Self) {
        self.objects += later.objects;
        self.has_list |= later.has_list;
        later.sources.into_iter().for_each(|(source, used)| self.note(source, used));
    }

    /// The names of the sources that held no manifest.
    pub fn skipped(&self) -> impl Iterator<Item = String> {
        self.sources.iter().filter(|(_, used)| !used).map(|(source, _)| source.name.to_owned())
    }

    /// A failed command leaves an empty input behind, which must not pass for "nothing to compare".
    /// Only live may have no objects, and only if it says so with an empty list.
    pub fn require_content(&self, input: Input) -> Result<(), Error> {
        let help = match input {
            Input::Live => "if none of the objects exists, pass an empty list: []",
            _ => "check the command that wrote it; a kustomization must be built first",
        };
        let empty = || {
            Fault::new(ErrorKind::Manifest, "the input is empty: it holds no objects").help(help)
        };
        if let Some((source, _)) =
            self.sources.iter().find(|(source, used)| !used && !source.in_folder)
        {
            return Err(source.error(empty()));
        }
        let may_be_empty = input == Input::Live && self.has_list;
        if self.objects > 0 || may_be_empty { Ok(()) } else { Err(empty().in_input(input)) }
    }
}
