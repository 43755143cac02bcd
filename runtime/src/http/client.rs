use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytes::Bytes;
use edmcp_demo::Backend;
use http::HeaderValue;
use http::header::CONTENT_LENGTH;
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Incoming};
use tokio::sync::Semaphore;
use url::Url;

use super::gate::{Admitted, Request, admit};
use super::network::{Breakdown, Network};
use super::retry::{Backoff, Pause, retry_after};
use super::{Sink, Trust, tls};
use crate::auth::Grant;
use crate::error::{Cause, Error, Result};
use crate::limits::{METADATA_BYTES, METADATA_PATIENCE, RESPONSE_BYTES};
use crate::secrets::backend_text;
use crate::settings::ConnectionSettings;

pub type Response = http::Response<Bytes>;

/// Sends admitted requests to one backend, a bounded number at a time.
#[derive(Debug)]
pub struct Client {
    pub settings: ConnectionSettings,
    demo: Option<Arc<dyn Backend>>,
    /// Built on first use: loading the system's certificates takes longer than all the rest of start-up.
    networks: [OnceLock<Result<Network>>; 3],
    turns: Semaphore,
    pause: Pause,
}

/// Who a request goes to, which decides what certificates are accepted.
#[derive(Clone, Copy)]
enum Peer {
    Backend,
    /// A sign-in server on another port of the backend's host. It may share the backend's certificate.
    Neighbour,
    /// What is pinned or waived for the backend does not apply to it.
    Stranger,
}

/// How an exchange failed.
enum Failure {
    /// Nothing was sent.
    Unreachable(Breakdown),
    Broken(Breakdown),
    Other(Error),
}

impl Client {
    pub fn new(settings: ConnectionSettings, demo: Option<Arc<dyn Backend>>) -> Self {
        Self {
            turns: Semaphore::new(settings.concurrency),
            settings,
            demo,
            networks: Default::default(),
            pause: Pause::default(),
        }
    }

    /// A request keeps its turn while it waits for a busy backend, so the load eases.
    pub async fn send(&self, request: Request<'_>, grant: Option<&Grant>) -> Result<Response> {
        let _turn = self.turns.acquire().await;
        let mut backoff = Backoff::default();
        loop {
            self.pause.over().await;
            let response = self.exchange(request, grant).await?;
            let wait = backoff.after(&response, request.is_read()).filter(|_| !request.is_unguarded());
            let Some(wait) = wait else { return Ok(response) };
            self.pause.extend(retry_after(&response).unwrap_or_default());
            tokio::time::sleep(wait).await;
        }
    }

    async fn exchange(&self, request: Request<'_>, grant: Option<&Grant>) -> Result<Response> {
        let mut outcome = self.attempt(request, grant).await;
        // The backend may have closed a pooled connection just as it was reused.
        if request.is_read() && matches!(outcome, Err(Failure::Broken(_))) {
            outcome = self.attempt(request, grant).await;
        }
        if matches!(outcome, Ok(_) | Err(Failure::Unreachable(_))) {
            request.set_in_doubt(false);
        }
        let explain = |what, why: Breakdown| self.explain(what, &*why, self.address(request, grant).0);
        outcome.map_err(|failure| match failure {
            Failure::Unreachable(why) => explain("Cannot connect to", why),
            Failure::Broken(why) => explain("The connection broke before a whole answer from", why),
            Failure::Other(error) => error,
        })
    }

