//! Keeps credentials out of messages, even when a backend repeats them.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use edmcp_contract::text::flatten;
use secrecy::{ExposeSecret, SecretString};

use crate::odata::percent_encode;

/// Sessions and tokens are replaced for as long as a server runs, so only the newest are kept.
const GRANTS_KEPT: usize = 256;
const BACKEND_CHARACTERS: usize = 1000;
/// A search for more than this first studies the whole secret, and every result is searched for every token.
const QUICK_SEARCH_BYTES: usize = 32;
pub const UNMISTAKABLE_BYTES: usize = 12;

struct Known {
    settings: Vec<SecretString>,
    grants: VecDeque<SecretString>,
}

static KNOWN: Mutex<Known> = Mutex::new(Known { settings: Vec::new(), grants: VecDeque::new() });

/// Hides a configured secret, also as it looks inside JSON or a URL.
pub fn hide_setting(secret: &str) {
    let json = serde_json::Value::from(secret).to_string();
    let escaped = json.strip_circumfix('"', '"').unwrap_or(secret);
    let mut forms = vec![escaped.to_owned(), secret.to_owned(), percent_encode(secret).to_string()];
    forms.dedup();
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner).settings.extend(forms.into_iter().map(SecretString::from));
}

/// The value of a Basic header, which is hidden from now on.
pub fn basic(user: &str, password: &str) -> SecretString {
    let pair = STANDARD.encode(format!("{user}:{password}"));
    // Each token request has it again.
    if scrub(&pair) != "***" {
        hide_setting(&pair);
    }
    format!("Basic {pair}").into()
}

/// Hides a session cookie or a token.
pub fn hide_grant(secret: &str) {
    let grants = &mut KNOWN.lock().unwrap_or_else(PoisonError::into_inner).grants;
    grants.truncate(GRANTS_KEPT - 1);
    grants.push_front(secret.into());
}

pub fn scrub(text: &str) -> String {
    mask(text.into(), |secret| !secret.is_empty())
}

/// A short or numeric secret can be in true data by chance, and masking it there would falsify the
/// answer and give the secret away.
pub fn scrub_result(json: String) -> String {
    mask(json, |secret| secret.len() >= UNMISTAKABLE_BYTES && secret.contains(char::is_alphabetic))
}

fn mask(text: String, applies: fn(&str) -> bool) -> String {
    let known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let all = known.grants.iter().chain(&known.settings).map(ExposeSecret::expose_secret);
    let occurs = |secret: &str| {
        let (start, _) = secret.split_at(secret.floor_char_boundary(QUICK_SEARCH_BYTES));
        text.contains(start) && text.contains(secret)
    };
    let mut found: Vec<&str> = all.filter(|secret| applies(secret) && occurs(secret)).collect();
    // One secret can be part of another.
    found.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    found.into_iter().fold(text, |text, secret| text.replace(secret, "***"))
}

/// A backend's own words as a message may repeat them.
pub fn backend_text(text: &str) -> String {
    flatten(&scrub(text), BACKEND_CHARACTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_in_every_form_that_a_backend_can_repeat() {
        hide_setting("p\"w d&7");
        hide_grant("0f3c-session");
        let echo = r#"p"w d&7 {"Password":"p\"w d&7"} p%22w%20d%267 B1SESSION=0f3c-session"#;
        assert_eq!(scrub(echo), r#"*** {"Password":"***"} *** B1SESSION=***"#);
    }

    #[test]
    fn a_long_token_is_hidden_only_where_it_stands_whole() {
        let start = format!("x{}", "é".repeat(QUICK_SEARCH_BYTES));
        hide_grant(&format!("{start}-end"));
        assert_eq!(scrub(&format!("{start}-end {start}-other")), format!("*** {start}-other"));
    }

    #[test]
    fn a_result_keeps_what_only_looks_like_a_secret() {
        ["4711", "400638133393", "long-enough-secret"].into_iter().for_each(hide_setting);
        assert_eq!(
            scrub_result(r#"[4711,"400638133393","long-enough-secret"]"#.into()),
            r#"[4711,"400638133393","***"]"#
        );
    }
}
