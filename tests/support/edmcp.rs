//! The `edmcp` command. It is in another package, so Cargo does not build it for these tests.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;

use super::Program;

/// Cargo's account of each crate that the command is made of.
static ARTIFACTS: LazyLock<Vec<Json>> = LazyLock::new(|| {
    // With this test beside it, the libraries have the features that `cargo test --workspace` has built them with.
    let build = ["build", "--workspace", "--bin=edmcp", "--test=integration"];
    let output = cargo().args(build).arg("--message-format=json-render-diagnostics").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>().map(Result::unwrap);
    messages.filter(|message| message["reason"] == "compiler-artifact").collect()
});

/// Without what Cargo sets for a test: build scripts watch some of that, and would run again.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    let is_of_this_run =
        |name: &str| name == "OUT_DIR" || ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.starts_with(it));
    std::env::vars_os()
        .filter(|(name, _)| is_of_this_run(&name.to_string_lossy()))
        .for_each(|(name, _)| _ = cargo.env_remove(name));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo
}

fn artifact(name: &str) -> &Json {
    ARTIFACTS.iter().find(|artifact| artifact["target"]["name"] == name).unwrap()
}

fn files(artifact: &Json) -> impl Iterator<Item = &Path> {
    artifact["filenames"].as_array().unwrap().iter().map(|file| Path::new(file.as_str().unwrap()))
}

/// The compiler, with the runtime that the command was built with.
pub fn rustc() -> Command {
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    let folders: BTreeSet<_> = ARTIFACTS.iter().flat_map(files).filter_map(Path::parent).collect();
    rustc.args(folders.iter().map(|folder| format!("-Ldependency={}", folder.display())));
    rustc.args(files(artifact("edmcp_runtime")).map(|file| format!("--extern=edmcp_runtime={}", file.display())));
    rustc
}

pub fn edmcp_path() -> &'static Path {
    Path::new(artifact("edmcp")["executable"].as_str().unwrap())
}

pub fn edmcp() -> Program {
    Program::new(edmcp_path())
}
