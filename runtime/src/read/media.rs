//! Finds the files of a record, once the record is known to be within reach.

use edmcp_contract::text::{quote, valid_names};
use edmcp_contract::{Entity, Field, Media, MediaPlace, Nested, Type, Value};

use super::Source;
use crate::error::{Error, Result};
use crate::http::{Read, Resource, Wants};
use crate::odata::{Address, decode_record, literal};
use crate::query::{Query, Row, Shape};

const ATTACHMENT_LINES: Nested = Nested::collection(
    "Attachments2_Lines",
    &[Field::new("FileName", Type::Text), Field::new("FileExtension", Type::Text)],
);
/// Its lines also hold the server's paths, which are not read.
static ATTACHMENTS: Entity = Entity::new("attachments", "", "Attachments2")
    .key(&["AbsoluteEntry"])
    .fields(&[Field::new("AbsoluteEntry", Type::Int32)]);

/// The request for a file, and its name where the service keeps one.
pub struct Located {
    pub read: Read,
    pub name: Option<String>,
}

impl Source<'_> {
    /// `attachment` chooses among several Business One attachments.
    pub async fn locate_media(self, record: &Query, media: &Media, attachment: Option<&str>) -> Result<Located> {
        let endpoint = self.endpoints.of(record.entity)?;
        let (address, name) = match media.place {
            MediaPlace::Below(_) if attachment.is_some() => {
                return Err(Error::new(format!("{} is one file, so it takes no attachment.", media.name)));
            }
            MediaPlace::Below(path) => {
                (path.iter().fold(self.locate(record).await?, |at, segment| at.then(segment)), None)
            }
            MediaPlace::Attachments(field) => {
                let (address, names) = self.attachments(record, field).await?;
                (address.then("$value"), Some(choose(names, attachment)?))
            }
        };
        let choice =
            |name: &String| format!("filename={}", literal(endpoint.dialect(), Type::Text, &Value::Text(name.into())));
        let read = endpoint.read(Resource::At(address), name.as_ref().map_or_default(choice), 1);
        Ok(Located { read: Read { wants: Wants::File(None), ..read }, name })
    }

    /// A small file as text, or none if the record has no such file.
    pub async fn media_text(self, record: &Query, media: &Media) -> Result<Option<String>> {
        let located = self.locate_media(record, media, None).await?;
        let file = self.endpoints.of(record.entity)?.fetch_record(&located.read).await?;
        Ok(file.map(|file| String::from_utf8_lossy(file.body()).into_owned()).filter(|text| !text.is_empty()))
    }

    async fn attachments(self, record: &Query, field: &'static str) -> Result<(Address, Vec<String>)> {
        let shape = Shape::from_iter([Field::new(field, Type::Int32)]);
        let mut key = self.get(&Query { shape, ..record.clone() }).await?.values;
        key.truncate(1);
        if key.iter().all(Value::is_null) {
            return Err(Error::new("That record has no attachments."));
        }
        let endpoint = self.endpoints.of(record.entity)?;
        let dialect = endpoint.dialect();
        let address = Address::new(ATTACHMENTS.set, false).key(dialect, &ATTACHMENTS, &key);
        let mut shape = Shape::default();
        shape.add_nested(&ATTACHMENT_LINES, ATTACHMENT_LINES.fields);
        let read = endpoint.read(Resource::At(address.clone()), format!("$select={}", ATTACHMENT_LINES.name), 1);
        let lines = decode_record(&endpoint.fetch(&read).await?, "", &shape)?.unwrap_or_default();
        let name = |line: &Row| {
            let parts = line.values.iter().filter(|part| !part.is_null()).map(Value::to_string);
            parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
        };
        Ok((address, lines.part(0).iter().map(name).collect()))
    }
}

fn choose(mut names: Vec<String>, wanted: Option<&str>) -> Result<String> {
    let found = match wanted {
        Some(wanted) => names.iter().position(|name| name == wanted),
        None => (names.len() == 1).then_some(0),
    };
    let Some(index) = found else {
        let valid = valid_names(wanted.unwrap_or_default(), names.iter().map(String::as_str));
        let problem =
            wanted.map_or("Name one file in attachment".into(), |name| format!("{} is not attached", quote(name)));
        return Err(Error::new(format!("{problem}. {valid}")));
    };
    Ok(names.swap_remove(index))
}
