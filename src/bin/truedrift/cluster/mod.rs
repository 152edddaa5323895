//! Reads live from a cluster.

mod api;
mod config;
mod discovery;
mod fetch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use futures_util::future::{try_join, try_join_all};
use hyper::StatusCode;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use truedrift::{Identity, InventoryItem, Source};

use self::api::Api;
use self::discovery::Resource;
use self::fetch::{Fetcher, Key};
use crate::Result;

const CRD_KIND: &str = "CustomResourceDefinition";
const CRD_PATH: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// The arguments that choose a cluster.
#[derive(clap::Args)]
pub struct ClusterArgs {
    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "PATH", conflicts_with = "live")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig context [default: the current one]
    #[arg(long, value_name = "NAME", conflicts_with = "live")]
    context: Option<String>,
}

/// What a cluster has of the desired objects.
#[derive(Default)]
pub struct Snapshot {
    /// The namespace of manifests that name none.
    pub namespace: String,
    /// The objects and their CRDs, as JSON.
    objects: Vec<String>,
    /// The CRDs that the server refused to show.
    pub forbidden_crds: Vec<String>,
    /// The apiVersion and kind of each resource that has no namespaces.
    cluster_scoped: Vec<(String, String)>,
}

impl Snapshot {
    pub fn is_cluster_scoped(&self, object: &Identity) -> bool {
        let mut kinds = self.cluster_scoped.iter();
        kinds.any(|(api_version, kind)| *api_version == object.api_version && *kind == object.kind)
    }

    pub fn sources(&self) -> Vec<Source<'_>> {
        // An empty list tells the library that no object exists, should that be all.
        let texts = self.objects.iter().map(String::as_str).chain(["[]"]);
        texts.map(|text| Source::new("the cluster", text.as_bytes())).collect()
    }
}

impl ClusterArgs {
    pub fn read(&self, desired: &[Source], namespace: Option<&str>) -> Result<Snapshot> {
        let inventory = truedrift::inventory(desired)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let config = config::load(self.kubeconfig.as_deref(), self.context.as_deref()).await?;
            let named = namespace.filter(|namespace| !namespace.is_empty());
            let namespace = named.unwrap_or(&config.default_namespace).to_owned();
            let api = Api::new(config).map_err(|failure| failure.to_string())?;
            let progress = progress_bar(inventory.len())?;
            let reader = Reader { api, inventory: &inventory, namespace: &namespace, progress };
            reader.snapshot().await
        })
    }
}

