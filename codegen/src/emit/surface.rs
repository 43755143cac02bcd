//! `SURFACE.md`, the page that an auditor reads: every tool, field and row restriction.

use std::collections::BTreeSet;

use edmcp_contract::catalog::{Catalog, Entry, Kind};
use edmcp_contract::{
    Binding, Body, Clause, Condition, Contract, Currency, Entity, Field, MediaPlace, Operand, Order, Param, Returns,
    Routine, Scope, Tool, schema,
};

use super::markdown::{name, names, text};
use super::write_surface;

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn paragraph(&mut self, markdown: impl AsRef<str>) {
        self.0.extend([if self.0.is_empty() { "" } else { "\n" }, markdown.as_ref(), "\n"]);
    }

    /// A list of those facts that have a value.
    pub fn facts<const N: usize>(&mut self, facts: [(&str, String); N]) {
        let lines =
            facts.iter().filter(|(_, value)| !value.is_empty()).map(|(title, value)| format!("- {title}: {value}"));
        self.paragraph(lines.collect::<Vec<_>>().join("\n"));
    }

    pub fn table<const N: usize>(&mut self, header: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        self.paragraph(format!("| {} |\n|{}", header.join(" | "), "---|".repeat(N)));
        rows.for_each(|row| self.0.extend(["| ", &row.join(" | "), " |\n"]));
    }
}

pub fn page(contract: &'static Contract) -> String {
    let mut page = Page::default();
    let (can, writes) = match contract.writes {
        [] => ("read", "This server has no tool that writes."),
        _ => ("read and change", "Its writes are off until the operator switches them on."),
    };
    page.paragraph(format!("# What {} can {can}", name(contract.name)));
    page.paragraph(format!("{writes} What this page does not list is out of its tools' reach."));
    if contract.saved_queries {
        page.paragraph(
            "**One exception:** the operator's saved queries. They may read other sets and plain fields, and stored SQL \
             queries. Start-up logs each one that reaches beyond this page.",
        );
    }
    page.paragraph("## Services");
    let services = contract
        .services
        .iter()
        .map(|it| [name(it.name), it.vendor.name().into(), name(&format!("{}_*", it.env)), name(it.path)]);
    page.table(["Service", "Vendor", "Settings", "Path"], services);

    page.paragraph("## Tools");
    let catalog = Catalog::whole(contract);
    page.table(["Tool", "Kind", "Reads", "Listed"], catalog.entries().iter().map(|entry| summary(entry, &catalog)));
    contract.tools.iter().for_each(|tool| add_tool(&mut page, tool));

    write_surface::add(&mut page, &catalog);

    page.paragraph("## Entities");
    contract.entities.iter().for_each(|entity| add_entity(&mut page, entity));
    page.0
}

fn summary(entry: &Entry, catalog: &Catalog) -> [String; 4] {
    let (kind, reads, toolset) = match entry.kind {
        Kind::Typed(operation, entity) => (operation.name(), name(entity.name), entity.toolset),
        Kind::Compact(operation) => (operation.name(), names(catalog.offering(operation).map(|it| it.name)), None),
        Kind::ListEntitySets | Kind::DescribeEntity | Kind::Extra(_) => ("help", "no data".into(), None),
        Kind::Write(tool) => {
            let writes = || catalog.writes_of(tool);
            let entities = BTreeSet::from_iter(writes().flat_map(|write| write.touches()).map(|entity| entity.name));
            let toolset = writes()
                .next()
                .and_then(|first| first.toolset.filter(|_| writes().all(|it| it.toolset == first.toolset)));
            let listed = write_surface::listed(catalog.contract.env, writes().all(|write| write.deletes()), toolset);
            return [name(&entry.name), "**write**".into(), names(entities), listed];
        }
        Kind::ExportFile => ("export", "the media listed below, once a folder is set".into(), None),
        Kind::ListTargets(axis) => ("help", format!("the choices for `{}`", axis.name()), None),
        Kind::RunSavedQuery => ("saved query", "what the operator saved".into(), None),
        Kind::Declared(tool) | Kind::Saved(tool) => match tool.body {
            Body::Get(query) | Body::List(query) => ("fixed query", name(query.entity.name), tool.toolset),
            Body::Rust(reads) => ("Rust", names(reads.iter().copied()), tool.toolset),
            Body::Function(routine) => ("function", name(routine.name), tool.toolset),
            Body::Sql(code) => ("SQL", name(code), tool.toolset),
        },
    };
    [
        name(&entry.name),
        kind.into(),
        reads,
        toolset.map_or("always".into(), |toolset| format!("with the toolset {}", name(toolset))),
    ]
}

