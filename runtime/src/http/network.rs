//! Pooled connections, direct or through the operator's proxy.
//!
//! hyper's client follows no redirect, reads no proxy variable and repeats no request that has left.

#![expect(clippy::disallowed_types, reason = "this is the one HTTP client")]

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::header::PROXY_AUTHORIZATION;
use http::uri::Scheme;
use http::{Request, Uri};
use http_body_util::Full;
use hyper::rt::{Read, ReadBufCursor, Write};
use hyper_rustls::HttpsConnector;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::client::legacy::{Client, ResponseFuture};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use rustls::ClientConfig;
use tokio::net::TcpStream;
use tower_service::Service;

use crate::settings::Proxy;

/// The Service Layer closes a connection after five idle seconds.
const IDLE: Duration = Duration::from_secs(4);
/// A firewall may forget a connection that is silent during a long query.
const KEEPALIVE: Duration = Duration::from_secs(15);

pub type Breakdown = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug)]
pub struct Network {
    client: Client<HttpsConnector<Route>, Full<Bytes>>,
    proxy: Option<Proxy>,
}

impl Network {
    pub fn new(tls: ClientConfig, proxy: Option<Proxy>) -> Self {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_keepalive(Some(KEEPALIVE));
        let client = Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(IDLE)
            .http1_title_case_headers(true)
            .build((Route { tcp, proxy: proxy.clone() }, tls).into());
        Self { client, proxy }
    }

    pub fn send(&self, mut request: Request<Full<Bytes>>) -> ResponseFuture {
        // Inside a tunnel the header would reach the backend.
        if let Some(proxy) = self.proxy.as_ref().filter(|_| is_plain(request.uri())) {
            request.headers_mut().extend(proxy.authorization.clone().map(|value| (PROXY_AUTHORIZATION, value)));
        }
        self.client.request(request)
    }
}

fn is_plain(uri: &Uri) -> bool {
    uri.scheme() == Some(&Scheme::HTTP)
}

/// Opens the connection that a backend's TLS, if it has any, then runs over.
#[derive(Clone, Debug)]
struct Route {
    tcp: HttpConnector,
    proxy: Option<Proxy>,
}

impl Service<Uri> for Route {
    type Response = Link;
    type Error = Breakdown;
    type Future = BoxFuture<'static, Result<Link, Breakdown>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Breakdown>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, backend: Uri) -> Self::Future {
        let Self { mut tcp, proxy } = self.clone();
        Box::pin(async move {
            let is_forwarded = proxy.is_some() && is_plain(&backend);
            let stream = match proxy {
                None => tcp.call(backend).await?,
                Some(proxy) if is_forwarded => tcp.call(proxy.origin.parse()?).await?,
                Some(proxy) => {
                    let tunnel = Tunnel::new(proxy.origin.parse()?, tcp);
                    proxy.authorization.into_iter().fold(tunnel, Tunnel::with_auth).call(backend).await?
                }
            };
            Ok(Link { stream, is_forwarded })
        })
    }
}

/// A stream that tells hyper whether a request's target must be its whole URL.
struct Link {
    stream: TokioIo<TcpStream>,
    is_forwarded: bool,
}

type Io<T> = Poll<io::Result<T>>;

impl Connection for Link {
    fn connected(&self) -> Connected {
        Connected::new().proxy(self.is_forwarded)
    }
}

impl Read for Link {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: ReadBufCursor<'_>) -> Io<()> {
        Pin::new(&mut self.stream).poll_read(context, into)
    }
}

impl Write for Link {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Io<usize> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Io<()> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Io<()> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
