//! Reads every row of a plan once, in constant memory, in the best way that its set allows.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use edmcp_contract::{Feature, Field, Type, Vendor};

use super::plan::Plan;
use super::ranges::read_ranges;
use super::walk::Walk;
use super::{Position, Progress, Source};
use crate::error::{Cause, Error, Result};
use crate::limits::SCAN_ROWS;
use crate::odata::Options;
use crate::query::{Query, Row};

type Sink<'a> = dyn FnMut(Row) -> Result<()> + Send + 'a;

impl Source<'_> {
    /// Hands over every matching row, in no particular order.
    pub async fn for_each(self, query: &Query, mut each: impl FnMut(Row) -> Result<()> + Send) -> Result<()> {
        let plan = self.plan(&Query { order: Vec::new(), ..query.clone() }).await?;
        scan(&plan, self.progress, &mut |row| if plan.checked.matches(&row) { each(row) } else { Ok(()) }).await
    }
}

/// The rows have not been checked against the plan yet.
pub async fn scan<'a>(plan: &'a Plan<'a>, progress: &'a Progress, sink: &'a mut Sink<'a>) -> Result<()> {
    let scan = Scan { plan, progress, sink: Mutex::new(sink), rows: AtomicU64::new(0) };
    // Ignoring case changes how text compares but not how it sorts, so ranges would lose rows.
    let comparable = |key: &Field| key.ty.has_fixed_order() || (key.ty == Type::Text && !plan.ignore_case);
    let has_ranges = |key: &Field| key.filterable && plan.entity.has(Feature::Filter) && !plan.order.is_empty();
    match (plan.entity.key_fields().next(), plan.key.as_slice()) {
        _ if plan.prefers_links() => scan.follow_links().await,
        // It documents no range test on a key.
        _ if plan.endpoint.service.vendor == Vendor::IntegrationSuite => scan.walk().await,
        (Some(field), [slot]) if comparable(field) && has_ranges(field) => read_ranges(scan, *field, *slot).await,
        _ => scan.walk().await,
    }
}

pub struct Scan<'a> {
    pub plan: &'a Plan<'a>,
    progress: &'a Progress,
    sink: Mutex<&'a mut Sink<'a>>,
    rows: AtomicU64,
}

impl Scan<'_> {
    /// One window after another, for keys that have no usable order.
    async fn walk(&self) -> Result<()> {
        let (plan, mut walk) = (self.plan, Walk::new(self.plan, Position::default()));
        // Without an order each window may come from another one, which only the keys and the count can show.
        let mut keys = (plan.order.is_empty() && !plan.key.is_empty()).then(HashSet::new);
        let (mut total, mut is_last) = (None, false);
        while !is_last {
            let first = walk.position.offset == 0;
            let window = walk.next(walk.stride(), first).await?;
            (total, is_last) = (total.or(window.total), window.is_last);
            self.account(window.rows.len() as u64, window.total.filter(|_| first))?;
            for (row, _) in window.rows {
                if keys.as_mut().is_none_or(|keys| keys.insert(plan.key_hash(&row))) {
                    self.hand_over(row)?;
                }
            }
        }
        match keys.map(|keys| keys.len() as u64) {
            Some(distinct) if distinct < total.unwrap_or_else(|| self.rows.load(Ordering::Relaxed)) => {
                Err(Cause::Response.error(
                    "The service's pages have no fixed order, and rows are missing. Narrow it with a condition.",
                ))
            }
            _ => Ok(()),
        }
    }

    /// The service's own pages, from the first to the last.
    async fn follow_links(&self) -> Result<()> {
        let plan = self.plan;
        let mut seen = HashSet::new();
        let decode = |body: &[u8]| {
            let mut keys = HashSet::new();
            let page = plan.decode(body, |row| {
                // Links that count rows give one again after an insert.
                let key = plan.key_hash(&row);
                let is_new = plan.key.is_empty() || !seen.contains(&key);
                keys.insert(key);
                if is_new { self.hand_over(row) } else { Ok(()) }
            })?;
            if !plan.key.is_empty() && page.rows > 0 && page.next_link.is_some() && keys.is_subset(&seen) {
                return Err(no_progress());
            }
            seen = keys;
            self.account(page.rows, page.total)?;
            Ok(page)
        };
        let options = Options { top: None, ..plan.options(1) };
        plan.endpoint.follow(plan.request(&options), u64::MAX, decode).await.map(drop)
    }

    pub fn hand_over(&self, row: Row) -> Result<()> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)(row)
    }

    pub fn account(&self, rows: u64, total: Option<u64>) -> Result<()> {
        let (read, total) = (rows + self.rows.fetch_add(rows, Ordering::Relaxed), total.unwrap_or(0));
        if read.max(total) > SCAN_ROWS {
            return Err(Cause::Limit.error(format!(
                "That needs more than {SCAN_ROWS} rows of {} to be read. Narrow it with a condition, such as a range \
                 of dates.",
                self.plan.entity.set
            )));
        }
        self.progress.add(rows, total);
        Ok(())
    }
}

pub fn no_progress() -> Error {
    Cause::Response.error("The service's pages make no progress, so the answer is unknown.")
}
