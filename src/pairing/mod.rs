//! Pairs the objects of two inputs.
//!
//! Desired is parsed and kept. Live, which is several times larger, streams past it: each piece
//! is parsed, compared and forgotten.

mod batch;
mod inventory;
mod matcher;
mod wanted;

use foldhash::HashSet;

use self::batch::{Batch, Few, Tally};
pub use self::inventory::{InventoryItem, inventory};
use self::matcher::{Matcher, Seen};
use self::wanted::Wanted;
use crate::compare::{Delta, Place};
use crate::error::{Error, Input};
use crate::input::{Object, Origin, Source, read_piece};
use crate::report::Identity;
use crate::schema::{CRD_MARK, Crds, crd_target};
use crate::{Engine, Options};

/// One result for each desired object, and what was left over.
pub(crate) struct Compared<T> {
    pub results: Vec<T>,
    /// Advice for the results at these indexes.
    pub hints: Vec<(usize, String)>,
    pub unmanaged: Vec<Identity>,
    pub skipped: Vec<String>,
}

/// The objects of a batch that stays in memory.
type Kept<'a, 's> = (Few<(Object<'a>, Origin<'s>)>, Tally<'s>);

impl Engine {
    pub(crate) fn compare_inputs<T: Send + PartialEq>(
        &self,
        desired: &[Source],
        live: &[Source],
        options: &Options,
        report: impl for<'a> Fn(&Place<'_, 'a>, Option<&Delta<'a>>) -> T + Sync,
    ) -> Result<Compared<T>, Error> {
        let (desired, live) =
            (batch::decode(desired, Input::Desired)?, batch::decode(live, Input::Live)?);
        let live_pieces;
        let desired = batch::pieces(&desired);
        let mut desired = batch::batches(&desired);
        // Cutting up a large list takes one core, so the other parses desired meanwhile.
        let kept;
        (live_pieces, kept) = batch::join(
            desired.len() > 1,
            || batch::pieces(&live),
            || batch::map(desired.iter_mut().collect(), keep),
        );
        let mut live = batch::batches(&live_pieces);

        let (mut objects, mut desired_tally) = Kept::default();
        for (more, tally) in kept? {
            objects.extend(more);
            desired_tally.absorb(tally);
        }
        desired_tally.require_content(Input::Desired)?;
        let wanted = Wanted::new(objects, options.namespace.as_deref())?;

        // CRDs must be known before their objects go by. Plain documents pair by position.
        let needs_crds = wanted.objects.iter().any(|(object, _)| object.is_custom());
        let live = batch::map(live.iter_mut().collect(), |batch| {
            let has_crd =
                needs_crds && batch.pieces.iter().any(|piece| contains(piece.text(), CRD_MARK));
            Ok((
                batch.pieces,
                if has_crd || wanted.are_plain() { Some(keep(batch)?) } else { None },
            ))
        })?;
        let kept = live.iter().flat_map(|(_, kept)| kept).flat_map(|(objects, _)| objects);
        let crds = if needs_crds {
            self.crds_among(&wanted, kept.map(|(object, _)| object))
        } else {
            Crds::default()
        };

        let mut position = 0;
        let tasks = live.into_iter().map(|(pieces, kept)| {
            let first = position;
            position += kept.as_ref().map_or(0, |(objects, _)| objects.len());
            (pieces, kept, first)
        });
        let matcher =
            Matcher { engine: self, wanted: &wanted, crds: &crds, options, report: &report };
        let mut seen = Seen::default();
        for more in batch::map(tasks.collect(), |(pieces, kept, first)| {
            matcher.stream(pieces, kept, first)
        })? {
            seen.absorb(more);
        }
        seen.tally.require_content(Input::Live)?;

        let skipped = desired_tally.skipped().chain(seen.tally.skipped()).collect();
        Ok(Compared { skipped, ..matcher.settle(seen)? })
    }

    /// The CRDs among the inputs that define a desired object. Live's is the one that the server
    /// used, so it goes before the engine's, and that before desired's.
    fn crds_among<'l, 'a: 'l>(
        &self,
        wanted: &Wanted,
        live: impl Iterator<Item = &'l Object<'a>>,
    ) -> Crds {
        let desired = || wanted.objects.iter().map(|(object, _)| object);
        let kinds: HashSet<_> = desired().map(|object| (object.group, object.kind)).collect();
        let lacking = desired().filter(|object| !self.has_crd_for(object));
        let lacking: HashSet<_> = lacking.map(|object| (object.group, object.kind)).collect();
        let defines = |object: &Object, kinds: &HashSet<(&str, &str)>| {
            crd_target(object).is_some_and(|it| kinds.contains(&it))
        };

        let mut crds = Crds::default();
        desired().filter(|object| defines(object, &lacking)).for_each(|object| crds.add(object));
        live.filter(|object| defines(object, &kinds)).for_each(|object| crds.add(object));
        crds
    }
}

fn contains(text: &str, mark: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some()
}

fn keep<'a, 's>(batch: &'a mut Batch<'s>) -> Result<Kept<'a, 's>, Error> {
    let (mut objects, mut tally) = Kept::default();
    for piece in batch.pieces {
        let contents = read_piece(piece, &batch.arena)?;
        tally.count(piece, contents.objects.len(), contents.has_list);
        objects.extend(contents.objects);
    }
    Ok((objects, tally))
}
