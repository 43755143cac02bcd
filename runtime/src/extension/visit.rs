use std::sync::Arc;

use edmcp_contract::schema::Definition;
use edmcp_contract::text::valid_names;
use edmcp_contract::{Axis, RowStyle};
use serde_json::{Map, Value};

use super::{Engine, Extension, System};
use crate::audit::Record;
use crate::bind::{Arguments, normalise};
use crate::call::target::label;
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::result::{Answer, Cursors, Listing};
use crate::server::Server;

/// One call of an extension's tool. It has one audit line, whoever answers it.
#[derive(Debug)]
pub struct Visit<'a, 'r> {
    pub(super) server: &'a Server,
    tool: &'static Definition,
    record: &'a mut Record<'r>,
}

/// From [`Visit::answer`] or [`Visit::forward`].
#[derive(Debug)]
pub struct Handled(Way);

#[derive(Debug)]
pub enum Way {
    Answered(String),
    /// To this server's tool, with these arguments.
    On(Arc<Server>, &'static str, Map<String, Value>),
}

pub async fn visit(
    extension: &dyn Extension,
    server: &Server,
    tool: &'static Definition,
    arguments: Map<String, Value>,
    caller: &Caller,
) -> Result<Way> {
    let mut record = server.audit.begin(caller, &tool.name);
    let way = extension.call(Visit { server, tool, record: &mut record }, arguments).await.map(|Handled(way)| way);
    record.is_handed_on = matches!(way, Ok(Way::On(..)));
    record.end(&way);
    way
}

impl Visit<'_, '_> {
    pub fn tool(&self) -> &'static str {
        &self.tool.name
    }

    /// Holds arguments to the tool's schema. The other methods take only what this gives.
    pub fn normalise(&self, arguments: Map<String, Value>) -> Result<Map<String, Value>> {
        normalise(self.tool.input.as_object().unwrap_or(&Map::new()), arguments)
    }

    /// The one that the arguments name, or the default.
    pub async fn system(&mut self, arguments: &Map<String, Value>) -> Result<System> {
        let named = [Axis::System, Axis::Environment].into_iter().find_map(|it| Arguments(arguments).text(it.name()));
        let named = named.map(str::trim).filter(|name| !name.is_empty());
        let system = System::find(&self.server.connections, self.server.catalog.contract, named).await?;
        self.record.subject.reached(&system.target);
        Ok(system)
    }

    /// Names its service in the audit line.
    pub fn reached(&mut self, engine: &Engine) {
        self.record.subject.explored(engine.service);
    }

    fn cursors<'a>(&'a self, arguments: &'a Map<String, Value>) -> Cursors<'a> {
        Cursors { key: &self.server.cursor_key, tool: self.tool(), arguments }
    }

    /// The page of a table that the arguments ask for. Its first column tells the rows apart.
    pub fn table(
        &self,
        arguments: &Map<String, Value>,
        columns: &[&str],
        rows: Vec<Vec<edmcp_contract::Value>>,
    ) -> Result<Answer> {
        let limit = Arguments(arguments).limit().unwrap_or(self.server.settings.max_rows);
        Ok(Listing::computed(columns.iter().copied(), 1, rows, self.cursors(arguments).start()?, limit)?.into())
    }

    pub fn answer(&self, system: &System, arguments: &Map<String, Value>, answer: Answer) -> Result<Handled> {
        let json =
            label(answer, &system.target).render(&self.server.settings, RowStyle::Columns, &self.cursors(arguments))?;
        Ok(Handled(Way::Answered(crate::secrets::scrub_result(json))))
    }

    /// Has one of an engine's tools answer. Target arguments have their usual names, and `key` has the key arguments.
    pub fn forward(
        &self,
        engine: &Engine,
        tool: &'static str,
        mut arguments: Map<String, Value>,
        key: Map<String, Value>,
    ) -> Result<Handled> {
        let server = engine.within(self.server.catalog.scopes);
        let listed = server.tool(tool).map_err(|_| Error::new(format!("No entity of this service offers {tool}.")))?;
        let property = |name: &str| server.schema(listed).get("properties")?.get(name);
        // Or its key would be reported as an unknown argument.
        if let Some(entity) = Arguments(&arguments).text("entity")
            && let Some(offering) = property("entity").and_then(|choice| choice.get("enum")?.as_array())
            && !offering.iter().any(|name| name == entity)
        {
            let valid = valid_names("", offering.iter().filter_map(Value::as_str));
            return Err(Error::new(format!(
                "The service or the operator's policy offers no {tool} for {entity}. {valid}"
            )));
        }
        let takes = |name: &&str| property(name).is_some();
        for axis in Axis::ALL {
            let name = [axis.other_name(), axis.name()].into_iter().find(takes);
            let given = arguments.remove(axis.name());
            arguments.extend(name.map(String::from).zip(given));
        }
        arguments.extend(key);
        Ok(Handled(Way::On(Arc::clone(server), tool, arguments)))
    }
}
