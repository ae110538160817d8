//! TLS 1.3 with raw Ed25519 public keys (RFC 7250), proven by both ends.

use std::sync::{Arc, LazyLock, OnceLock};

use beltfire_net::Key;
use quinn_proto::Connection;
use quinn_proto::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{AlwaysResolvesClientRawPublicKeys, Resumption};
use rustls::crypto::{CryptoProvider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{AlwaysResolvesServerRawPublicKeys, NoServerSessionStorage};
use rustls::sign::CertifiedKey;
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};

use crate::Identity;

/// The DER that comes before an Ed25519 public key, and before a secret one (RFC 8410).
const PUBLIC_PREFIX: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";
const SECRET_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const SUPPORTED: &str = "ring has TLS 1.3 with AES-128-GCM and Ed25519";

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds quickly everywhere")]
pub(crate) static PROVIDER: LazyLock<Arc<CryptoProvider>> =
    LazyLock::new(|| Arc::new(rustls::crypto::ring::default_provider()));

/// What a connection is for, as agreed by ALPN. The names hold no version of any game, so that a mismatch
/// gets as far as the game's own hello, which can explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A link, which the dialler may use as soon as its side of the handshake is done.
    Link,
    /// A link to a host that is at a limit. Whether it is let in depends on the dialler's key, which the host
    /// learns last, so the dialler waits for the handshake to be confirmed.
    LinkIfConfirmed,
    /// A status query.
    Status,
}

impl Purpose {
    fn name(self) -> &'static [u8] {
        match self {
            Self::Link => b"beltfire",
            Self::LinkIfConfirmed => b"beltfire-wait",
            Self::Status => b"beltfire-status",
        }
    }

    /// A link's name ends in a slash and its realm, unless that is 0.
    fn names(purposes: &[Self], realm: u64) -> Vec<Vec<u8>> {
        let name = |&purpose: &Self| match purpose == Self::Status || realm == 0 {
            true => purpose.name().to_vec(),
            false => [purpose.name(), format!("/{realm:x}").as_bytes()].concat(),
        };
        purposes.iter().map(name).collect()
    }
}

/// The key that the other end of a finished handshake has proven, and what the connection is for.
pub(crate) fn outcome(connection: &Connection) -> Option<(Key, Purpose)> {
    let session = connection.crypto_session();
    let chain = session.peer_identity()?.downcast::<Vec<CertificateDer<'static>>>().ok()?;
    let name = session.handshake_data()?.downcast::<HandshakeData>().ok()?.protocol?;
    let name = name.split(|&byte| byte == b'/').next()?;
    let mut purposes = [Purpose::Link, Purpose::LinkIfConfirmed, Purpose::Status].into_iter();
    Some((key_in(chain.first()?).ok()?, purposes.find(|purpose| purpose.name() == name)?))
}

fn key_in(der: &[u8]) -> Result<Key, Error> {
    let key = der.strip_prefix(PUBLIC_PREFIX).and_then(|key| key.try_into().ok());
    Ok(Key::from_bytes(key.ok_or(CertificateError::BadEncoding)?))
}

/// An identity in the form that TLS signs with, and its realm.
pub(crate) struct Credentials(Arc<CertifiedKey>, u64);

impl Credentials {
    pub(crate) fn new(identity: &Identity, realm: u64) -> Self {
        let secret = PrivatePkcs8KeyDer::from([SECRET_PREFIX, &identity.secret()].concat());
        let signer = PROVIDER.key_provider.load_private_key(secret.into()).expect(SUPPORTED);
        let public = [PUBLIC_PREFIX, identity.key().as_bytes()].concat();
        Self(Arc::new(CertifiedKey::new(vec![public.into()], signer)), realm)
    }

    pub(crate) fn dialling(&self, verifier: Arc<Verifier>, purposes: &[Purpose]) -> QuicClientConfig {
        let mut config = rustls::ClientConfig::builder_with_provider(PROVIDER.clone())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect(SUPPORTED)
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(self.0.clone())));
        config.alpn_protocols = Purpose::names(purposes, self.1);
        config.resumption = Resumption::disabled();
        config.enable_sni = false;
        config.try_into().expect(SUPPORTED)
    }

    pub(crate) fn accepting(&self, purposes: &[Purpose]) -> QuicServerConfig {
        let mut config = rustls::ServerConfig::builder_with_provider(PROVIDER.clone())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect(SUPPORTED)
            .with_client_cert_verifier(Verifier::new(None))
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(self.0.clone())));
        config.alpn_protocols = Purpose::names(purposes, self.1);
        config.session_storage = Arc::new(NoServerSessionStorage {});
        config.send_tls13_tickets = 0;
        config.try_into().expect(SUPPORTED)
    }

    /// For a relay, which asks nobody for a key before it tells them their address.
    #[cfg(feature = "relays")]
    pub(crate) fn for_anyone(&self) -> rustls::ServerConfig {
        rustls::ServerConfig::builder_with_provider(PROVIDER.clone())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect(SUPPORTED)
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(self.0.clone())))
    }
}

/// Checks that the other end holds the key that it names. A dialler that meets the wrong key stops here,
/// before it has shown its own.
#[derive(Debug)]
pub(crate) struct Verifier {
    expected: Option<Key>,
    stranger: OnceLock<Key>,
}

impl Verifier {
    pub(crate) fn new(expected: Option<Key>) -> Arc<Self> {
        Arc::new(Self { expected, stranger: OnceLock::new() })
    }

    /// The key that was proven in place of the expected one.
    pub(crate) fn stranger(&self) -> Option<Key> {
        self.stranger.get().copied()
    }

    fn verify(
        &self,
        message: &[u8],
        der: &[u8],
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let (key, algorithms) = (key_in(der)?, &PROVIDER.signature_verification_algorithms);
        let valid = verify_tls13_signature_with_raw_key(message, &der.into(), signature, algorithms)?;
        if self.expected.is_some_and(|expected| expected != key) {
            self.stranger.get_or_init(|| key);
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(valid)
    }
}

/// The methods that the two verifier traits have in common.
macro_rules! signature_checks {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            der: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            self.verify(message, der, signature)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        der: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        key_in(der).map(|_| ServerCertVerified::assertion())
    }

    signature_checks!();
}

impl ClientCertVerifier for Verifier {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        der: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        key_in(der).map(|_| ClientCertVerified::assertion())
    }

    signature_checks!();
}
