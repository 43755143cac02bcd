//! The tools that a spec declares by name.

use edmcp_contract::{Body, Choice, Clause, Condition, Contract, FixedQuery, Operand, Paging, Param, Scopes, Tool};

use super::Impact::{Breaking, Cosmetic, Wider};
use super::{About, Pair, field, pairs, routine, rows};

pub fn compare(pair: Pair<&Tool>, about: &mut About<'_>) {
    match pair {
        Pair::Added(tool) => {
            about.note(Wider, format!("tool added ({})", kind(&tool.body)));
            revealed(None, tool, about);
        }
        Pair::Removed(_) => about.note(Breaking, "tool removed"),
        Pair::Kept(old, new) => changed(old, new, about),
    }
}

/// A tool needs the scopes of all that it reads, so one that reads less may have more callers.
pub fn callers(old: &Tool, new: &Tool, contract: &Contract, about: &mut About<'_>) {
    let admits = |tool: &Tool, scopes: Scopes| {
        tool.reads().all(|name| contract.entity(name).is_some_and(|entity| scopes.reach(contract, entity)))
    };
    let mut fewer =
        [(false, false), (true, false), (false, true)].into_iter().map(|(write, admin)| Scopes { write, admin });
    if fewer.any(|scopes| admits(new, scopes) && !admits(old, scopes)) {
        about.note(Wider, "now open to callers with fewer scopes");
    }
}

fn kind(body: &Body) -> String {
    match body {
        Body::Get(query) => format!("one record of {}", query.entity.name),
        Body::List(query) => format!("a list of {}", query.entity.name),
        Body::Function(function) => routine::summary(function),
        Body::Rust([]) => "Rust that reads nothing".into(),
        Body::Rust(reads) => format!("Rust that reads {}", reads.join(", ")),
        Body::Sql(code) => format!("the SQL query {code}"),
    }
}

fn changed(old: &Tool, new: &Tool, about: &mut About<'_>) {
    let Tool { name: _, description, body, params, paging, toolset } = *old;
    about.wording("description", description, new.description);
    about.toolset(toolset, new.toolset);
    match (body, new.body) {
        (Body::Rust(old), Body::Rust(new)) => {
            about.names("entity that it reads", old.iter().copied(), new.iter().copied(), [Wider, Cosmetic]);
        }
        (Body::Function(old), Body::Function(new)) => routine::compare(&old, &new, about),
        (Body::Get(before), Body::Get(query)) | (Body::List(before), Body::List(query))
            if before.entity.name == query.entity.name =>
        {
            fixed_query((&before, params), (&query, new.params), about);
        }
        (old, new) => about.source("what it gives", &kind(&old), &kind(&new)),
    }
    revealed(Some(old), new, about);
    for (name, pair) in pairs(params, new.params, |param| param.name) {
        param(pair, &mut about.part('.', name));
    }
    match (paging, new.paging) {
        (Some(Paging { rows, default_limit, max_rows }), Some(new)) => {
            about.value(Breaking, "form of the rows", format!("{rows:?}"), format!("{:?}", new.rows));
            let [old_default, new_default] =
                [default_limit, new.default_limit].map(|rows| rows.map_or_default(|it| it.to_string()));
            about.value(Cosmetic, "default limit", old_default, new_default);
            about.limit("most rows", Cosmetic, max_rows, new.max_rows);
        }
        (old, new) => about.value(Breaking, "paged", old.is_some(), new.is_some()),
    }
}

fn fixed_query(old: (&FixedQuery, &[Param]), new: (&FixedQuery, &[Param]), about: &mut About<'_>) {
    let ((&FixedQuery { entity, fields, filter, order, search }, old_params), (new, new_params)) = (old, new);
    // A field that came or went with its entity's is told once, there.
    let on_both = |name: &&str| {
        [entity, new.entity].iter().all(|it| {
            it.exposed_fields().any(|field| field.name == *name) || it.exposed_nested().any(|it| it.name == *name)
        })
    };
    about.offers("returned field", fields.iter().copied().filter(on_both), new.fields.iter().copied().filter(on_both));
    about.offer("argument query", search, new.search);
    rows::order(order, new.order, about);
    let (before, after) = (Filter::of(filter, old_params), Filter::of(new.filter, new_params));
    rows::restriction("filter", &before.fixed, &after.fixed, about);
    about.offers(
        "optional filter",
        before.optional.iter().map(String::as_str),
        after.optional.iter().map(String::as_str),
    );
    about.source("choice of filters", &before.alternatives.join(" and "), &after.alternatives.join(" and "));
}

