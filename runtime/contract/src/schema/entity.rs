//! The arguments of `get_E`, `list_E` and `aggregate_E`, and of their compact twins.

use super::legend::{legend, paths};
use super::node::{Node, Object, choice, described, list, paged, text, typed};
use crate::catalog::Catalog;
use crate::{Entity, Op, Operation};

pub const BUCKETS: [&str; 4] = ["year", "quarter", "month", "day"];
pub const MEASURES: [&str; 6] = ["sum", "count", "avg", "min", "max", "countDistinct"];

/// Clients cut a tool's description at about 2,000 characters.
const LEGEND_BYTES: usize = 1500;

pub fn description(operation: Operation, entity: &Entity) -> String {
    let (name, set) = (entity.name, entity.set);
    let mut sentences = vec![match operation {
        Operation::Get => format!("Gets one of {set} by its key."),
        Operation::List => format!("Lists {set}."),
        Operation::Aggregate => {
            format!("Exact totals, counts and rankings over all matching {set}.")
        }
    }];
    if operation != Operation::List && entity.operations.contains(&Operation::List) {
        sentences.push(format!("Fields and defaults as in list_{name}."));
        return sentences.join(" ");
    }
    sentences.extend((!entity.description.is_empty()).then(|| entity.description.to_owned()));
    if operation != Operation::Get {
        let defaults = entity.default_where.iter();
        sentences.extend(defaults.map(|condition| {
            let lead = if condition.nested.is_some() { "Aggregates count only" } else { "Only" };
            format!("{lead} {condition} unless you filter on that field.")
        }));
    }
    if operation != Operation::Get && !entity.requires_filter.is_empty() {
        sentences.push(format!("Needs a condition on {}.", entity.requires_filter.join(" and ")));
    }
    sentences.push(legend(entity, LEGEND_BYTES));
    sentences.join(" ")
}

pub fn compact_description(operation: Operation) -> &'static str {
    match operation {
        Operation::Get => "Gets one record by its key. describe_entity gives the key and the fields.",
        Operation::List => "Lists an entity's rows. describe_entity gives its fields.",
        Operation::Aggregate => {
            "Exact totals, counts and rankings over all matching rows. describe_entity gives the fields."
        }
    }
}

/// What the arguments of one operation offer.
struct Offer {
    /// A field's name in `where`.
    field: Node,
    search: Option<String>,
    fields: Node,
    expand: Option<Node>,
    over: Option<Node>,
}

pub fn arguments(catalog: &Catalog, operation: Operation, entity: &'static Entity) -> Object {
    let nested: Vec<_> = entity.exposed_nested().map(|nested| nested.name).collect();
    let hint = if nested.is_empty() { String::new() } else { format!("Default: all but {}", nested.join(", ")) };
    let selectable = match operation {
        // Elsewhere `where` lists them.
        Operation::Get => choice(entity.exposed_fields().map(|field| field.name).chain(nested.iter().copied())),
        Operation::List | Operation::Aggregate => typed("string"),
    };
    let collections: Vec<_> = entity.exposed_nested().filter(|nested| nested.many).map(|nested| nested.name).collect();
    let offer = Offer {
        field: choice(paths(entity).map(|(path, _)| path)),
        search: (!entity.search.is_empty()).then(|| format!("Text in {}", entity.search.join(" or "))),
        fields: list(selectable, &hint),
        expand: (!entity.expands.is_empty()).then(|| choice(entity.expands.iter().map(|expand| expand.name))),
        over: (!collections.is_empty()).then(|| choice(collections)),
    };
    let keys = catalog.contract.key_arguments(entity, operation);
    let start = keys.iter().fold(Object::new(), |arguments, key| key.add_to(arguments));
    offer.add_to(start, operation, catalog.max_rows)
}

pub fn compact_arguments(catalog: &Catalog, operation: Operation) -> Object {
    let mut start = Object::new().required("entity", choice(catalog.offering(operation).map(|entity| entity.name)));
    for key in catalog.offering(operation).flat_map(|entity| catalog.contract.key_arguments(entity, operation)) {
        start = start.optional(&key.name, typed("string"));
    }
    let offer = Offer {
        field: typed("string"),
        search: Some("Text in the entity's search fields".into()),
        fields: list(typed("string"), "Default: all but nested ones"),
        expand: Some(typed("string")),
        over: Some(typed("string")),
    };
    offer.add_to(start, operation, catalog.max_rows)
}

impl Offer {
    fn add_to(self, mut arguments: Object, operation: Operation, max_rows: u32) -> Object {
        if operation != Operation::Get {
            let operators = choice(Op::ALL.iter().map(|op| op.name()));
            arguments = arguments
                .optional("where", list(condition(self.field, operators), "All must hold; `in` takes values"))
                .optional("anyOf", list(condition(typed("string"), typed("string")), "As where; one must hold"));
            if let Some(search) = self.search {
                arguments = arguments.optional("query", text(&search));
            }
        }
        if operation == Operation::Aggregate {
            let group = Object::new().required("field", typed("string")).optional("by", choice(BUCKETS));
            let measure = Object::new().required("op", choice(MEASURES)).optional("field", typed("string"));
            arguments = arguments
                .optional("groupBy", list(group.into_node(), ""))
                .optional("measures", list(measure.into_node(), "Columns op_field; default count"));
            if let Some(over) = self.over {
                arguments = arguments.optional("over", described(over, "Aggregate these rows"));
            }
            return paged(arguments.optional("orderBy", order("By result columns")), max_rows, max_rows);
        }
        arguments = arguments.optional("fields", self.fields);
        if let Some(expand) = self.expand {
            arguments = arguments.optional("expand", list(expand, ""));
        }
        if operation == Operation::Get {
            return arguments;
        }
        paged(arguments.optional("orderBy", order("")), max_rows, max_rows).optional("withTotal", typed("boolean"))
    }
}

fn condition(field: Node, op: Node) -> Node {
    let test = Object::new().required("field", field).required("op", op);
    test.optional("value", typed("string")).optional("values", list(typed("string"), "")).into_node()
}

fn order(description: &str) -> Node {
    let by = Object::new().required("field", typed("string")).optional("direction", choice(["asc", "desc"]));
    list(by.into_node(), description)
}
