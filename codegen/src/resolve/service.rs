//! A service's files, and what the entities of one service share.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;

use edmcp_contract::{EnumType, Protocol, Service, Vendor, leak};

use super::{keep, keep_all, members};
use crate::Inputs;
use crate::csdl::{Document, EnumDefinition, Name, Schema};
use crate::diagnostic::Report;
use crate::profile::sap_b1::{UserFields, user_fields_path};
use crate::profile::{self, Profile};
use crate::spec::{self, Text};

/// The text of a service's files.
pub struct Snapshot<'a> {
    spec: &'a spec::Service,
    vendor: Vendor,
    metadata: (&'a Text, String),
    annotations: Vec<(&'a Text, String)>,
    user_fields: Option<UserFields>,
}

pub struct Parsed<'a> {
    snapshot: &'a Snapshot<'a>,
    metadata: Document<'a>,
    annotations: Vec<Document<'a>>,
}

impl<'a> Snapshot<'a> {
    pub fn read(spec: &'a spec::Service, inputs: &dyn Inputs, report: &Report) -> Option<Self> {
        let read = |file: &'a Text| match usable(inputs.read_text(file.as_str()), file, report)? {
            Some(text) => Some((file, text)),
            None => {
                let message = format!("{} does not exist", inputs.display(file.as_str()));
                let help = "Check the name and its letter case, or run `edmcp snapshot` to download the file.";
                report.fail(file.span, message, help)
            }
        };
        let metadata = read(spec.metadata.as_ref()?)?;
        let vendor = spec.vendor?;
        let annotations = spec.annotations.iter().filter_map(read).collect();
        let user_fields = (vendor == Vendor::SapB1).then(|| user_fields(metadata.0, inputs, report)).flatten();
        Some(Self { spec, vendor, metadata, annotations, user_fields })
    }

    pub fn parse(&'a self, report: &Report) -> Option<Parsed<'a>> {
        let parse = |(file, text): &'a (&Text, String)| usable(Document::parse(text), file, report);
        let annotations = self.annotations.iter().filter_map(parse).collect();
        Some(Parsed { snapshot: self, metadata: parse(&self.metadata)?, annotations })
    }
}

fn user_fields(metadata: &Text, inputs: &dyn Inputs, report: &Report) -> Option<UserFields> {
    let file = Text { value: user_fields_path(metadata.as_str()), span: metadata.span };
    let text = usable(inputs.read_text(file.as_str()), &file, report)??;
    usable(UserFields::parse(&text), &file, report)
}

fn usable<T>(result: Result<T, impl Display>, file: &Text, report: &Report) -> Option<T> {
    result.map_err(|error| report.error(file.span, format!("{file} {error}"), "")).ok()
}

fn path(spec: &spec::Service, vendor: Vendor, report: &Report) -> String {
    let path = spec.path.as_ref().and_then(|path| {
        let refuse = |help| report.error(path.span, format!("`{path}` is not a path of {}", vendor.name()), help);
        profile::of(vendor).service_path(path.as_str()).map_err(refuse).ok()
    });
    path.unwrap_or_else(|| profile::of(vendor).default_path().into())
}

/// Enough to ask a service for its `$metadata`, which is the same request in every protocol.
pub fn before_snapshot(spec: &spec::Service, server_env: &str, report: &Report) -> Option<Service> {
    let (vendor, env) = (spec.vendor?, spec.env.as_ref().map_or(server_env, Text::as_str));
    Some(
        Service::new(keep(spec.name.as_str()), vendor, Protocol::V4, keep(env)).path(keep(&path(spec, vendor, report))),
    )
}

/// A service with its schema.
pub struct Source<'a> {
    pub name: &'a str,
    /// The snapshot's path, for messages.
    pub file: &'a str,
    pub schema: Schema<'a>,
    pub vendor: Vendor,
    pub profile: &'static dyn Profile,
    pub protocol: Protocol,
    pub user_fields: Option<&'a UserFields>,
    env: &'a str,
    pub path: String,
    enums: RefCell<HashMap<String, &'static EnumType>>,
    endpoint_bound: RefCell<BTreeSet<String>>,
}

impl<'a> Source<'a> {
    pub fn new(parsed: &'a Parsed<'a>, server_env: &'a str, report: &Report) -> Self {
        let Snapshot { spec, vendor, metadata: (file, _), user_fields, .. } = parsed.snapshot;
        let schema = Schema::with_annotations(&parsed.metadata, &parsed.annotations);
        let profile = profile::of(*vendor);
        Self {
            name: spec.name.as_str(),
            file: file.as_str(),
            vendor: *vendor,
            profile,
            protocol: schema.version.protocol(),
            schema,
            user_fields: user_fields.as_ref(),
            env: spec.env.as_ref().map_or(server_env, Text::as_str),
            path: path(spec, *vendor, report),
            enums: RefCell::default(),
            endpoint_bound: RefCell::default(),
        }
    }

    pub fn enum_type(&self, name: Name<'_>, definition: &EnumDefinition<'_>) -> &'static EnumType {
        self.enums.borrow_mut().entry(name.to_string()).or_insert_with(|| {
            let plain = members::enum_type(name.name, definition);
            let is_qualified = self.protocol == Protocol::V4 && self.profile.qualifies_enums();
            leak(if is_qualified { plain.qualifier(keep(&name.to_string())) } else { plain })
        })
    }

    pub fn note_endpoint_bound(&self, property: String) {
        self.endpoint_bound.borrow_mut().insert(property);
    }

    /// Complete once every entity and tool is resolved.
    pub fn service(&self) -> Service {
        Service::new(keep(self.name), self.vendor, self.protocol, keep(self.env))
            .path(keep(&self.path))
            .endpoint_bound(keep_all(self.endpoint_bound.borrow().iter().map(|property| keep(property))))
    }
}
