//! Finds the programs that a task needs, and installs missing ones from conda-forge.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// A program is missing and could not be installed.
#[derive(Debug)]
pub struct Unavailable(pub String);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

/// A program, and where conda-forge has it.
pub struct Tool {
    pub program: &'static str,
    /// The packages to install, with their versions.
    pub packages: &'static [&'static str],
    /// Whether a copy of the program will do.
    pub fits: fn(&Shell, &Path) -> bool,
}

impl Tool {
    /// A tool of which any version will do.
    pub const fn new(program: &'static str, packages: &'static [&'static str]) -> Self {
        Self { program, packages, fits: |_, _| true }
    }

    /// The first copy that fits, on PATH or from an earlier install.
    pub fn find(&self, sh: &Shell) -> Option<PathBuf> {
        let installed = prefix(self.packages).join("bin");
        let search = env::join_paths(path(sh).chain([installed])).ok()?;
        let mut copies = which::which_in_all(self.program, Some(search), crate::root()).ok()?;
        copies.find(|copy| (self.fits)(sh, copy))
    }

    /// Finds or installs the program, and makes it the one that `sh` and its children run.
    pub fn provide(&self, sh: &Shell) -> Result<PathBuf> {
        let program = match self.find(sh) {
            Some(program) => program,
            None => self.install(sh)?,
        };
        let first = which::which_in(self.program, sh.var_os("PATH"), crate::root());
        if first.ok().as_ref() != Some(&program) {
            let folder = program.parent().map(Path::to_path_buf);
            sh.set_var("PATH", env::join_paths(folder.into_iter().chain(path(sh)))?);
        }
        Ok(program)
    }

    fn install(&self, sh: &Shell) -> Result<PathBuf> {
        let Self { program, packages, .. } = *self;
        install(sh, program, packages)?;
        self.find(sh).with_context(|| format!("{packages:?} hold no {program} that fits"))
    }
}

/// The folder of programs of exactly these packages, whatever PATH has.
pub fn provide_exactly(sh: &Shell, program: &str, packages: &[&str]) -> Result<PathBuf> {
    let bin = prefix(packages).join("bin");
    if !bin.join(program).exists() {
        install(sh, program, packages)?;
    }
    Ok(bin)
}

fn install(sh: &Shell, program: &str, packages: &[&str]) -> Result<()> {
    let wanted = packages.join(" ");
    if !has_micromamba() {
        let advice = format!("install {program} ({wanted}), or put micromamba on PATH");
        return Err(Unavailable(advice).into());
    }
    let prefix = prefix(packages);
    sh.remove_path(&prefix)?;
    cmd!(sh, "micromamba create --yes --quiet --prefix {prefix}")
        .args(["--override-channels", "--channel", "conda-forge"])
        .args(packages)
        .run()
        .context(Unavailable(format!("could not install {wanted}")))
}

/// Named for the packages, so that tools share an install and a new version gets its own.
fn prefix(packages: &[&str]) -> PathBuf {
    crate::root().join("target/tools").join(packages.join("+").replace('=', "-"))
}

pub fn has_micromamba() -> bool {
    which::which("micromamba").is_ok()
}

fn path(sh: &Shell) -> impl Iterator<Item = PathBuf> {
    let path: OsString = sh.var_os("PATH").unwrap_or_default();
    env::split_paths(&path).collect::<Vec<_>>().into_iter()
}
