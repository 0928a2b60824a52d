//! Builds the engine with Cargo, and the page with Node.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base::{files, text};
use serde::Deserialize;

use super::WEB;
use crate::console::say;

const TARGET: &str = "wasm32-unknown-unknown";
const OLDEST_NODE: u32 = 20;
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(super) struct Toolchain {
    web: PathBuf,
    builds: PathBuf,
}

pub(super) struct Build {
    pub engine: Vec<u8>,
    pub worker: Vec<u8>,
    pub script: Vec<u8>,
    pub style: Vec<u8>,
    /// The folders of the crates and npm packages that are part of these.
    pub packages: Vec<PathBuf>,
}

/// One of Cargo's messages.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

impl Toolchain {
    /// The error names all that must be installed.
    pub(super) fn find(root: &Path) -> Result<Self> {
        let web: PathBuf = root.join(WEB);
        ensure!(web.is_dir(), "{} is missing: a site needs a whole checkout of the kit", web.display());
        let answer = |program: &str, arguments: &[&str]| {
            let output = Command::new(program).args(arguments).current_dir(&web).output().ok();
            output.filter(|output| output.status.success()).map(|output| text::decode(&output.stdout).trim().to_owned())
        };
        let mut missing: Vec<String> = Vec::new();
        match answer("rustc", &["--print", "target-libdir", "--target", TARGET]) {
            Some(library) if Path::new(&library).is_dir() => {}
            Some(_) => missing.push(format!("Rust's WebAssembly target. Run: rustup target add {TARGET}")),
            None => missing.push(format!("Rust, from https://rustup.rs. Then run: rustup target add {TARGET}")),
        }
        let node: Option<u32> = answer("node", &["--version"])
            .and_then(|version| version.strip_prefix('v')?.split('.').next()?.parse().ok());
        if node.is_none_or(|major| major < OLDEST_NODE) || answer(NPM, &["--version"]).is_none() {
            missing.push(format!("Node.js {OLDEST_NODE} or later, with npm, from https://nodejs.org"));
        }
        ensure!(missing.is_empty(), "to build a site, first install:\n  {}", missing.join("\n  "));
        let target: PathBuf = std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
        Ok(Self { builds: files::absolute(&target.join("web"))?, web })
    }

    pub(super) fn build(&self) -> Result<Build> {
        say("Building the engine and the page. The first time, this takes a few minutes.");
        let page: PathBuf = self.web.join("page");
        let generated: PathBuf = page.join("generated");
        let mut packages: Vec<PathBuf> = self.build_engine(&generated)?;
        let changed_at = |path: &str| page.join(path).metadata().and_then(|metadata| metadata.modified()).ok();
        if changed_at("node_modules/.package-lock.json") < changed_at("package-lock.json") {
            let arguments = ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
            run(Command::new(NPM).args(arguments).current_dir(&page))?;
        }
        let listed: String = run(Command::new("node").arg("build.js").current_dir(&page))?;
        packages.extend(listed.lines().map(|folder| page.join(folder)));
        let read = |name: &str| files::read(&generated.join(name));
        Ok(Build {
            engine: read("engine_bg.wasm")?,
            worker: read("worker.js")?,
            script: read("page.js")?,
            style: read("page.css")?,
            packages,
        })
    }

    /// Returns the folders of its crates.
    fn build_engine(&self, generated: &Path) -> Result<Vec<PathBuf>> {
        let mut build: Command = self.cargo("build", "engine");
        build.args(["--release", "--target", TARGET, "--message-format=json-render-diagnostics"]);
        build.arg("--config").arg(format!("target.{TARGET}.rustflags={}", self.flags_that_hide_folders()?));
        let messages: String = run(&mut build)?;
        let built: PathBuf = self.builds.join(TARGET);
        let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        let linked = artifacts.filter(|artifact| artifact.filenames.iter().any(|file| file.starts_with(&built)));
        let folders: Vec<PathBuf> =
            linked.filter_map(|artifact| artifact.manifest_path.parent().map(Path::to_owned)).collect();
        run(self.cargo("run", "bindgen").arg("--").arg(built.join("release/engine.wasm")).arg(generated))?;
        Ok(folders)
    }

    /// A panic's message names its source file, which must not give away the instructor's folders.
    fn flags_that_hide_folders(&self) -> Result<toml::Value> {
        let common: &Path = self.web.parent().expect("it is in `common`");
        // Cargo knows it by the working folder, in which only Windows keeps links as they are.
        let common: PathBuf = if cfg!(windows) { files::absolute(common)? } else { common.canonicalize()? };
        let rust: String = run(Command::new("rustc").args(["--print", "sysroot"]).current_dir(&self.web))?;
        let folders: [(Option<PathBuf>, &str); 5] = [
            (std::env::home_dir(), "~"),
            (std::env::var_os("CARGO_HOME").map(PathBuf::from), "cargo"),
            (Some(rust.trim().into()), "rust"),
            (Some(self.builds.clone()), "target"),
            (Some(common), "common"),
        ];
        let flag =
            |(folder, name): (Option<PathBuf>, &str)| Some(format!("--remap-path-prefix={}={name}", folder?.display()));
        Ok(folders.into_iter().filter_map(flag).collect::<Vec<String>>().into())
    }

    fn cargo(&self, action: &str, package: &str) -> Command {
        let mut command = Command::new("cargo");
        command
            .args([action, "--locked", "--package", package, "--target-dir"])
            .arg(&self.builds)
            .current_dir(&self.web);
        // These would take the place of the flags in common/web/.cargo/config.toml.
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }
}

/// Returns its standard output. Its progress and its errors go to the terminal.
fn run(command: &mut Command) -> Result<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(1)).map(OsStr::to_string_lossy);
    let name: String = words.collect::<Vec<_>>().join(" ");
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{name}`"))?;
    ensure!(output.status.success(), "nothing was written, because `{name}` failed. Its own message is above");
    Ok(text::decode(&output.stdout))
}
