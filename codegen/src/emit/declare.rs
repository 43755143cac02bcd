//! The expressions that rebuild a field or a condition in generated code.

use edmcp_contract::{Choice, Condition, Currency, Field, LocalTwin, Operand, Order};
use proc_macro2::TokenStream;
use quote::quote;

use super::enums::Enums;
use super::rust::{Chain, number, variant};

/// `Field` is each entity's own enum, so the contract's goes by `Property`.
pub fn field(field: &Field, enums: &Enums) -> TokenStream {
    let Field { name, ty, label, max_length, choices, scale, unset, currency, filterable, sortable, internal } = *field;
    let ty = enums.declare(ty);
    let currency = match currency {
        Currency::None => None,
        Currency::Local | Currency::System | Currency::Unknown => Some(variant("Currency", currency)),
        Currency::In(holder, None) => Some(quote!(Currency::In(#holder, None))),
        Currency::In(holder, Some(LocalTwin { amount, witness })) => {
            Some(quote!(Currency::In(#holder, Some(&LocalTwin::new(#amount, #witness)))))
        }
    };
    Chain::new(quote!(Property::new(#name, #ty)))
        .text("label", label)
        .option("max_length", max_length.map(number))
        .list("choices", choices.iter().map(choice))
        .option("scale", scale.map(|scale| number(scale.into())))
        .option("unset", unset)
        .option("currency", currency)
        .flag("unfilterable", !filterable)
        .flag("unsortable", !sortable)
        .flag("internal", internal)
        .end()
}

pub fn choice(Choice { value, label }: &Choice) -> TokenStream {
    quote!(Choice::new(#value, #label))
}

pub fn order(Order { field, descending }: &Order) -> TokenStream {
    if *descending { quote!(Order::desc(#field)) } else { quote!(Order::asc(#field)) }
}

pub fn condition(condition: &Condition, enums: &Enums) -> TokenStream {
    let (field, op) = (field(&condition.field, enums), variant("Op", condition.op));
    let start = match condition.operand {
        Operand::Values(values) => quote!(Condition::new(#field, #op, &[#(#values),*])),
        Operand::Param(name) => quote!(Condition::param(#field, #op, #name)),
    };
    Chain::new(start).option("nested", condition.nested).option("when", condition.when).end()
}
