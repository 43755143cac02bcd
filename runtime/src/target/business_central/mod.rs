//! A Business Central tenant: its environments, and the companies in each.

mod address;
mod directory;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use address::{Address, environment_name};
use directory::{Company, is_pages};
use edmcp_contract::text::{flatten, quote, valid_names};
use edmcp_contract::{Axis, Service, Value};
use futures_util::future::BoxFuture;
use http::StatusCode;

use super::{Choices, Connection, Place, Root, Setup, Wanted, Writes};
use crate::auth::{Session, SignIn};
use crate::endpoint::Endpoint;
use crate::error::{Cause, Error, Result};
use crate::settings::Prefixed;

/// How long a list of companies is believed. One that lacks the wanted company is fetched again at once.
const KEPT: Duration = Duration::from_secs(600);

#[derive(Debug)]
struct Tenant {
    services: Vec<&'static Service>,
    session: Arc<Session>,
    address: Address,
    default_company: Option<String>,
    writes: Writes,
    /// Online, the only environments to which `writes` applies.
    writable: Option<Vec<String>>,
    /// By the environment's name in lower case. The empty name is that of a call which names none.
    known: Mutex<BTreeMap<String, Arc<Environment>>>,
    /// Calls that arrive together share one request.
    fetching: tokio::sync::Mutex<()>,
}

#[derive(Debug)]
struct Environment {
    /// Absent on premises.
    name: Option<String>,
    fetched: Instant,
    /// For what is not part of a company.
    global: Arc<Place>,
    companies: Vec<(Company, Arc<Place>)>,
}

pub fn connect(setup: &Setup<'_>, sign_in: Arc<dyn SignIn>) -> Result<Box<dyn Connection>> {
    let address = Address::read(setup)?;
    let per_environment = address.online.is_some() && setup.write_mode == Some(true) && setup.demo.is_none();
    Ok(Box::new(Tenant {
        services: setup.services.clone(),
        session: setup.session(setup.settings_at(address.base.clone())?, sign_in),
        default_company: setup.variables.text("DEFAULT_COMPANY")?.map(String::from),
        writes: setup.writes(),
        writable: per_environment.then(|| writable(setup.variables, &address)).transpose()?,
        address,
        known: Mutex::default(),
        fetching: tokio::sync::Mutex::default(),
    }))
}

/// Write mode opens only environments that the operator has named, so that opening a sandbox never opens production.
fn writable(variables: Prefixed<'_>, address: &Address) -> Result<Vec<String>> {
    const SETTING: &str = "WRITE_ENVIRONMENTS";
    let names: Vec<_> = match variables.text(SETTING)? {
        Some(_) => variables.list(SETTING)?.collect(),
        None => address.default_environment.as_deref().into_iter().collect(),
    };
    if names.is_empty() {
        let (list, default) = (variables.name(SETTING), variables.name("DEFAULT_ENVIRONMENT"));
        return Err(Error::new(format!("Write mode needs to know where. Set {list}, or {default} for just that one.")));
    }
    let names = names.into_iter().map(|name| environment_name(name).map(String::from));
    names.collect::<Result<_>>().map_err(|error| error.within(variables.name(SETTING)))
}

impl Tenant {
    fn setting(&self, name: &str) -> String {
        format!("{}_{name}", self.session.client.settings.prefix)
    }

    fn writes_in(&self, environment: Option<&str>) -> Writes {
        match self.writable.as_ref().zip(environment) {
            Some((open, name)) if !open.iter().any(|open| open.eq_ignore_ascii_case(name)) => {
                let setting = self.setting("WRITE_ENVIRONMENTS");
                Writes::Closed(format!("The environment {name} is read-only. The operator can add it to {setting}."))
            }
            _ => self.writes.clone(),
        }
    }

