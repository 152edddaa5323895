//! Lists what desired asks for, so that a host can fetch live.

use super::batch::{self, Batch};
use super::keep;
use crate::error::{Error, ErrorKind, Fault, Input};
use crate::input::Source;
use crate::report::Identity;

/// An object to fetch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InventoryItem {
    /// Its namespace is empty if the manifest names none.
    pub identity: Identity,
    /// Whether its kind is not built in, so that its CRD is worth fetching too.
    pub is_custom: bool,
}

/// The objects that desired names. One whose name the server is to generate is left out.
///
/// # Errors
/// If desired cannot be read, or holds a plain document.
pub fn inventory(desired: &[Source]) -> Result<Vec<InventoryItem>, Error> {
    let texts = batch::decode(desired, Input::Desired)?;
    let pieces = batch::pieces(&texts);
    let items = batch::map(batch::batches(&pieces), list)?;
    Ok(items.into_iter().flatten().collect())
}

fn list(mut batch: Batch) -> Result<Vec<InventoryItem>, Error> {
    let (objects, _) = keep(&mut batch)?;
    if let Some((_, origin)) = objects.iter().find(|(object, _)| object.is_plain()) {
        let fault =
            Fault::new(ErrorKind::Manifest, "a document with no apiVersion is in no cluster");
        return Err(origin.error(fault.help("pass the live document too")));
    }
    let named = objects.iter().map(|(object, _)| object).filter(|object| !object.name.is_empty());
    Ok(named
        .map(|it| InventoryItem { identity: it.identity(), is_custom: it.is_custom() })
        .collect())
}
