//! Answers queries, supplying what the service lacks.
//!
//! A [`plan::Plan`] adds the entity's fence and splits the filter into what the service evaluates
//! and what is checked here. A list then walks the rows in the caller's order, a scan reads all of
//! them by key ranges, and an aggregate asks for `$apply` or scans.

mod aggregate;
mod list;
mod matcher;
mod media;
mod plan;
mod probe;
mod progress;
mod pushdown;
mod ranges;
mod record;
mod routine;
mod scan;
mod sorted;
mod walk;

pub use list::Page;
pub use matcher::Matcher;
pub use progress::{Progress, Scanned};
pub use record::not_found;
pub use routine::Outcome;
pub use sorted::compare_by;
pub use walk::{ANCHOR_DIGITS, Position, hash_of};

use crate::target::Target;

/// Read access for one call. It takes queries, and never a method, a URL or a body.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub endpoints: &'a Target,
    pub progress: &'a Progress,
}
