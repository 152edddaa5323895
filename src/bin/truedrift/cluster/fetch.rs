//! Reads named objects of one kind in few requests: paged lists for many, gets for few.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::try_join_all;
use hyper::StatusCode;
use indicatif::ProgressBar;
use kube::api::{GetParams, ListParams};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::api::{Api, Failure};
use super::discovery::Resource;

/// About how many objects a list returns in the time that one get takes.
const GET_COST: usize = 8;
/// The fewest requests that are worth replacing with one list.
const WORTH_A_LIST: usize = 8;
const PAGE_SIZE: usize = 500;

/// An object's namespace, empty if it has none, and its name.
#[derive(Deserialize, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    #[serde(default)]
    pub namespace: String,
    pub name: String,
}

#[derive(Deserialize)]
struct Page<'a> {
    metadata: PageMetadata,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageMetadata {
    r#continue: Option<String>,
    remaining_item_count: Option<usize>,
}

#[derive(Deserialize)]
struct Head {
    kind: Option<String>,
    metadata: Key,
}

/// Reads objects of one kind, each as JSON text.
pub struct Fetcher<'a> {
    pub api: &'a Api,
    pub resource: &'a Resource,
    pub progress: &'a ProgressBar,
}

impl Fetcher<'_> {
    /// Those of the wanted objects that exist. Each step reads what the wider one left unsettled.
    pub async fn fetch(&self, mut wanted: BTreeSet<Key>) -> Result<Vec<String>, String> {
        let namespaces: BTreeSet<_> = wanted.iter().map(|key| &key.namespace).collect();
        let mut found = Vec::new();
        if namespaces.len() >= WORTH_A_LIST {
            found = self.list("", &mut wanted).await?;
        }
        let mut by_namespace = BTreeMap::<_, BTreeSet<_>>::new();
        for key in wanted {
            by_namespace.entry(key.namespace.clone()).or_default().insert(key);
        }
        let reads = by_namespace.into_iter().map(|(name, keys)| self.fetch_from(name, keys));
        found.extend(try_join_all(reads).await?.into_iter().flatten());
        Ok(found)
    }

    async fn fetch_from(
        &self,
        namespace: String,
        mut wanted: BTreeSet<Key>,
    ) -> Result<Vec<String>, String> {
        let mut found = Vec::new();
        if wanted.len() >= WORTH_A_LIST {
            found = self.list(&namespace, &mut wanted).await?;
        }
        let gets = wanted.iter().map(|key| async move {
            self.get(key).await.map_err(|failure| {
                let slash = if key.namespace.is_empty() { "" } else { "/" };
                let (kind, Key { namespace, name }) = (&self.resource.kind, key);
                format!("cannot read {kind} {namespace}{slash}{name}: {failure}")
            })
        });
        found.extend(try_join_all(gets).await?.into_iter().flatten());
        Ok(found)
    }

    async fn get(&self, key: &Key) -> Result<Option<String>, Failure> {
        let request = kube::core::Request::new(self.resource.path(&key.namespace));
        let request = request.get(&key.name, &GetParams::default()).map_err(Failure::broken)?;
        let object = match self.api.get(&request.uri().to_string()).await {
            Ok(body) => Some(self.identify(parse(&body)?)?),
            Err(failure) if failure.is_absence_of(&key.name) => None,
            Err(failure) => return Err(failure),
        };
        if object.as_ref().is_some_and(|(found, _)| found != key) {
            return Err(Failure::Broken("the server sent another object".to_owned()));
        }
        self.progress.inc(1);
        Ok(object.map(|(_, text)| text))
    }

    /// Takes out of `wanted` every object that a list shows to be there or to be absent.
    async fn list(
        &self,
        namespace: &str,
        wanted: &mut BTreeSet<Key>,
    ) -> Result<Vec<String>, String> {
        // No right to list, a kind that has no lists, and a list that expired between pages.
        const GETS_MAY_WORK: [StatusCode; 3] =
            [StatusCode::FORBIDDEN, StatusCode::METHOD_NOT_ALLOWED, StatusCode::GONE];

        let mut found = Vec::new();
        match self.read_pages(namespace, wanted, &mut found).await {
            Err(failure) if !failure.code().is_some_and(|code| GETS_MAY_WORK.contains(&code)) => {
                Err(format!("cannot list {}: {failure}", self.resource.plural))
            }
            _ => Ok(found),
        }
    }

    async fn read_pages(
        &self,
        namespace: &str,
        wanted: &mut BTreeSet<Key>,
        found: &mut Vec<String>,
    ) -> Result<(), Failure> {
        let collection = kube::core::Request::new(self.resource.path(namespace));
        let limit = PAGE_SIZE.min(wanted.len() * GET_COST);
        let mut params = ListParams::default().limit(limit as u32);
        while !wanted.is_empty() {
            let request = collection.list(&params).map_err(Failure::broken)?;
            let body = self.api.get(&request.uri().to_string()).await?;
            let page: Page = parse(&body)?;
            for item in page.items.into_iter().flatten() {
                let (key, text) = self.identify(item)?;
                if wanted.remove(&key) {
                    found.push(text);
                    self.progress.inc(1);
                }
            }
            params.continue_token = page.metadata.r#continue.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                self.progress.inc(wanted.len() as u64);
                wanted.clear();
            } else if page.metadata.remaining_item_count > Some(wanted.len() * GET_COST) {
                break;
            }
        }
        Ok(())
    }

    /// An object's key and its text, with the type that items of a built-in kind's list leave out.
    fn identify(&self, object: &RawValue) -> Result<(Key, String), Failure> {
        let head: Head = parse(object.get().as_bytes())?;
        let Resource { api_version, kind, .. } = self.resource;
        let text = match (head.kind, object.get().strip_prefix('{')) {
            (None, Some(rest)) => {
                format!(r#"{{"apiVersion":{api_version:?},"kind":{kind:?},{rest}"#)
            }
            _ => object.get().to_owned(),
        };
        Ok((head.metadata, text))
    }
}

/// The parser's own message is left out, since it can quote a Secret.
fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Failure> {
    let unusable = |_| Failure::Broken("the answer is not a Kubernetes object".to_owned());
    serde_json::from_slice(body).map_err(unusable)
}