    /// The URL that a request goes to or below, and the ABAP client that it names.
    fn address<'a>(&'a self, request: Request<'a>, grant: Option<&'a Grant>) -> (&'a str, Option<&'a str>) {
        let client = self.settings.sap_client.as_deref();
        match (request.sign_in_url(), grant.and_then(|grant| grant.destination.as_ref())) {
            (Some(url), _) => (url.without_query(), None),
            (_, Some(destination)) => (&destination.base, client.or(destination.sap_client.as_deref())),
            _ => (&self.settings.base, client),
        }
    }

    fn peer(&self, request: Request<'_>) -> Peer {
        let Some(url) = request.sign_in_url().map(|url| url.url()) else { return Peer::Backend };
        match Url::parse(&self.settings.base) {
            Ok(base) if base.origin() == url.origin() => Peer::Backend,
            Ok(base) if base.host() == url.host() => Peer::Neighbour,
            _ => Peer::Stranger,
        }
    }

    async fn attempt(&self, request: Request<'_>, grant: Option<&Grant>) -> Result<Response, Failure> {
        let (timeout, most_bytes) = match request.is_metadata() || request.sink().is_some() {
            true => (self.settings.timeout * METADATA_PATIENCE, METADATA_BYTES),
            false => (self.settings.timeout, RESPONSE_BYTES),
        };
        let sink = request.sink();
        let (peer, (base, sap_client)) = (self.peer(request), self.address(request, grant));
        let request = admit(base, request, grant).map_err(Failure::Other)?;
        let request = sap_client.into_iter().fold(request, Admitted::in_client);
        // The query is not logged: it holds the company's data.
        let line = log::log_enabled!(log::Level::Debug).then(|| format!("{} {}", request.method, request.url.path()));
        let started = Instant::now();
        let response = match &self.demo {
            Some(backend) => in_process(backend.as_ref(), request, sink).await?,
            None => tokio::time::timeout(timeout, self.over_network(peer, request, most_bytes, sink)).await.map_err(
                |_| {
                    let (prefix, waited) = (self.settings.prefix, timeout.as_millis());
                    Failure::Other(Cause::Connection.error(format!(
                        "The request timed out after {waited} ms. Narrow the question, or raise {prefix}_TIMEOUT_MS."
                    )))
                },
            )??,
        };
        log::debug!("{} {} in {} ms", line.unwrap_or_default(), response.status(), started.elapsed().as_millis());
        Ok(response)
    }

    async fn over_network(
        &self,
        peer: Peer,
        request: Admitted,
        most_bytes: usize,
        sink: Option<&dyn Sink>,
    ) -> Result<Response, Failure> {
        let sending = self.network(peer).map_err(Failure::Other)?.send(outgoing(request)?.map(Full::new));
        let failure = |why: hyper_util::client::legacy::Error| match why.is_connect() {
            true => Failure::Unreachable(why.into()),
            false => Failure::Broken(why.into()),
        };
        let (head, mut incoming) = sending.await.map_err(failure)?.into_parts();

        if let Some(sink) = sink.filter(|_| head.status.is_success()) {
            sink.begin(incoming.size_hint().exact()).map_err(Failure::Other)?;
            while let Some(chunk) = next_chunk(&mut incoming).await? {
                sink.write(&chunk).map_err(Failure::Other)?;
            }
        }
        let too_large = || {
            let why = format!("The response is over {} MiB. Ask for fewer rows or fields.", most_bytes >> 20);
            Failure::Other(Cause::Limit.error(why))
        };
        let announced = usize::try_from(incoming.size_hint().lower()).ok();
        let mut body = Vec::with_capacity(announced.filter(|bytes| *bytes <= most_bytes).ok_or_else(too_large)?);
        while let Some(chunk) = next_chunk(&mut incoming).await? {
            if body.len() + chunk.len() > most_bytes {
                return Err(too_large());
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response::from_parts(head, body.into()))
    }

    fn network(&self, peer: Peer) -> Result<&Network> {
        let [backend, neighbour, stranger] = &self.networks;
        let (own, usual) = (|| self.settings.trust.clone(), || Trust::Authorities(self.settings.authorities.clone()));
        let network = match peer {
            Peer::Backend => backend.get_or_init(|| self.build(vec![own()])),
            Peer::Neighbour => neighbour.get_or_init(|| self.build(vec![own(), usual()])),
            Peer::Stranger => stranger.get_or_init(|| self.build(vec![usual()])),
        };
        network.as_ref().map_err(Error::clone)
    }

    fn build(&self, trusts: Vec<Trust>) -> Result<Network> {
        Ok(Network::new(tls::configuration(trusts, self.settings.identity.clone())?, self.settings.proxy.clone()))
    }

    fn explain(&self, what: &str, mut cause: &(dyn std::error::Error + 'static), base: &str) -> Error {
        let ConnectionSettings { prefix, proxy, .. } = &self.settings;
        loop {
            if let Some(untrusted) = tls::untrusted(cause) {
                return Cause::Certificate.error(format!(
                    "The certificate of {base} is not trusted: {untrusted} If the administrator confirms that \
                     fingerprint, set {prefix}_CERT_SHA256 to it. For a company's own authority, set {prefix}_CA_FILE."
                ));
            }
            // An I/O error's `source` skips the error that it wraps.
            let wrapped = cause.downcast_ref::<std::io::Error>().and_then(|error| error.get_ref());
            match wrapped.map(|inner| inner as _).or_else(|| cause.source()) {
                Some(inner) => cause = inner,
                None => break,
            }
        }
        let through = proxy.as_ref().map_or_default(|proxy| format!(" through {}", proxy.origin));
        Cause::Connection.error(format!("{what} {base}{through}: {}.", backend_text(&cause.to_string())))
    }
}

fn outgoing(request: Admitted) -> Result<http::Request<Bytes>, Failure> {
    let Admitted { method, url, mut headers, body, .. } = request;
    // An empty body still needs its length: Apache answers a POST without one with 411.
    if method != http::Method::GET {
        headers.insert(CONTENT_LENGTH, HeaderValue::from(body.len()));
    }
    let mut outgoing = http::Request::new(body);
    *outgoing.uri_mut() = String::from(url).try_into().map_err(|why| Failure::Other(Error::new(why)))?;
    *outgoing.method_mut() = method;
    *outgoing.headers_mut() = headers;
    Ok(outgoing)
}

async fn next_chunk(body: &mut Incoming) -> Result<Option<Bytes>, Failure> {
    let frame = body.frame().await.transpose().map_err(|why| Failure::Broken(why.into()))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

async fn in_process(backend: &dyn Backend, request: Admitted, sink: Option<&dyn Sink>) -> Result<Response, Failure> {
    let outgoing = outgoing(request)?;
    // As a socket would, so that other calls and cancellations get their turn.
    tokio::task::yield_now().await;
    let response = backend.respond(&outgoing);
    if let Some(sink) = sink.filter(|_| response.status().is_success()) {
        sink.begin(None).and_then(|()| sink.write(response.body())).map_err(Failure::Other)?;
    }
    Ok(response)
}
