//! SAP Business One's Service Layer.

mod amounts;
mod tables;
mod user_fields;

use edmcp_contract::{Feature, Protocol, Type};
pub use user_fields::{USER_FIELDS_FILE, UserField, UserFields, UserFieldsError, user_fields_path};

use super::{Amount, Place, Profile, SetPlace, standard};

#[derive(Debug)]
pub(super) struct BusinessOne;

impl Profile for BusinessOne {
    fn primitive(&self, edm: &str) -> Option<Type> {
        match standard::primitive(edm)? {
            Type::Single => Some(Type::Double),
            // Always a calendar date, sent as midnight. A time of day is a property of its own.
            Type::DateTime | Type::Instant => Some(Type::Date),
            Type::Duration | Type::Guid | Type::Binary => None,
            ty => Some(ty),
        }
    }

    fn service_path(&self, path: &str) -> Result<String, &'static str> {
        match path.trim_matches('/') {
            "" => Ok(String::new()),
            views @ ("view.svc" | "sml.svc") => Ok(format!("/{views}")),
            _ => Err("Business One has `/view.svc` for SQL Server views and `/sml.svc` for HANA views."),
        }
    }

    fn read_only(&self) -> Option<&'static str> {
        Some("Business One is read-only")
    }

    /// "Not csYes" looks like "not cancelled", and would count each cancelled document's mirror.
    fn label(&self, place: Place<'_>, _ty: Type) -> Option<&'static str> {
        (place.property == "CancelStatus").then_some("only csNo is live; csCancellation mirrors a csYes")
    }

    /// Its OData 3 has `$apply` too.
    fn lacks(&self, _set: SetPlace<'_>) -> Vec<Feature> {
        Vec::new()
    }

    fn qualifies_enums(&self) -> bool {
        false
    }

    /// Its table of amounts is complete, and most numbers beside a currency are in another.
    fn may_be_amount(&self, _place: Place<'_>, _ty: Type) -> bool {
        false
    }

    fn amount(&self, place: Place<'_>) -> Option<Amount<'static>> {
        amounts::amount(place.owner, place.property)
    }

    fn is_endpoint_bound(&self, protocol: Protocol, place: Place<'_>) -> bool {
        match protocol {
            Protocol::V4 => has_v4_suffix(place),
            Protocol::V2 | Protocol::V3 => place.property == place.owner,
        }
    }

    fn user_field<'c>(&self, catalogue: &'c UserFields, place: Place<'_>) -> Option<&'c UserField> {
        let column = if has_v4_suffix(place) { place.owner } else { place.property };
        column.starts_with("U_").then(|| tables::of(place, catalogue))?.iter().find_map(|it| catalogue.get(it, column))
    }
}

/// `/b1s/v2` appends `Property` to a property that has the name of its type.
fn has_v4_suffix(place: Place<'_>) -> bool {
    place.property.strip_suffix("Property") == Some(place.owner)
}