    /// With its companies as they were at `since` or later, or else lately.
    async fn environment(&self, wanted: Option<&str>, since: Option<Instant>) -> Result<Arc<Environment>> {
        if wanted.is_some() && self.address.online.is_none() {
            return Err(Error::new("Business Central on premises has no environments. Leave environment out."));
        }
        let name = wanted.map(environment_name).transpose()?.or(self.address.default_environment.as_deref());
        let key = name.unwrap_or_default().to_ascii_lowercase();
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_fresh = |it: &&Arc<Environment>| since.map_or(it.fetched.elapsed() < KEPT, |since| it.fetched >= since);
        let cached = || known().get(&key).filter(is_fresh).cloned();
        if let Some(environment) = cached() {
            return Ok(environment);
        }
        let _alone = self.fetching.lock().await;
        if let Some(environment) = cached() {
            return Ok(environment);
        }
        let name = match name {
            None if self.address.online.is_some() => Some(self.sole_environment().await?),
            name => name.map(String::from),
        };
        let environment = Arc::new(self.fetch(name).await?);
        known().insert(key.clone(), Arc::clone(&environment));
        Ok(environment)
    }

    async fn sole_environment(&self) -> Result<String> {
        let advice = format!("Pass environment, or have the operator set {}.", self.setting("DEFAULT_ENVIRONMENT"));
        let all = directory::environments(&self.session).await.map_err(|error| match error.cause {
            Cause::Status(_) | Cause::Response => error.cause.error(format_args!("{error} {advice}")),
            _ => error,
        })?;
        match all.as_slice() {
            [only] => environment_name(&only.name).map(String::from),
            _ => Err(Error::new(format!(
                "No environment is the default. {advice} {}",
                choices("", all.iter().map(|it| &it.name))
            ))),
        }
    }

    async fn fetch(&self, name: Option<String>) -> Result<Environment> {
        let path = self.address.online.as_ref().zip(name.as_ref()).map(|(online, name)| format!("{online}/{name}"));
        let path = path.unwrap_or_default();
        // On premises, pages and APIs are switched on separately.
        let service = self.services.iter().map(|service| service.path).min_by_key(|path| is_pages(path));
        let companies = directory::companies(&self.session, &format!("{path}{}", service.unwrap_or_default())).await;
        if let (Err(Error { cause: Cause::Status(StatusCode::NOT_FOUND), .. }), Some(name)) = (&companies, &name)
            && let Ok(all) = directory::environments(&self.session).await
            && !all.iter().any(|environment| environment.name.eq_ignore_ascii_case(name))
        {
            let valid = choices(name, all.iter().map(|environment| &environment.name));
            return Err(Error::new(format!("There is no environment {}. {valid}", quote(name))));
        }
        let place = |company: Option<&Company>| self.place_of(name.as_deref(), &path, company);
        let companies = companies?;
        let places: Vec<_> = companies.iter().map(Some).map(place).collect();
        let companies = companies.into_iter().zip(places).collect();
        Ok(Environment { fetched: Instant::now(), global: place(None), companies, name })
    }

    fn place_of(&self, environment: Option<&str>, path: &str, company: Option<&Company>) -> Arc<Place> {
        let endpoints = self.services.iter().map(|service| {
            let mut root = Root::at(&format!("{path}{}", service.path));
            if let Some(company) = company {
                root.company = format!("{}/{}", root.service, company.segment(service.path)).into();
            }
            Endpoint::new(service, service.protocol, Arc::clone(&self.session), root)
        });
        let names = [(Axis::Environment, environment), (Axis::Company, company.map(|company| company.name.as_str()))];
        Arc::new(Place {
            names: names.into_iter().filter_map(|(axis, name)| Some((axis, name?.to_owned()))).collect(),
            writes: self.writes_in(environment),
            endpoints: endpoints.collect(),
        })
    }