fn add_tool(page: &mut Page, tool: &Tool) {
    page.paragraph(format!("### {}", name(tool.name)));
    page.paragraph(text(tool.description));
    let params = ("Parameters", join(tool.params.iter().map(param), "; "));
    if let Body::Function(routine) = tool.body {
        return add_function(page, &routine, "GET", params);
    }
    let Some(query) = tool.fixed_query() else {
        let reads = if let Body::Rust(reads) = tool.body { reads } else { &[] };
        let reach = if reads.is_empty() {
            "nothing".into()
        } else {
            format!("{}, with their internal fields", names(reads.iter().copied()))
        };
        return page.facts([params, ("Its Rust code can read and return", reach)]);
    };
    page.facts([
        params,
        ("Returns", format!("{} of {}", names(query.fields.iter().copied()), name(query.entity.name))),
        ("Only rows where", clauses(query.filter, " and ")),
        ("Searches", if query.search { names(query.entity.search.iter().copied()) } else { String::new() }),
        ("Sorted by", order(query.order)),
    ]);
}

pub fn add_function(page: &mut Page, routine: &Routine, method: &str, params: (&str, String)) {
    let on = match routine.binding {
        Binding::None => String::new(),
        Binding::Record(entity) => format!("one record of {}, within its rows", name(entity.name)),
        Binding::Collection(entity) => format!("the whole set of {}", name(entity.name)),
    };
    let (returns, many) = match routine.returns {
        Returns::Nothing => ("nothing".into(), false),
        Returns::Value(ty, many) => (format!("one {}", ty.noun()), many),
        Returns::Fields(fields, many) => (names(fields.iter().map(|field| field.name)), many),
        Returns::Entity(entity, many) => (format!("the plain fields of {}, within its rows", name(entity.name)), many),
    };
    page.facts([
        (&format!("Calls with {method}"), format!("{} of the service {}", name(routine.name), name(routine.service))),
        ("On", on),
        params,
        (if many { "Returns a list, each item with" } else { "Returns" }, returns),
    ]);
}

fn order(order: &[Order]) -> String {
    join(order.iter().map(|it| format!("{}{}", name(it.field), if it.descending { " descending" } else { "" })), ", ")
}

pub fn param(param: &Param) -> String {
    let mut parts = vec![match param.choices {
        [] => param.ty.noun().to_owned(),
        choices => format!("one of {}", names(choices.iter().map(|choice| choice.label))),
    }];
    parts.extend(param.required.then(|| "required".into()));
    parts.extend(param.default.map(|value| format!("default {}", name(value))));
    parts.extend(param.key_of.map(|entity| format!("looked up in {}", name(entity))));
    format!("{} ({})", name(param.name), parts.join(", "))
}

