//! Cursors: a position, with a tag that ties it to one tool and its arguments.
//!
//! A cursor holds no query and grants nothing: the call's own arguments are bound and fenced again.
//! It is the offset, a `c`, the tag and the anchors. Decimal digits take a model fewer tokens than base64.

use ring::hmac;
use serde_json::{Map, Value, json};

use crate::error::{Error, Result};
use crate::read::{ANCHOR_DIGITS, Position};

const TAG_DIGITS: usize = 18;
/// These may differ from one page to the next.
const FREE: [&str; 3] = ["cursor", "limit", "withTotal"];

/// Makes and reads the cursors of one call.
#[derive(Clone, Copy, Debug)]
pub struct Cursors<'a> {
    pub key: &'a hmac::Key,
    pub tool: &'a str,
    /// Normalised, so that their order does not matter.
    pub arguments: &'a Map<String, Value>,
}

impl Cursors<'_> {
    pub fn seal(&self, position: Position) -> String {
        let Position { offset, anchors } = position;
        let bound: Vec<_> = self.arguments.iter().filter(|(name, _)| !FREE.contains(&name.as_str())).collect();
        let tag = format!("{:0TAG_DIGITS$}", self.digest(&json!([self.tool, bound, offset, anchors]), TAG_DIGITS));
        let anchors = anchors.into_iter().take_while(|anchor| *anchor != 0).enumerate();
        let masked = anchors.map(|(index, anchor)| format!("{:0ANCHOR_DIGITS$}", self.mask(&tag, index, anchor)));
        format!("{offset}c{tag}{}", String::from_iter(masked))
    }

    /// Where the call's own cursor points.
    pub fn start(&self) -> Result<Position> {
        let cursor = self.arguments.get("cursor").and_then(Value::as_str).map(str::trim);
        cursor.filter(|cursor| !cursor.is_empty()).map_or_else(|| Ok(Position::default()), |cursor| self.open(cursor))
    }

    pub fn open(&self, cursor: &str) -> Result<Position> {
        let (offset, digits) = cursor.split_once('c').unwrap_or_default();
        let (tag, masked) = digits.split_at_checked(TAG_DIGITS).unwrap_or_default();
        let masked = |index| masked.get(index * ANCHOR_DIGITS..)?.get(..ANCHOR_DIGITS)?.parse().ok();
        let anchors = std::array::from_fn(|index| masked(index).map_or(0, |masked| self.mask(tag, index, masked)));
        let position = Position { offset: offset.parse().unwrap_or(0), anchors };
        // Tags of both are compared, so that the time taken says nothing about the right one.
        let genuine = hmac::sign(self.key, self.seal(position).as_bytes());
        hmac::verify(self.key, cursor.as_bytes(), genuine.as_ref()).map(|()| position).map_err(|_| {
            Error::new(
                "That cursor does not belong to this call. Pass the last nextCursor unchanged, to the same tool and with \
                 the same other arguments, or leave cursor out to start again. A restart of the server ends a cursor too.",
            )
        })
    }

    /// Its own inverse. An anchor may be the hash of a hidden sort field, whose value could be guessed from it.
    fn mask(&self, tag: &str, index: usize, anchor: u32) -> u32 {
        let modulus = 10_u32.pow(ANCHOR_DIGITS as u32);
        (modulus + self.digest(&json!([tag, index]), ANCHOR_DIGITS) as u32 - anchor) % modulus
    }

    fn digest(&self, of: &Value, digits: usize) -> u128 {
        let signature = hmac::sign(self.key, of.to_string().as_bytes());
        signature.as_ref().first_chunk().copied().map_or(0, u128::from_be_bytes) % 10_u128.pow(digits as u32)
    }
}