/// Draws on standard error, and only if that is a terminal.
fn progress_bar(objects: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("Reading the cluster {wide_bar} {pos}/{len}")?;
    Ok(ProgressBar::new(objects as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}

struct Reader<'a> {
    api: Api,
    inventory: &'a [InventoryItem],
    namespace: &'a str,
    progress: ProgressBar,
}

impl Reader<'_> {
    async fn snapshot(&self) -> Result<Snapshot> {
        let mut versions = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for item in self.inventory {
            let Identity { api_version, kind, .. } = &item.identity;
            versions.entry(api_version).or_default().entry(kind.as_str()).or_default().push(item);
        }
        let reads = versions.iter().map(|(version, kinds)| self.read_version(version, kinds));
        let mut whole = Snapshot { namespace: self.namespace.to_owned(), ..Snapshot::default() };
        for part in try_join_all(reads).await?.into_iter().flatten() {
            whole.objects.extend(part.objects);
            whole.forbidden_crds.extend(part.forbidden_crds);
            whole.cluster_scoped.extend(part.cluster_scoped);
        }
        Ok(whole)
    }

    async fn read_version(
        &self,
        api_version: &str,
        kinds: &BTreeMap<&str, Vec<&InventoryItem>>,
    ) -> Result<Vec<Snapshot>> {
        api_version
            .splitn(2, '/')
            .try_for_each(|part| check_name("apiVersion", api_version, part))?;
        let served = discovery::resources(&self.api, api_version).await;
        let served =
            &served.map_err(|failure| format!("cannot look up {api_version}: {failure}"))?;
        let reads = kinds.iter().map(|(kind, items)| async move {
            match served.iter().find(|resource| resource.kind == *kind) {
                Some(resource) => self.read_kind(resource, items).await,
                None => self.confirm_absent(api_version, kind).await.map(|()| Snapshot::default()),
            }
        });
        try_join_all(reads).await
    }

    async fn read_kind(&self, resource: &Resource, items: &[&InventoryItem]) -> Result<Snapshot> {
        let keys = items.iter().map(|item| self.key(resource, &item.identity));
        let keys = keys.collect::<Result<BTreeSet<_>>>()?;
        let fetcher = Fetcher { api: &self.api, resource, progress: &self.progress };
        let is_custom = items.iter().any(|item| item.is_custom);
        let crd = async {
            if is_custom { self.read_crd(resource).await } else { Ok(Snapshot::default()) }
        };
        let (objects, mut snapshot) = try_join(fetcher.fetch(keys), crd).await?;
        snapshot.objects.extend(objects);
        if !resource.namespaced {
            snapshot.cluster_scoped.push((resource.api_version.clone(), resource.kind.clone()));
        }
        Ok(snapshot)
    }

    fn key(&self, resource: &Resource, identity: &Identity) -> Result<Key> {
        let namespace = match identity.namespace.as_str() {
            _ if !resource.namespaced => "",
            "" => self.namespace,
            named => named,
        };
        if resource.namespaced {
            check_name("namespace", namespace, namespace)?;
        }
        Ok(Key { namespace: namespace.to_owned(), name: identity.name.clone() })
    }

    async fn read_crd(&self, resource: &Resource) -> std::result::Result<Snapshot, String> {
        let name = format!("{}.{}", resource.plural, discovery::group(&resource.api_version));
        let mut snapshot = Snapshot::default();
        if self.desired_crds().any(|desired| desired == name) {
            return Ok(snapshot);
        }
        match self.api.get(&format!("{CRD_PATH}/{name}")).await {
            Ok(crd) => snapshot.objects.push(String::from_utf8_lossy(&crd).into_owned()),
            Err(failure) => match failure.code() {
                Some(StatusCode::FORBIDDEN) => snapshot.forbidden_crds.push(name),
                // The kind belongs to an aggregated API server.
                Some(StatusCode::NOT_FOUND) => {}
                _ => return Err(format!("cannot read the CRD {name}: {failure}")),
            },
        }
        Ok(snapshot)
    }

    /// Objects of a kind that is not served count as missing only if desired is about to define
    /// it. Otherwise the kind is mistyped, or they may exist under another version or group.
    async fn confirm_absent(&self, api_version: &str, kind: &str) -> Result<()> {
        let unserved = format!("the cluster does not serve {kind} at {api_version}");
        let group = discovery::group(api_version);
        let other = discovery::served_version(&self.api, group, kind).await;
        if let Some(other) = other.map_err(|failure| format!("{unserved}: {failure}"))? {
            return Err(format!("{unserved}, but it does at {other}").into());
        }
        let is_of_group = |name: &str| name.split_once('.').is_some_and(|(_, it)| it == group);
        if self.desired_crds().any(is_of_group) {
            return Ok(());
        }
        Err(format!("{unserved}; if it has a CRD that is not installed yet, add that").into())
    }

    fn desired_crds(&self) -> impl Iterator<Item = &str> {
        let identities = self.inventory.iter().map(|item| &item.identity);
        identities.filter(|it| it.kind == CRD_KIND).map(|it| it.name.as_str())
    }
}

/// These become part of a URL, where anything but a DNS name would ask for something else.
fn check_name(what: &str, whole: &str, part: &str) -> Result<()> {
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    if part.split('.').all(is_label) {
        Ok(())
    } else {
        Err(format!("{whole:?} is not a valid {what}").into())
    }
}
