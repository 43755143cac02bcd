use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use http::HeaderValue;
use percent_encoding::percent_decode_str;
use rustls::pki_types::CertificateDer;
use rustls::sign::CertifiedKey;
use secrecy::ExposeSecret;
use url::Url;

use super::Prefixed;
use crate::error::Result;
use crate::http::{Trust, authorities, identity};
use crate::{secrets, text_file};

const DEFAULT_TIMEOUT_MS: u32 = 30_000;

/// Where one backend is and how it is reached.
#[derive(Debug)]
pub struct ConnectionSettings {
    /// The prefix of these settings, for messages.
    pub prefix: &'static str,
    /// Without a final slash, a query or credentials.
    pub base: String,
    /// The ABAP client that every request names.
    pub sap_client: Option<String>,
    pub trust: Trust,
    /// Trusted beside the system's own. A token server is checked against them even when the backend is pinned.
    pub authorities: Vec<CertificateDer<'static>>,
    /// The client certificate.
    pub identity: Option<Arc<CertifiedKey>>,
    pub proxy: Option<Proxy>,
    pub timeout: Duration,
    pub concurrency: usize,
}

#[derive(Clone, Debug)]
pub struct Proxy {
    /// Without credentials.
    pub origin: String,
    pub authorization: Option<HeaderValue>,
}

impl ConnectionSettings {
    pub fn read(prefix: &'static str, variables: Prefixed<'_>, base: String, usual_concurrency: u32) -> Result<Self> {
        let timeout = variables.number("TIMEOUT_MS", 1..=3_600_000)?.unwrap_or(DEFAULT_TIMEOUT_MS);
        let extra = pem(variables, "CA_FILE")?.map(|pem| authorities(&pem));
        let extra = extra.transpose().map_err(|error| error.within(variables.name("CA_FILE")))?.unwrap_or_default();
        Ok(Self {
            prefix,
            base,
            sap_client: None,
            trust: trust(variables, &extra)?,
            authorities: extra,
            identity: client_certificate(variables)?,
            proxy: proxy(variables)?,
            timeout: Duration::from_millis(timeout.into()),
            concurrency: variables.number("MAX_CONCURRENCY", 1..=256)?.unwrap_or(usual_concurrency) as usize,
        })
    }
}

/// The setting is a file's path, or the text itself, as a service key has it: there a line ends in `\n`.
fn pem(variables: Prefixed<'_>, setting: &str) -> Result<Option<String>> {
    match variables.text(setting)? {
        Some(text) if text.contains("-----BEGIN") => Ok(Some(text.replace("\\r", "").replace("\\n", "\n"))),
        // No path is this long, and a message would repeat it.
        Some(text) if text.len() > 1024 || text.contains('\n') => {
            Err(variables.invalid(setting, "must be a file's path, or PEM text with its -----BEGIN line."))
        }
        Some(path) => text_file::read(Path::new(path)).map(Some).map_err(|error| {
            error.within(format_args!("{} must name a PEM file (Base-64, not binary)", variables.name(setting)))
        }),
        None => Ok(None),
    }
}

/// The strictest one that is set wins.
fn trust(variables: Prefixed<'_>, extra: &[CertificateDer<'static>]) -> Result<Trust> {
    let anything = variables.switch("ALLOW_SELF_SIGNED")?;
    if let Some(pin) = variables.text("CERT_SHA256")? {
        let why = "must be a certificate's SHA-256 fingerprint: 64 hexadecimal digits, with or without colons.";
        return Trust::pin(pin).ok_or_else(|| variables.invalid("CERT_SHA256", why));
    }
    if anything && extra.is_empty() {
        let (switch, pin) = (variables.name("ALLOW_SELF_SIGNED"), variables.name("CERT_SHA256"));
        log::warn!("{switch} turns certificate checks off. {pin} accepts one self-signed certificate safely.");
        return Ok(Trust::Anything);
    }
    Ok(Trust::Authorities(extra.to_vec()))
}

fn client_certificate(variables: Prefixed<'_>) -> Result<Option<Arc<CertifiedKey>>> {
    let key = pem(variables, "CLIENT_KEY")?;
    if key.is_some() {
        variables.require(&["CLIENT_CERT"])?;
    }
    let Some(chain) = pem(variables, "CLIENT_CERT")? else { return Ok(None) };
    let place = format!("{} and {}", variables.name("CLIENT_CERT"), variables.name("CLIENT_KEY"));
    identity(&chain, key.as_ref().unwrap_or(&chain)).map(Some).map_err(|error| error.within(place))
}

fn proxy(variables: Prefixed<'_>) -> Result<Option<Proxy>> {
    let Some(text) = variables.text("PROXY")? else { return Ok(None) };
    let url = Url::parse(text).ok().filter(|url| url.scheme() == "http");
    let url = url.ok_or_else(|| variables.invalid("PROXY", "must be a URL such as http://HOST:8080."))?;
    let in_url = url.password().map(|password| {
        let [user, password] = [url.username(), password].map(|part| percent_decode_str(part).decode_utf8_lossy());
        secrets::hide_setting(&password);
        secrets::basic(&user, &password)
    });
    let authorization = variables.secret("PROXY_AUTHORIZATION")?.or(in_url).map(|text| -> Result<_> {
        let mut value = HeaderValue::try_from(text.expose_secret())
            .map_err(|_| variables.invalid("PROXY_AUTHORIZATION", "is not valid in a header."))?;
        value.set_sensitive(true);
        Ok(value)
    });
    Ok(Some(Proxy { origin: url.origin().ascii_serialization(), authorization: authorization.transpose()? }))
}
