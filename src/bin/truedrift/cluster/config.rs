//! Finds the server and the credentials, as kubectl does.

use std::env;
use std::path::{Path, PathBuf};

use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig, KubeconfigError};

use super::api::describe;

/// A pod's service account counts only if there is no kubeconfig at all. Falling back to it from a
/// broken one would compare with the wrong cluster.
pub async fn load(file: Option<&Path>, context: Option<&str>) -> Result<Config, String> {
    let files = file.map_or_else(default_files, |file| vec![file.to_owned()]);
    if files.is_empty() {
        if context.is_some() || env::var_os("KUBERNETES_SERVICE_HOST").is_none() {
            return Err("found no kubeconfig; name one, or pass LIVE to compare offline".to_owned());
        }
        return Config::incluster().map_err(|error| describe(&error));
    }
    let mut merged = Kubeconfig::default();
    for file in files {
        let read = Kubeconfig::read_from(&file).and_then(|more| merged.merge(more));
        merged = read.map_err(|error| match error {
            // The parser's own message is left out, since it quotes lines that can hold a token.
            KubeconfigError::Parse(_) => format!("{} is not a valid kubeconfig", file.display()),
            other => describe(&other),
        })?;
    }
    let options = KubeConfigOptions { context: context.map(str::to_owned), ..Default::default() };
    Config::from_custom_kubeconfig(merged, &options).await.map_err(|error| describe(&error))
}

/// Those files in `KUBECONFIG` that exist, or else `~/.kube/config` if it does.
fn default_files() -> Vec<PathBuf> {
    let mut files: Vec<_> = match env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) {
        Some(list) => env::split_paths(&list).collect(),
        None => env::home_dir().map(|home| home.join(".kube/config")).into_iter().collect(),
    };
    files.retain(|file| file.exists());
    files
}
