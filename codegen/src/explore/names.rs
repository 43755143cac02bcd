//! The names of sets and fields in a policy.

use crate::spec::Text;

/// Letter case and underscores do not count, so `a_sales_order` is `A_SalesOrder`.
#[derive(Debug)]
pub struct Patterns(Vec<Pattern>);

#[derive(Debug)]
struct Pattern {
    written: String,
    folded: String,
}

impl Patterns {
    pub fn of(texts: &[Text]) -> Self {
        Self(texts.iter().map(|text| Pattern { written: text.value.clone(), folded: fold(text.as_str()) }).collect())
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|pattern| pattern.written.as_str())
    }

    /// Those that match the end of a path such as `["Set", "Nested", "Field"]`.
    pub fn matching(&self, path: &[&str]) -> impl Iterator<Item = &str> {
        let matching = self.0.iter().filter(|pattern| {
            let mut names = path.iter().rev();
            pattern.folded.rsplit('/').all(|part| names.next().is_some_and(|name| fits(part, &fold(name))))
        });
        matching.map(|pattern| pattern.written.as_str())
    }
}

fn fold(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// `*` stands for any characters.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_circumfix(start, end);
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))).is_some()
}
