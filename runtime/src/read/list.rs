use super::walk::{Walk, anchor_of};
use super::{Position, Source};
use crate::error::Result;
use crate::limits::LIST_ROWS_EXAMINED;
use crate::query::{Query, Row, Shape};

/// Consecutive rows of an answer.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Each with the position after it.
    pub rows: Vec<(Row, Position)>,
    /// Where to go on, unless no further row matches.
    pub next: Option<Position>,
    pub total: Option<u64>,
}

impl Page {
    /// One page of a whole table that is made anew for each call.
    ///
    /// A position holds a digest of the rows before it. If others are there now, some row would come twice or never.
    pub fn of_table(rows: Vec<Row>, identity: impl Fn(&Row) -> u64, from: Position, limit: u32) -> Result<Self> {
        let mut rows = rows.into_iter().zip(1..).scan(0_u64, |digest, (row, offset)| {
            *digest = digest.wrapping_add(identity(&row));
            Some((row, Position { offset, anchors: [anchor_of(*digest), 0, 0, 0] }))
        });
        if rows.by_ref().take(from.offset as usize).last().map_or_default(|(_, after)| after) != from {
            return Err(Position::lost());
        }
        let shown: Vec<_> = rows.by_ref().take(limit as usize).collect();
        let next = rows.next().and(shown.last()).map(|(_, after)| *after);
        Ok(Self { rows: shown, next, total: None })
    }
}

impl Source<'_> {
    /// Up to `limit` matching rows after a position. Their values start with the query's shape.
    pub async fn list(self, query: &Query, from: Position, limit: u32, with_total: bool) -> Result<Page> {
        let plan = self.plan(query).await?;
        if plan.order.is_empty() && !query.order.is_empty() {
            let page = self.list_sorted_here(query, from, limit).await?;
            return Ok(Page { total: page.total.filter(|_| with_total), ..page });
        }
        let exact = plan.checked.passes_all();
        // One more than asked for shows whether the list goes on.
        let mut wanted = limit + 1;
        let (mut walk, mut page, mut examined) = (Walk::new(&plan, from), Page::default(), 0);
        // Without windows every step would start at the first row again, so there is only one.
        let step = if plan.has_windows() { walk.stride() } else { LIST_ROWS_EXAMINED as u32 };
        if !exact && !plan.has_windows() {
            wanted = step;
        }
        loop {
            let window = walk.next(wanted, with_total && exact && page.total.is_none()).await?;
            page.total = page.total.or(window.total).filter(|_| with_total && exact);
            let read = window.rows.len() as u64;
            examined += read.max(1);
            page.rows.extend(window.rows.into_iter().filter(|(row, _)| plan.checked.matches(row)));
            if page.rows.len() > limit as usize {
                page.rows.truncate(limit as usize);
                page.next = Some(page.rows.last().map_or(from, |(_, after)| *after));
                break;
            }
            if window.is_last || examined >= LIST_ROWS_EXAMINED {
                page.next = (!window.is_last).then_some(walk.position);
                break;
            }
            if !exact {
                self.progress.add(read, 0);
                wanted = step;
            }
        }
        if with_total && page.total.is_none() {
            let whole = from.offset == 0 && page.next.is_none();
            page.total = Some(if whole { page.rows.len() as u64 } else { self.count(query).await? });
        }
        Ok(page)
    }

    async fn count(self, query: &Query) -> Result<u64> {
        let shape = if query.entity.key.is_empty() { query.shape.clone() } else { Shape::default() };
        let mut count = 0;
        let counting = |_| {
            count += 1;
            Ok(())
        };
        self.for_each(&Query { shape, ..query.clone() }, counting).await?;
        Ok(count)
    }
}
