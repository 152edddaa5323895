//! Serves whichever certificate is on disk, so that renewing it needs no restart.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::log;

/// A certificate and its key, as files.
pub struct Certificate {
    chain: PathBuf,
    key: PathBuf,
    current: Mutex<(Pem, TlsAcceptor)>,
}

/// What the two files hold, or why they cannot be read.
type Pem = Result<(Vec<u8>, Vec<u8>), String>;

impl Certificate {
    pub fn load(chain: PathBuf, key: PathBuf) -> Result<Self, String> {
        let pem = read(&chain, &key);
        let acceptor = build(&pem)?;
        Ok(Self { chain, key, current: Mutex::new((pem, acceptor)) })
    }

    /// The acceptor for a new connection. Connections are long-lived, so reading two small files
    /// for each costs less than watching them. Halfway through a renewal the files do not match,
    /// and the last good pair goes on serving.
    pub fn acceptor(&self) -> TlsAcceptor {
        let pem = read(&self.chain, &self.key);
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let (seen, acceptor) = &mut *current;
        if pem != *seen {
            match build(&pem) {
                Ok(renewed) => {
                    *acceptor = renewed;
                    log("certificate-reloaded", json!({}));
                }
                Err(error) => log("certificate-kept", json!({ "error": error })),
            }
            *seen = pem;
        }
        acceptor.clone()
    }
}

fn read(chain: &Path, key: &Path) -> Pem {
    let read = |path: &Path| {
        std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
    };
    Ok((read(chain)?, read(key)?))
}

fn build(pem: &Pem) -> Result<TlsAcceptor, String> {
    let (chain, key) = pem.as_ref()?;
    let config = configure(chain, key);
    let config = config.map_err(|error| format!("cannot use the TLS certificate: {error}"))?;
    Ok(Arc::new(config).into())
}

fn configure(chain: &[u8], key: &[u8]) -> Result<ServerConfig, Box<dyn Error>> {
    let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>();
    // The parser's own messages are left out, since they can quote the key.
    let chain = chain.ok().filter(|chain| !chain.is_empty()).ok_or("it is not in PEM format")?;
    let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| "its key is not in PEM format")?;
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds in seconds")]
    let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions()?.with_no_client_auth();
    Ok(builder.with_single_cert(chain, key)?)
}
