//! The only way out of the process: the gate, and the client behind it.

#[cfg(feature = "write")]
mod change;
mod client;
mod gate;
mod network;
mod retry;
mod tls;

#[cfg(feature = "write")]
pub use change::{CSRF_TOKEN, Change, Permit};
pub use client::{Client, Response};
pub use gate::{Read, Request, Resource, Wants};
pub use retry::retry_after;
pub use tls::{Trust, authorities, identity};

/// Takes a response's body piece by piece, in place of memory.
pub trait Sink: Send + Sync + std::fmt::Debug {
    /// Called again, to start over, if the request is repeated.
    fn begin(&self, announced_bytes: Option<u64>) -> crate::error::Result<()>;
    fn write(&self, bytes: &[u8]) -> crate::error::Result<()>;
}
