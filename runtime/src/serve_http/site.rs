//! The names that the server goes by, and the web pages that may call it.

use std::net::{IpAddr, SocketAddr};

use edmcp_contract::text::quote;
use http::header::{HOST, ORIGIN};
use http::{HeaderMap, HeaderValue, StatusCode};
use serde::Deserialize;
use url::Url;

use super::refusal::Refusal;
use crate::error::Result;
use crate::settings::{Environment, Prefixed};

#[derive(Debug)]
pub struct Site {
    /// Where clients reach `/mcp`. It never comes from a request, whose sender could choose it.
    pub url: Url,
    prefix: &'static str,
    hosts: Vec<String>,
    origins: Vec<String>,
}

/// Cloud Foundry's `VCAP_APPLICATION`.
#[derive(Default, Deserialize)]
struct Application {
    application_uris: Vec<String>,
}

impl Site {
    pub fn read(
        environment: &Environment,
        prefix: &'static str,
        bound: SocketAddr,
        audience: Option<Url>,
    ) -> Result<Self> {
        let variables = environment.under(prefix);
        let application =
            environment.under("VCAP").text("APPLICATION")?.and_then(|json| serde_json::from_str(json).ok());
        let Application { application_uris } = application.unwrap_or_default();
        let routes: Vec<_> = application_uris.iter().filter_map(|route| web_url(&format!("https://{route}"))).collect();
        let public = each(variables, "PUBLIC_URL", "a URL such as https://mcp.example.com/mcp", web_url)?;
        let mut urls: Vec<_> = public.into_iter().chain(routes).chain(audience).collect();
        urls.extend(web_url(&format!("http://{bound}")));
        let mut url = urls.first().cloned().ok_or_else(|| variables.invalid("PUBLIC_URL", "must be set."))?;
        if url.path() == "/" {
            url.set_path("/mcp");
        }
        let mut hosts = each(variables, "ALLOWED_HOSTS", "names such as mcp.example.com", |name| {
            let url = web_url(&format!("http://{name}")).filter(|url| url.path() == "/" && !name.contains('*'))?;
            url.host_str().map(String::from)
        })?;
        hosts.extend(urls.iter().filter_map(Url::domain).chain(["localhost"]).map(String::from));
        let origins = each(variables, "ALLOWED_ORIGINS", "origins such as https://app.example.com", |origin| {
            let url = web_url(origin).filter(|url| url.path() == "/" && !origin.contains('*'))?;
            Some(url.origin().ascii_serialization())
        })?;
        Ok(Self { url, prefix, hosts, origins })
    }

    /// Where RFC 9728 puts the metadata of [`Self::url`].
    pub fn metadata_url(&self) -> String {
        format!("{}{}{}", self.url.origin().ascii_serialization(), super::route::METADATA, self.url.path())
    }

    /// A page can point its own name at this machine. It cannot do that with an IP address.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        // A proxy that replaces Host keeps the first one here. The header can only refuse a request.
        let forwarded = headers.get_all("x-forwarded-host").into_iter();
        let named = headers.get_all(HOST).into_iter().chain(forwarded);
        let mut names = named.flat_map(|names| names.to_str().unwrap_or_default().split(','));
        let Some(name) = names.find(|name| !self.is_own(name.trim())).or((!headers.contains_key(HOST)).then_some(""))
        else {
            return Ok(());
        };
        let (name, prefix) = (quote(name), self.prefix);
        let why =
            format!("This server is not {name}. Its operator can set {prefix}_PUBLIC_URL or {prefix}_ALLOWED_HOSTS.");
        Err(Refusal::new(StatusCode::FORBIDDEN, why))
    }

    fn is_own(&self, authority: &str) -> bool {
        let host_and_port = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let host = host_and_port.map_or(authority, |(host, _)| host);
        self.hosts.iter().any(|own| own.eq_ignore_ascii_case(host))
            || host.strip_circumfix('[', ']').unwrap_or(host).parse::<IpAddr>().is_ok()
    }

    /// The origin, if it is another site's that may read the answer. `Host` must have been checked.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<Option<HeaderValue>, Refusal> {
        let Some(header) = headers.get(ORIGIN) else { return Ok(None) };
        let origin = header.to_str().unwrap_or_default();
        if self.origins.iter().any(|allowed| allowed == origin) {
            return Ok(Some(header.clone()));
        }
        let same_host = headers.get(HOST).is_some_and(|host| origin.strip_prefix("http://") == host.to_str().ok());
        if origin == self.url.origin().ascii_serialization() || same_host && self.url.scheme() == "http" {
            return Ok(None);
        }
        let (origin, prefix) = (quote(origin), self.prefix);
        let why = format!("Pages of {origin} may not call this server. Its operator can set {prefix}_ALLOWED_ORIGINS.");
        Err(Refusal::new(StatusCode::FORBIDDEN, why))
    }
}

pub fn web_url(text: &str) -> Option<Url> {
    let plain = |url: &Url| url.username().is_empty() && url.query().is_none() && url.fragment().is_none();
    Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.password().is_none() && plain(url))
}

/// The items of a setting that is a list.
pub fn each<T>(
    variables: Prefixed<'_>,
    setting: &str,
    wanted: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>> {
    let items = variables.list(setting)?;
    let wrong = || variables.invalid(setting, format_args!("must hold {wanted}."));
    items.map(|item| read(item).ok_or_else(wrong)).collect()
}
