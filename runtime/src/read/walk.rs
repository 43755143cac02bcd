//! Reads rows in any order, window by window.
//!
//! `$skip` is no snapshot: an insert before the offset repeats a row and a delete loses one. So a
//! position also remembers the last few rows, and each window starts a little early and resumes
//! after the latest of them that it finds. A next link is often an offset too, so it ends a window.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use edmcp_contract::Feature;

use super::plan::Plan;
use super::scan::no_progress;
use crate::error::{Cause, Error, Result};
use crate::odata::Options;
use crate::query::Row;

const ANCHORS: usize = 4;
pub const ANCHOR_DIGITS: usize = 9;
/// How far the remembered rows are looked for when they are not where they were.
const DRIFT: u32 = 500;
/// Inserts can fill one window up to the position. This many in a row without a new row lead nowhere.
const STALLS: u32 = 3;

/// A place in a sequence of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The rows before it.
    pub offset: u32,
    /// Hashes of the last of them, the latest first. 0 is none.
    pub anchors: [u32; ANCHORS],
}

impl Position {
    pub fn at(offset: u32) -> Self {
        Self { offset, ..Self::default() }
    }

    pub fn lost() -> Error {
        Error::new("The data has changed too much while it was read. Call again, without a cursor.")
    }
}

/// The same in every run of one program, so that a cursor outlives its process.
pub fn hash_of<T: Hash>(values: impl IntoIterator<Item = T>) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.into_iter().for_each(|value| value.hash(&mut hasher));
    hasher.finish()
}

/// As much of a hash as a cursor keeps, and never 0.
pub fn anchor_of(hash: u64) -> u32 {
    (hash % (10_u64.pow(ANCHOR_DIGITS as u32) - 1)) as u32 + 1
}

pub struct Walk<'a> {
    plan: &'a Plan<'a>,
    pub position: Position,
    /// The latest count, if one was asked for.
    total: Option<u64>,
    stalls: u32,
}

pub struct Window {
    /// Each with the position after it. They have not been checked against the plan yet.
    pub rows: Vec<(Row, Position)>,
    pub is_last: bool,
    pub total: Option<u64>,
}

/// What one request and its links have brought.
#[derive(Default)]
struct Fetched {
    rows: Vec<Row>,
    /// The number of rows after each page.
    page_ends: Vec<usize>,
    goes_on: bool,
    total: Option<u64>,
}

impl<'a> Walk<'a> {
    pub fn new(plan: &'a Plan<'a>, position: Position) -> Self {
        Self { plan, position, total: None, stalls: 0 }
    }

    /// The most further rows whose window, with its overlap, is one page.
    pub fn stride(&self) -> u32 {
        self.plan.page_size() - ANCHORS as u32
    }

    /// About `wanted` further rows: fewer or more when the data has shifted, and fewer when pages are short.
    pub async fn next(&mut self, wanted: u32, count: bool) -> Result<Window> {
        let anchored = self.position.anchors != [0; ANCHORS];
        // An older row counts only in the wide window: the latest may lie just beyond the narrow one.
        let reaches = if anchored { &[(ANCHORS as u32, 0, 1), (DRIFT, DRIFT, ANCHORS)][..] } else { &[(0, 0, 0)] };
        for &(back, ahead, trusted) in reaches {
            let back = back.min(self.position.offset);
            let (skip, top) = (self.position.offset - back, back + wanted + ahead);
            let Fetched { mut rows, page_ends, mut goes_on, total } = self.fetch(skip, top, count).await?;
            let Some(seen) = self.seen_among(&rows, trusted) else { continue };
            if let Some(&end) = page_ends.iter().find(|end| **end > seen).filter(|_| self.plan.distrusts_links()) {
                goes_on |= end < rows.len();
                rows.truncate(end);
            }
            let reached = skip + u32::try_from(rows.len()).map_err(Error::new)?;
            self.stalls = if goes_on && seen == rows.len() { self.stalls + 1 } else { 0 };
            if self.stalls == STALLS {
                return Err(Cause::Response.error("The service's pages repeat their rows, so the answer is unknown."));
            }
            // A service may cap every window without a link, and only the first has a count.
            self.total = total.or(self.total);
            goes_on |= seen < rows.len() && self.total.is_some_and(|total| total > reached.into());
            self.position.offset = skip + u32::try_from(seen).map_err(Error::new)?;
            let rows = rows.drain(seen..).map(|row| self.pass(row)).collect();
            return Ok(Window { rows, is_last: !goes_on, total });
        }
        Err(Position::lost())
    }

    /// How many of these rows lie before the position, going by its latest few anchors.
    fn seen_among(&self, rows: &[Row], anchors: usize) -> Option<usize> {
        let found = |anchor: &u32| rows.iter().position(|row| self.anchor(row) == *anchor).map(|index| index + 1);
        match self.position.anchors {
            [0, ..] => Some(0),
            all => all.iter().take(anchors).find_map(found),
        }
    }

    /// What the service cannot skip or cut is dropped here.
    async fn fetch(&self, skip: u32, top: u32, count: bool) -> Result<Fetched> {
        let plan = self.plan;
        let (sent_skip, dropped) = if plan.entity.has(Feature::Skip) { (skip, 0) } else { (0, skip) };
        let end = dropped.saturating_add(top);
        let (mut fetched, mut index, mut keys) = (Fetched::default(), 0_u64, HashSet::new());
        let key = |row: &Row| plan.key_hash(row);
        let mut first_keys = HashSet::new();
        let decode = |body: &[u8]| {
            let (start, Fetched { rows, page_ends, goes_on, .. }) = (index, &mut fetched);
            // Only a later page can repeat a row.
            let is_later = !page_ends.is_empty() && !plan.key.is_empty();
            keys.extend(rows.iter().skip(keys.len()).filter(|_| is_later).map(key));
            let mut page = plan.decode(body, |row| {
                if index == start && !plan.key.is_empty() && !first_keys.insert(key(&row)) {
                    return Err(no_progress());
                }
                if (u64::from(dropped)..end.into()).contains(&index) && (!is_later || keys.insert(key(&row))) {
                    rows.push(row);
                }
                index += 1;
                Ok(())
            })?;
            page_ends.push(rows.len());
            let has_new_rows = || self.seen_among(rows, 1).is_some_and(|seen| seen < rows.len());
            *goes_on = page.next_link.take_if(|_| plan.distrusts_links() && has_new_rows()).is_some();
            Ok(page)
        };
        let options = Options { skip: sent_skip.into(), count, ..plan.options(end) };
        let envelope = plan.endpoint.follow(plan.request(&options), end.into(), decode).await?;
        // No link comes when `$top` is reached, whether or not more rows match.
        let counts_more = envelope.total.is_some_and(|total| total > u64::from(sent_skip) + envelope.rows);
        let is_capped = fetched.page_ends.len() == 1 && plan.may_be_capped(envelope.rows);
        fetched.goes_on |= envelope.rows >= end.into() || counts_more || is_capped;
        Ok(Fetched { total: envelope.total, ..fetched })
    }

    fn pass(&mut self, row: Row) -> (Row, Position) {
        let [latest, second, third, _] = self.position.anchors;
        let anchors = [self.anchor(&row), latest, second, third];
        self.position = Position { offset: self.position.offset.saturating_add(1), anchors };
        (row, self.position)
    }

    /// Rows without a key cannot be told apart, so they give none.
    fn anchor(&self, row: &Row) -> u32 {
        if self.plan.identity.is_empty() {
            return 0;
        }
        anchor_of(hash_of(self.plan.identity.iter().map(|slot| row.get(*slot, None))))
    }
}
