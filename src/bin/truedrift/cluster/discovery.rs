//! Finds where the server keeps each kind.

use hyper::StatusCode;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroup, APIResource, APIResourceList};
use serde::de::DeserializeOwned;

use super::api::{Api, Failure};

/// A kind as the server serves it.
pub struct Resource {
    pub api_version: String,
    pub kind: String,
    pub plural: String,
    pub namespaced: bool,
}

impl Resource {
    /// The path of its objects in one namespace, or in all if that is empty.
    pub fn path(&self, namespace: &str) -> String {
        let root = root(&self.api_version);
        match namespace {
            "" => format!("{root}/{}", self.plural),
            _ => format!("{root}/namespaces/{namespace}/{}", self.plural),
        }
    }
}

/// The kinds that the server serves in one group and version.
pub async fn resources(api: &Api, api_version: &str) -> Result<Vec<Resource>, Failure> {
    let list: APIResourceList = read_or_empty(api, &root(api_version)).await?;
    let is_subresource = |resource: &APIResource| resource.name.contains('/');
    let resources = list.resources.into_iter().filter(|resource| !is_subresource(resource));
    let resources = resources.map(|resource| Resource {
        api_version: api_version.to_owned(),
        kind: resource.kind,
        plural: resource.name,
        namespaced: resource.namespaced,
    });
    Ok(resources.collect())
}

/// A version of this group in which the server serves the kind.
pub async fn served_version(api: &Api, group: &str, kind: &str) -> Result<Option<String>, Failure> {
    // The core group has only one version.
    if group.is_empty() {
        return Ok(None);
    }
    let group: APIGroup = read_or_empty(api, &format!("/apis/{group}")).await?;
    for version in group.versions {
        let served = resources(api, &version.group_version).await?;
        if served.iter().any(|resource| resource.kind == kind) {
            return Ok(Some(version.group_version));
        }
    }
    Ok(None)
}

pub fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

fn root(api_version: &str) -> String {
    let prefix = if group(api_version).is_empty() { "api" } else { "apis" };
    format!("/{prefix}/{api_version}")
}

async fn read_or_empty<T: DeserializeOwned + Default>(api: &Api, path: &str) -> Result<T, Failure> {
    match api.get(path).await {
        Ok(body) => serde_json::from_slice(&body).map_err(Failure::broken),
        Err(failure) if failure.code() == Some(StatusCode::NOT_FOUND) => Ok(T::default()),
        Err(failure) => Err(failure),
    }
}
