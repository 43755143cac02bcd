//! Lists in an order that the service cannot give: every match is read, and only the first few are kept.

use std::cmp::Ordering;

use super::plan::sort_field;
use super::{Page, Position, Source, hash_of};
use crate::error::Result;
use crate::query::{Query, Row};

impl Source<'_> {
    pub(super) async fn list_sorted_here(self, query: &Query, from: Position, limit: u32) -> Result<Page> {
        let mut wide = query.clone();
        let mut order: Vec<_> =
            query.order.iter().map(|by| (wide.shape.slot(sort_field(query.entity, by)), by.descending)).collect();
        let key: Vec<_> = query.entity.key_fields().map(|field| wide.shape.slot(*field)).collect();
        order.extend(key.iter().map(|slot| (*slot, false)));
        let compare = |a: &Row, b: &Row| {
            compare_by(order.iter().map(|(slot, descending)| (a.get(*slot, None), b.get(*slot, None), *descending)))
                .then_with(|| a.values.cmp(&b.values))
        };

        let kept = from.offset as usize + limit as usize + 1;
        let (mut rows, mut total) = (Vec::new(), 0);
        let keep = |row| {
            total += 1;
            rows.push(row);
            if rows.len() == 2 * kept {
                rows.sort_by(compare);
                rows.truncate(kept);
            }
            Ok(())
        };
        self.for_each(&wide, keep).await?;
        rows.sort_by(compare);
        let identity = |row: &Row| hash_of(key.iter().map(|slot| row.get(*slot, None)));
        Ok(Page { total: Some(total), ..Page::of_table(rows, identity, from, limit)? })
    }
}

/// The first difference decides. Each item is two values and whether they sort descending.
pub fn compare_by<T: Ord>(columns: impl IntoIterator<Item = (T, T, bool)>) -> Ordering {
    let mut orders = columns.into_iter().map(|(a, b, descending)| if descending { b.cmp(&a) } else { a.cmp(&b) });
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
