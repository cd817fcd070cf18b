//! Tells one cluster from another.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ClusterId {
    /// Its address, which a tunnel or a new load balancer changes.
    pub server: String,
    /// The UID of its namespace `kube-system`, if the user may read that.
    pub uid: Option<String>,
}

impl ClusterId {
    pub fn is(&self, other: &Self) -> bool {
        match self.uid.as_ref().zip(other.uid.as_ref()) {
            Some((own, other)) => own == other,
            None => self.server == other.server,
        }
    }
}
