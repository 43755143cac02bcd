//! A spec that lists every field of some sets, one to a line.
//!
//! The resolver has the last word on what a spec may list. The draft is loaded, whatever an error
//! points at is commented out with that error as the reason, and so on until it loads.

use std::collections::{BTreeMap, HashMap};

use edmcp_contract::Contract;
use edmcp_contract::text::{flatten, is_invisible};

use super::listing::join;
use super::origin::path_shown;
use super::{Field, InspectError, Inspector, Set};
use crate::inputs::SPEC_FILE;
use crate::names::{Stem, entity_names, needed_renames};
use crate::{MemoryFolder, Severity};

pub const SNAPSHOT_FILE: &str = "metadata.xml";

/// What a drafted spec says of its server.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    pub name: &'a str,
    pub env: &'a str,
}

/// What an explored service's spec has beyond its fields.
#[derive(Debug, Default)]
pub struct Additions<'a> {
    pub path: &'a str,
    pub compact: bool,
    /// The navigations that lead to one of the drafted sets.
    pub expands: bool,
    pub writes: Vec<WriteList<'a>>,
}

/// A key such as `update`, and what it lists. Without names it is a switch.
#[derive(Debug)]
pub struct WriteList<'a> {
    pub set: &'a str,
    pub key: &'static str,
    pub names: Vec<&'a str>,
}

#[derive(Debug)]
pub struct Drafted {
    pub spec: String,
    pub contract: &'static Contract,
    /// What was asked for and has no effect, such as a write that is left out.
    pub warnings: Vec<String>,
}

/// A set, and the path of one of its fields or else nothing.
type Address<'a> = (&'a str, String);

impl Inspector<'_> {
    /// A valid, read-only spec for these sets, over the snapshot `metadata.xml`.
    pub fn spec(&self, heading: Heading<'_>, sets: &[Set<'_>]) -> Result<String, InspectError> {
        Ok(self.draft(heading, sets, &Additions::default())?.spec)
    }

    pub fn draft(
        &self,
        heading: Heading<'_>,
        sets: &[Set<'_>],
        additions: &Additions<'_>,
    ) -> Result<Drafted, InspectError> {
        let spelt = Vec::from_iter(sets.iter().map(|set| {
            // The server has tools such as `list_companies` itself.
            let tool = format!("list_{}", Stem::of(set.name).as_str());
            let is_taken = self.vendor.axes().iter().any(|axis| axis.tool() == tool);
            format!("{}{}", set.name, if is_taken { "_set" } else { "" })
        }));
        let names = entity_names(&Vec::from_iter(spelt.iter().map(String::as_str)));
        let mut folder = MemoryFolder::new(heading.name).with(SNAPSHOT_FILE, self.text);
        let mut refused = HashMap::new();
        loop {
            let mut draft = Draft { text: self.heading(heading, additions), lines: BTreeMap::new(), refused: &refused };
            let listed = sets.iter().zip(&names).filter(|(set, _)| draft.refusal(set).is_none());
            let listed: HashMap<_, _> = listed.map(|(set, name)| (set.name, name.as_str())).collect();
            for (set, name) in sets.iter().zip(&names) {
                draft.entity(name, set);
                if listed.contains_key(set.name) {
                    draft.additions(set, additions, &listed);
                }
            }
            let Draft { text, lines, .. } = draft;
            folder = folder.with(SPEC_FILE, text.as_str());
            let errors = match crate::load(&folder) {
                Ok((server, _)) => {
                    let warnings = additions.writes.iter().filter_map(|write| write.refusal(&listed, &refused));
                    return Ok(Drafted { spec: text, contract: server.contract, warnings: warnings.collect() });
                }
                Err(errors) => errors,
            };
            let known = refused.len();
            for error in errors.items().iter().filter(|item| item.severity == Severity::Error) {
                if let Some((_, address)) = error.span.and_then(|span| lines.range(..=span.start).next_back()) {
                    refused.entry(address.clone()).or_insert_with(|| error.message.clone());
                }
            }
            if refused.len() == known {
                return Err(InspectError::NoSpec(errors));
            }
        }
    }

    fn heading(&self, Heading { name, env }: Heading<'_>, additions: &Additions<'_>) -> String {
        let (name, env, vendor) = (string(name), string(env), self.vendor.name());
        let lead = if additions.compact { "" } else { "# " };
        let path = if additions.path.is_empty() { path_shown(self.vendor, &self.schema) } else { additions.path };
        let path = if path.is_empty() { String::new() } else { format!("path = {}\n", string(path)) };
        format!(
            "# A model can read every field that is listed here. Delete what it does not need.\n\n\
             [server]\nname = {name}\nenv = {env}\n\
             {lead}layout = \"compact\"  # five tools for all entities, in place of three for each\n\n\
             [services.main]\nvendor = \"{vendor}\"\nmetadata = \"{SNAPSHOT_FILE}\"\n{path}"
        )
    }
}

impl<'a> WriteList<'a> {
    /// No field has such a path.
    fn address(&self) -> Address<'a> {
        (self.set, format!("/{}", self.key))
    }

    fn refusal(&self, listed: &HashMap<&str, &str>, refused: &HashMap<Address<'a>, String>) -> Option<String> {
        let reason = match listed.contains_key(self.set) {
            true => refused.get(&self.address())?,
            false => "the service has no such set, or it is left out",
        };
        Some(format!("the policy's `{}` of {} is left out: {reason}", self.key, self.set))
    }
}