    /// A default that this environment lacks is an error even if it has just one company, which may be another.
    fn company<'e>(&self, environment: &'e Environment, wanted: Option<&str>) -> Result<&'e (Company, Arc<Place>)> {
        let all = &environment.companies;
        let valid = |wrong| choices(wrong, all.iter().map(|(company, _)| &company.name));
        let Some(name) = wanted.or(self.default_company.as_deref()) else {
            let setting = self.setting("DEFAULT_COMPANY");
            let several = || {
                format!("No company is the default. Pass company, or have the operator set {setting}. {}", valid(""))
            };
            return all.first().filter(|_| all.len() == 1).ok_or_else(|| Error::new(several()));
        };
        let folded = name.to_lowercase();
        let tests: [&dyn Fn(&Company) -> bool; 3] = [
            &|company| company.name == name || company.id.eq_ignore_ascii_case(name.trim_matches(['{', '}'])),
            &|company| company.name.to_lowercase() == folded,
            &|company| company.display_name.to_lowercase() == folded,
        ];
        let mut found = tests.iter().map(|test| all.iter().filter(|(company, _)| test(company)).collect::<Vec<_>>());
        let origin =
            if wanted.is_none() { format!(" (from {})", self.setting("DEFAULT_COMPANY")) } else { String::new() };
        match found.find(|found| !found.is_empty()).as_deref() {
            Some([only]) => Ok(only),
            Some(_) => Err(Error::new(format!("Several companies are called {}{origin}. {}", quote(name), valid("")))),
            None => Err(Error::new(format!("There is no company {}{origin} here. {}", quote(name), valid(name)))),
        }
    }

    /// The default company, or where there is no default, the first.
    async fn sample(&self) -> Result<Arc<Place>> {
        let mut first = None;
        if self.address.online.is_some() && self.address.default_environment.is_none() {
            first = directory::environments(&self.session).await?.into_iter().next().map(|it| it.name);
        }
        let environment = self.environment(first.as_deref(), None).await?;
        let first = environment.companies.first().filter(|_| self.default_company.is_none());
        first.map_or_else(|| self.company(&environment, None), Ok).map(|(_, place)| Arc::clone(place))
    }

    async fn list_environments(&self) -> Result<Choices> {
        let columns = &["environment", "type", "country", "default", "writable"];
        let all =
            if self.address.online.is_some() { directory::environments(&self.session).await? } else { Vec::new() };
        let rows = all.iter().map(|it| {
            let default = self.address.default_environment.as_ref();
            let is_default = default.map_or(all.len() == 1, |name| name.eq_ignore_ascii_case(&it.name));
            let texts = [Some(&it.name), it.kind.as_ref(), it.country_code.as_ref()].map(text);
            let flags = [is_default, matches!(self.writes_in(Some(&it.name)), Writes::Open)].map(Value::Boolean);
            texts.into_iter().chain(flags).collect()
        });
        Ok(Choices { columns, rows: rows.collect(), within: None })
    }

    async fn list_companies(&self, wanted: Option<&str>) -> Result<Choices> {
        let environment = self.environment(wanted, Some(Instant::now())).await?;
        let default = self.company(&environment, None).ok().map(|(company, _)| &company.id);
        let rows = environment.companies.iter().map(|(it, _)| {
            let texts = [&it.name, &it.id, &it.display_name].map(Some).map(text);
            texts.into_iter().chain([Value::Boolean(default == Some(&it.id))]).collect()
        });
        let columns = &["company", "id", "displayName", "default"];
        Ok(Choices { columns, rows: rows.collect(), within: environment.name.clone() })
    }
}

fn text(text: Option<&String>) -> Value {
    text.map_or(Value::Null, |text| Value::Text(text.into()))
}

fn choices<'a>(wrong: &str, names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.map(|name| flatten(name, 60)).collect();
    valid_names(wrong, names.iter().map(String::as_str))
}

impl Connection for Tenant {
    fn place<'a>(&'a self, wanted: Wanted<'a>, in_company: bool) -> BoxFuture<'a, Result<Arc<Place>>> {
        Box::pin(async move {
            let started = Instant::now();
            let mut environment = self.environment(wanted.environment, None).await?;
            if !in_company {
                return Ok(Arc::clone(&environment.global));
            }
            if self.company(&environment, wanted.company).is_err() {
                environment = self.environment(wanted.environment, Some(started)).await?;
            }
            self.company(&environment, wanted.company).map(|(_, place)| Arc::clone(place))
        })
    }

    fn list<'a>(&'a self, axis: Axis, wanted: Wanted<'a>) -> BoxFuture<'a, Result<Choices>> {
        match axis {
            Axis::Company => Box::pin(self.list_companies(wanted.environment)),
            Axis::Environment | Axis::System => Box::pin(self.list_environments()),
        }
    }

    fn samples(&self) -> BoxFuture<'_, Vec<Result<Arc<Place>>>> {
        Box::pin(async { vec![self.sample().await] })
    }

    fn sessions(&self) -> Vec<&Session> {
        vec![&self.session]
    }

    fn opens(&self, set: &str) -> bool {
        self.writes.allows(set)
    }
}
