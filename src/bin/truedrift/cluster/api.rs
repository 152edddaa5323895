//! One connection to an API server, which only ever reads.

use std::fmt;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Request, Response, StatusCode};
use kube::client::Body;
use kube::core::Status;
use kube::{Client, Config};
use tokio::sync::Semaphore;

const REQUESTS_IN_FLIGHT: usize = 16;
const RETRIES: u32 = 6;
const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
/// Longer than the server's own limit of a minute, so that its answer arrives first.
const READ_TIMEOUT: Duration = Duration::from_secs(70);

/// Why a request gave no data.
#[derive(Debug)]
pub enum Failure {
    /// The server answered, and not with success.
    Refused(StatusCode, Box<Status>),
    /// There was no usable answer.
    Broken(String),
}

impl Failure {
    pub fn code(&self) -> Option<StatusCode> {
        match self {
            Self::Refused(code, _) => Some(*code),
            Self::Broken(_) => None,
        }
    }

    /// Whether the server says that this very object does not exist. A bare 404, as from a proxy
    /// or for a resource that is no longer served, says nothing about the object.
    pub fn is_absence_of(&self, name: &str) -> bool {
        matches!(self, Self::Refused(StatusCode::NOT_FOUND, status)
            if status.details.as_ref().is_some_and(|details| details.name == name))
    }

    pub fn broken(error: impl std::error::Error) -> Self {
        Self::Broken(describe(&error))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(code, status) if status.message.is_empty() => write!(f, "{code}"),
            Self::Refused(_, status) => f.write_str(&status.message),
            Self::Broken(reason) => f.write_str(reason),
        }
    }
}

/// An error and the cause at the bottom of it, which the layers between do not pass on.
pub fn describe(error: &dyn std::error::Error) -> String {
    let message = error.to_string();
    let cause = std::iter::successors(error.source(), |cause| cause.source()).last();
    match cause.map(ToString::to_string).filter(|cause| !message.contains(cause)) {
        Some(cause) => format!("{message}: {cause}"),
        None => message,
    }
}

/// Sends requests, a bounded number at a time.
pub struct Api {
    client: Client,
    server: String,
    slots: Semaphore,
}

impl Api {
    pub fn new(mut config: Config) -> Result<Self, Failure> {
        // The client's own policy suits a controller: it would wait for minutes.
        config.default_retry = false;
        config.read_timeout = Some(READ_TIMEOUT);
        let agent = HeaderValue::from_static(concat!("truedrift/", env!("CARGO_PKG_VERSION")));
        config.headers.push((header::USER_AGENT, agent));
        let server = config.cluster_url.to_string();
        let client = Client::try_from(config).map_err(Failure::broken)?;
        Ok(Self { client, server, slots: Semaphore::new(REQUESTS_IN_FLIGHT) })
    }

    /// The body at a path. A busy server is asked again.
    pub async fn get(&self, path: &str) -> Result<Bytes, Failure> {
        // The slot is held while waiting too, so that a busy server gets fewer requests.
        let _slot = self.slots.acquire().await.map_err(Failure::broken)?;
        let mut response = self.send(path).await?;
        for retry in 0..RETRIES {
            let Some(delay) = backoff(&response, retry) else { break };
            tokio::time::sleep(delay).await;
            response = self.send(path).await?;
        }
        let code = response.status();
        if code.is_success() {
            return Ok(response.into_body());
        }
        Err(Failure::Refused(code, serde_json::from_slice(response.body()).unwrap_or_default()))
    }

    async fn send(&self, path: &str) -> Result<Response<Bytes>, Failure> {
        let request = Request::get(path).header(header::ACCEPT, "application/json");
        let request = request.body(Body::empty()).map_err(Failure::broken)?;
        let response = self.client.send(request).await.map_err(|error| {
            Failure::Broken(format!("no answer from {}: {}", self.server, describe(&error)))
        })?;
        let (head, body) = response.into_parts();
        let body = body.collect().await.map_err(Failure::broken)?;
        Ok(Response::from_parts(head, body.to_bytes()))
    }
}

/// How long to wait before asking again, if asking again can help.
fn backoff(response: &Response<Bytes>, retry: u32) -> Option<Duration> {
    let asked = response.headers().get(header::RETRY_AFTER);
    let asked = asked.and_then(|seconds| seconds.to_str().ok()?.parse().ok());
    let delay = asked.map_or(FIRST_BACKOFF * 2_u32.pow(retry), Duration::from_secs);
    let busy = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE];
    busy.contains(&response.status()).then_some(delay.min(LONGEST_BACKOFF))
}
