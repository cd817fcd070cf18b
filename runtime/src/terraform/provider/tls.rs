//! Mutual TLS as the CLIs do it: each side makes a certificate, and trusts only the other's.

use std::error::Error;
use std::sync::Arc;

use p521::ecdsa::signature::Verifier;
use p521::ecdsa::{Signature, VerifyingKey};
use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, ring, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{
    AlgorithmIdentifier, CertificateDer, InvalidSignature, PrivateKeyDer,
    SignatureVerificationAlgorithm, UnixTime, alg_id,
};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, PeerIncompatible, ServerConfig,
    SignatureScheme,
};
use tokio_rustls::{TlsAcceptor, rustls};

/// An acceptor for the client with this PEM certificate, and the server's own certificate.
pub(super) fn acceptor(
    client: &str,
) -> Result<(TlsAcceptor, CertificateDer<'static>), Box<dyn Error>> {
    let client = CertificateDer::from_pem_slice(client.as_bytes())
        .map_err(|error| format!("PLUGIN_CLIENT_CERT is not a PEM certificate: {error}"))?;
    let own = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let key = PrivateKeyDer::Pkcs8(own.signing_key.serialize_der().into());
    let mut config = ServerConfig::builder_with_provider(Arc::new(crypto()))
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_client_cert_verifier(Arc::new(OnlyClient(client)))
        .with_single_cert(vec![own.cert.der().clone()], key)?;
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok((Arc::new(config).into(), own.cert.der().clone()))
}

/// ring, as kube has by default: with a second backend in the build, rustls makes every program pick.
#[allow(
    deprecated,
    reason = "it lacks post-quantum key exchange, and this never leaves loopback"
)]
fn crypto() -> CryptoProvider {
    ring::default_provider()
}

/// The CLI's certificate is its own authority, which the usual verifier refuses as a client's.
#[derive(Debug)]
struct OnlyClient(CertificateDer<'static>);

impl ClientCertVerifier for OnlyClient {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        shown: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        if *shown == self.0 {
            Ok(ClientCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = match signature.scheme {
            SignatureScheme::ECDSA_NISTP521_SHA512 => P521,
            _ => crypto().signature_verification_algorithms,
        };
        verify_tls13_signature(message, certificate, signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        [P521, crypto().signature_verification_algorithms]
            .map(|some| some.supported_schemes())
            .concat()
    }
}

/// The CLIs' keys are on this curve, which ring lacks.
const P521: WebPkiSupportedAlgorithms = WebPkiSupportedAlgorithms {
    all: &[&EcdsaP521],
    mapping: &[(SignatureScheme::ECDSA_NISTP521_SHA512, &[&EcdsaP521])],
};

#[derive(Debug)]
struct EcdsaP521;

impl SignatureVerificationAlgorithm for EcdsaP521 {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        let verified = VerifyingKey::from_sec1_bytes(key)
            .and_then(|key| key.verify(message, &Signature::from_der(signature)?));
        verified.map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_P521
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_SHA512
    }
}

#[cfg(test)]
mod tests {
    use p521::ecdsa::SigningKey;
    use p521::ecdsa::signature::Signer;

    use super::*;

    #[test]
    fn only_the_clis_certificate_is_trusted() {
        let [cli, stranger] = [(); 2].map(|()| {
            rcgen::generate_simple_self_signed([])
                .unwrap()
                .cert
                .der()
                .clone()
        });
        let trusts = |shown| {
            OnlyClient(cli.clone())
                .verify_client_cert(shown, &[], UnixTime::now())
                .is_ok()
        };
        assert!(trusts(&cli) && !trusts(&stranger));
    }

    #[test]
    fn a_signature_holds_only_for_its_message() {
        let key = SigningKey::from_slice(&[1; 66]).unwrap();
        let signature: Signature = key.sign(b"signed");
        let public = key.verifying_key().to_sec1_bytes();
        let holds = |message| {
            EcdsaP521
                .verify_signature(&public, message, signature.to_der().as_bytes())
                .is_ok()
        };
        assert!(holds(b"signed") && !holds(b"forged"));
    }
}