/// What a tool's query newly tells beyond its entity's own tools.
fn revealed(old: Option<&Tool>, new: &Tool, about: &mut About<'_>) {
    let Some(query @ FixedQuery { entity, .. }) = new.fixed_query() else { return };
    let old = old.and_then(Tool::fixed_query).filter(|old| old.entity.name == entity.name);
    let tests = |query: &FixedQuery| Vec::from_iter(query.filter.iter().flat_map(Clause::conditions));
    let (before, after) = (old.map_or_default(tests), tests(query));
    rows::hidden_order(old.map_or_default(|old| old.order), query.order, entity, about);
    // Even a test that narrows the rows is a way to guess a value, if the caller chooses what it compares.
    let is_probe = |it: &&&Condition| matches!(it.operand, Operand::Param(_)) && rows::is_hidden(entity, it.field.name);
    let is_new = |test: &&&Condition| before.iter().all(|known| known.to_string() != test.to_string());
    for test in after.iter().filter(is_probe).filter(is_new) {
        about.part('.', test.field.name).note(Wider, format!("a caller can now test this unexposed field: {test}"));
    }
    for default in entity.default_where.iter().filter(|it| it.nested.is_none() && matches!(new.body, Body::List(_))) {
        let lifts = |tests: &[&Condition]| tests.iter().any(|it| it.field.name == default.field.name);
        if lifts(&after) && !lifts(&before) {
            about.part('.', default.field.name).note(Wider, format!("default filter lifted: {default}"));
        }
    }
}

#[derive(Default)]
struct Filter {
    fixed: Vec<Condition>,
    /// Tests that a call can do without. They restrict nothing, but they let it probe their field.
    optional: Vec<String>,
    alternatives: Vec<String>,
}

impl Filter {
    fn of(clauses: &[Clause], params: &[Param]) -> Self {
        let always_given = |name| params.iter().any(|it| it.name == name && (it.required || it.default.is_some()));
        let always_on = |name| {
            let choices = params.iter().find(|it| it.name == name).map_or_default(|it| it.choices);
            always_given(name) && !choices.is_empty() && choices.iter().all(|it| it.value == "true")
        };
        let mut filter = Self::default();
        for clause in clauses {
            match clause {
                Clause::Test(test) => match test.operand {
                    _ if test.when.is_some_and(|switch| !always_on(switch)) => filter.optional.push(test.to_string()),
                    Operand::Param(name) if !always_given(name) => filter.optional.push(test.to_string()),
                    _ => filter.fixed.push(Condition { when: None, ..*test }),
                },
                Clause::All(_) | Clause::Any(_) => filter.alternatives.push(clause_text(clause)),
            }
        }
        filter
    }
}

fn clause_text(clause: &Clause) -> String {
    let group = |inner: &[Clause], word| format!("({})", inner.iter().map(clause_text).collect::<Vec<_>>().join(word));
    match clause {
        Clause::Test(test) => test.to_string(),
        Clause::All(inner) => group(inner, " and "),
        Clause::Any(inner) => group(inner, " or "),
    }
}

pub fn param(pair: Pair<&Param>, about: &mut About<'_>) {
    let (old, new) = match pair {
        Pair::Added(new) if new.required => return about.note(Breaking, "required argument added"),
        Pair::Added(_) => return about.note(Wider, "optional argument added"),
        Pair::Removed(_) => return about.note(Breaking, "argument removed"),
        Pair::Kept(old, new) => (old, new),
    };
    let Param { name: _, ty, description, required, default, max_length: _, choices, trimmed, key_of } = *old;
    field::types(ty, new.ty, about);
    about.wording("description", description, new.description);
    about.value(if required { Wider } else { Breaking }, "required", required, new.required);
    about.value(Breaking, "default", default.unwrap_or_default(), new.default.unwrap_or_default());
    about.limit("length", Wider, Some(old.most_characters()), Some(new.most_characters()));
    about.value(if trimmed { Cosmetic } else { Breaking }, "trimmed", trimmed, new.trimmed);
    // A look-up tells whether a key exists in that entity, and refuses one that its `where` keeps out.
    about.names("look-up", key_of, new.key_of, [Breaking, Wider]);
    if let Some(entity) = new.key_of.filter(|_| key_of != new.key_of) {
        about.note(Wider, format!("now tells which keys {entity} has"));
    }
    let [before, after] = [choices, new.choices].map(|choices| {
        Vec::from_iter(choices.iter().map(|Choice { value, label }| match label == value {
            true => (*label).to_owned(),
            false => format!("{label} ({value})"),
        }))
    });
    match (before.is_empty(), after.is_empty()) {
        (true, false) => about.note(Breaking, format!("now takes only {}", after.join(", "))),
        (false, true) => about.source("allowed values", &before.join(", "), "any"),
        _ => about.offers("allowed value", before.iter().map(String::as_str), after.iter().map(String::as_str)),
    }
}