struct Draft<'a, 'r> {
    text: String,
    /// What each stretch of the text is about, by its first byte.
    lines: BTreeMap<usize, Address<'a>>,
    refused: &'r HashMap<Address<'a>, String>,
}

impl<'a> Draft<'a, '_> {
    fn refusal(&self, set: &Set<'a>) -> Option<String> {
        set.unsupported.as_ref().or_else(|| self.refused.get(&(set.name, String::new()))).cloned()
    }

    fn entity(&mut self, name: &str, set: &Set<'a>) {
        let address = (set.name, String::new());
        let refusal = self.refusal(set);
        let lead = if refusal.is_some() { "# " } else { "" };
        self.text.push('\n');
        let notes = join([refusal.clone().unwrap_or_default(), set.origin.to_string(), set.label.clone()]);
        self.line(&address, &format!("{lead}[entities.{name}]"), &notes);
        self.line(&address, &format!("{lead}set = {}", string(set.name)), "");
        if refusal.is_some() {
            return;
        }
        let mut key = set.fields.iter().filter(|field| set.key.contains(&field.name));
        if let Some((name, sensitivity)) = key.find_map(|field| Some((field.name, field.sensitive?))) {
            self.line(&address, "tools = []", &format!("every tool would show the key, and {name} {sensitivity}"));
        }
        let (nested, plain): (Vec<_>, Vec<_>) = set.fields.iter().partition(|field| field.fields.is_some());
        let mut listed = self.list(&address, "fields", &plain, None);
        listed.extend(set.key.iter().filter(|key| !listed.contains(key)).collect::<Vec<_>>());
        for field in nested {
            let address = (set.name, field.name.to_owned());
            let inner: Vec<_> = field.fields.iter().flatten().collect();
            let reason = self.reason(&address, field);
            let inner = self.list(&address, &format!("nested.{}", table_key(field.name)), &inner, reason);
            listed.extend((!inner.is_empty()).then_some(field.name));
            self.renames(&address, &inner);
        }
        self.renames(&address, &listed);
    }

    /// `listed` has the entity of each set that is not left out.
    fn additions(&mut self, set: &Set<'a>, additions: &Additions<'a>, listed: &HashMap<&str, &str>) {
        let expands = set.navigations.iter().filter(|_| additions.expands).filter_map(|navigation| {
            let line = format!("expand.{} = \"{}\"", table_key(navigation.name), listed.get(navigation.set?)?);
            Some(((set.name, navigation.name.to_owned()), line))
        });
        let writes = additions.writes.iter().filter(|write| write.set == set.name).map(|write| {
            let names = Vec::from_iter(write.names.iter().map(|name| string(name))).join(", ");
            let value = if names.is_empty() { "true".into() } else { format!("[{names}]") };
            (write.address(), format!("{} = {value}", write.key))
        });
        for (address, line) in expands.chain(writes) {
            match self.refused.get(&address) {
                Some(reason) => self.line(&address, &format!("# {line}"), reason),
                None => self.line(&address, &line, ""),
            }
        }
    }

    /// Writes an array of fields, commented out as a whole if there is a reason. Gives the names that count.
    fn list(&mut self, owner: &Address<'a>, key: &str, fields: &[&Field<'a>], reason: Option<String>) -> Vec<&'a str> {
        let entries = Vec::from_iter(fields.iter().map(|field| {
            let address = (owner.0, path(owner, field.name));
            (self.reason(&address, field), address, field)
        }));
        let is_empty = entries.iter().all(|(reason, ..)| reason.is_some());
        let reason = reason.or_else(|| is_empty.then(|| "it has no field to list".into()));
        let lead = if reason.is_some() { "# " } else { "" };
        self.line(owner, &format!("{lead}{key} = ["), reason.as_deref().unwrap_or_default());
        let mut listed = Vec::new();
        for (own_reason, address, field) in entries {
            let own_lead = if own_reason.is_some() { "# " } else { "" };
            listed.extend((reason.is_none() && own_reason.is_none()).then_some(field.name));
            let notes = join([own_reason.unwrap_or_default(), field.label.clone()]);
            self.line(&address, &format!("{lead}  {own_lead}{},", string(field.name)), &notes);
        }
        self.line(owner, &format!("{lead}]"), "");
        listed
    }

    fn reason(&self, address: &Address<'a>, field: &Field<'_>) -> Option<String> {
        let refusal = field.unsupported.as_ref().or_else(|| self.refused.get(address));
        refusal.cloned().or_else(|| field.sensitive.map(|sensitivity| sensitivity.to_string()))
    }

    fn renames(&mut self, owner: &Address<'a>, names: &[&str]) {
        for (name, rust) in needed_renames(names) {
            let address = (owner.0, path(owner, name));
            let line = format!("rename.{} = \"{rust}\"", table_key(&address.1));
            self.line(&address, &line, "another field has the same name in Rust");
        }
    }

    fn line(&mut self, about: &Address<'a>, toml: &str, comment: &str) {
        self.lines.insert(self.text.len(), about.clone());
        let separator = if comment.is_empty() { "" } else { "  # " };
        self.text.extend([toml, separator, &flatten(comment, usize::MAX), "\n"]);
    }
}

fn path((_, nested): &Address<'_>, name: &str) -> String {
    if nested.is_empty() { name.into() } else { format!("{nested}/{name}") }
}

fn table_key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.into() } else { string(name) }
}

/// Always on one line and with nothing invisible, so that a `#` before it comments out all of it.
fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if is_invisible(c) => quoted += &format!("\\U{:08X}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