fn add_entity(page: &mut Page, entity: &Entity) {
    page.paragraph(format!("### {}", name(entity.name)));
    if !entity.description.is_empty() {
        page.paragraph(text(entity.description));
    }
    let all = |tests: &[Condition]| join(tests.iter().map(condition), " and ");
    let expands =
        entity.expands.iter().map(|it| format!("{} to the plain fields of {}", name(it.name), name(it.entity)));
    let operations = join(entity.operations.iter().map(|operation| operation.name().to_owned()), ", ");
    let parent = entity.parent.map(|it| format!("{} of one record of {}", name(it.navigation), name(it.entity)));
    let key = entity.key.iter().map(|field| match entity.key_default(field) {
        Some(value) => format!("{} (default {})", name(field), name(value)),
        None => name(field),
    });
    let media = entity.media.iter().map(|media| match media.place {
        MediaPlace::Below(path) => format!("{} at {}", name(media.name), name(&path.join("/"))),
        MediaPlace::Attachments(field) => {
            format!("{}, the attachments that {} refers to", name(media.name), name(field))
        }
    });
    page.facts([
        (
            if entity.singleton { "Singleton" } else { "Set" },
            format!("{} of the service {}", name(entity.set), name(entity.service)),
        ),
        ("Listed through", parent.unwrap_or_default()),
        ("Key", join(key, ", ")),
        ("Operations", if operations.is_empty() { "none of its own".into() } else { operations }),
        ("Toolset", names(entity.toolset)),
        (
            "Over HTTP, it and every tool that reads it need the scope",
            names((entity.scope != Scope::Read).then(|| entity.scope.name())),
        ),
        ("Rows", if entity.fence.is_empty() { "all".into() } else { format!("**only where** {}", all(entity.fence)) }),
        ("By default, which a call can lift", all(entity.default_where)),
        ("Searches", names(entity.search.iter().copied())),
        ("Sorted by default by", order(entity.order)),
        ("Expands", join(expands, "; ")),
        ("Nested by navigation", names(entity.nested.iter().filter(|it| it.navigation).map(|it| it.name))),
        ("Files that `export_file` can save", join(media, "; ")),
    ]);
    let nested = entity.nested.iter().flat_map(|it| field_rows(it.fields, format!("{}/", it.name), it.internal));
    page.table(["Field", "Type", "Label", "Seen by"], field_rows(entity.fields, String::new(), false).chain(nested));
    let mut implicit: Vec<_> = twin_reads(entity.fields, "").collect();
    for nested in entity.nested {
        implicit.extend(twin_reads(nested.fields, &format!("{}/", nested.name)));
    }
    if !implicit.is_empty() {
        page.paragraph("For documents in local currency, which store 0 in their foreign amounts, totals, tests and orders also read:");
        page.paragraph(implicit.join("\n"));
    }
}

fn field_rows(fields: &'static [Field], prefix: String, internal: bool) -> impl Iterator<Item = [String; 4]> {
    fields.iter().map(move |field| {
        let seen_by = if internal || field.internal { "Rust tools only" } else { "all tools" };
        [name(&format!("{prefix}{}", field.name)), text(&schema::field_kind(field)), text(field.label), seen_by.into()]
    })
}

fn twin_reads(fields: &'static [Field], prefix: &str) -> impl Iterator<Item = String> {
    fields.iter().filter_map(move |field| {
        let Currency::In(_, Some(twin)) = field.currency else { return None };
        let read =
            BTreeSet::from([twin.amount, twin.witness]).into_iter().filter(|read| *read != field.name).map(|read| {
                let exposed = fields.iter().any(|field| field.name == read && !field.internal);
                format!(
                    "{}{}",
                    name(&format!("{prefix}{read}")),
                    if exposed { "" } else { " (**not otherwise exposed**)" }
                )
            });
        Some(format!("- {} for {}", join(read, " and "), name(&format!("{prefix}{}", field.name))))
    })
}

fn clauses(list: &[Clause], separator: &str) -> String {
    let each = list.iter().map(|clause| match clause {
        Clause::Test(test) => condition(test),
        Clause::All(inner) => format!("({})", clauses(inner, " and ")),
        Clause::Any(inner) => format!("({})", clauses(inner, " or ")),
    });
    join(each, separator)
}

fn condition(test: &Condition) -> String {
    let operand = match test.operand {
        Operand::Values([""]) => "the empty text".into(),
        Operand::Values(values) => names(values.iter().copied()),
        Operand::Param(param) => format!("the argument {}", name(param)),
    };
    let when = test.when.map_or_default(|param| format!(" (if {} is true)", name(param)));
    format!("{} {} {operand}", name(test.field.name), test.op.name()).trim_end().to_owned() + &when
}

pub fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
