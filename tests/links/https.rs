//! Secure connections, with certificates made by each test. Only on Linux can a test name a root to trust.

use openssl::asn1::Asn1Time;
use openssl::ec::{EcGroup, EcKey};
use openssl::hash::MessageDigest;
use openssl::nid::Nid;
use openssl::pkey::{PKey, Private};
use openssl::ssl::{SslAcceptor, SslMethod};
use openssl::x509::extension::{BasicConstraints, SubjectAlternativeName};
use openssl::x509::{X509, X509Builder, X509Name};

use crate::server::{Reply, Server};
use crate::*;

struct Identity {
    certificate: X509,
    key: PKey<Private>,
}

impl Identity {
    fn root(name: &str) -> Self {
        let (mut builder, key) = unsigned(name, Asn1Time::days_from_now(1).unwrap());
        builder.append_extension(BasicConstraints::new().critical().ca().build().unwrap()).unwrap();
        builder.sign(&key, MessageDigest::sha256()).unwrap();
        Self { certificate: builder.build(), key }
    }

    /// A server on the loopback address, with a certificate from this root.
    fn serve(&self, names: &SubjectAlternativeName, until: Asn1Time) -> Server {
        let (mut builder, key) = unsigned("Test site", until);
        builder.set_issuer_name(self.certificate.subject_name()).unwrap();
        builder.append_extension(names.build(&builder.x509v3_context(None, None)).unwrap()).unwrap();
        builder.sign(&self.key, MessageDigest::sha256()).unwrap();

        let mut acceptor = SslAcceptor::mozilla_intermediate_v5(SslMethod::tls()).unwrap();
        acceptor.set_certificate(&builder.build()).unwrap();
        acceptor.set_private_key(&key).unwrap();
        let acceptor = acceptor.build();
        Server::over(move |stream| acceptor.accept(stream).ok(), |_, _| Reply::html(article(EXCERPT)))
    }
}

fn unsigned(subject: &str, until: Asn1Time) -> (X509Builder, PKey<Private>) {
    let curve = EcGroup::from_curve_name(Nid::X9_62_PRIME256V1).unwrap();
    let key = PKey::from_ec_key(EcKey::generate(&curve).unwrap()).unwrap();
    let mut name = X509Name::builder().unwrap();
    name.append_entry_by_text("CN", subject).unwrap();
    let name = name.build();

    let mut builder = X509::builder().unwrap();
    builder.set_version(2).unwrap();
    builder.set_subject_name(&name).unwrap();
    builder.set_issuer_name(&name).unwrap();
    builder.set_pubkey(&key).unwrap();
    builder.set_not_before(&Asn1Time::from_unix(0).unwrap()).unwrap();
    builder.set_not_after(&until).unwrap();
    (builder, key)
}

#[test]
fn only_a_trusted_certificate_in_date_and_for_the_right_name_verifies_a_link() {
    let (root, stranger) = (Identity::root("Test root"), Identity::root("Unknown root"));
    let tomorrow = || Asn1Time::days_from_now(1).unwrap();
    let servers = [
        root.serve(SubjectAlternativeName::new().ip("127.0.0.1"), tomorrow()),
        stranger.serve(SubjectAlternativeName::new().ip("127.0.0.1"), tomorrow()),
        root.serve(SubjectAlternativeName::new().dns("court.invalid"), tomorrow()),
        root.serve(SubjectAlternativeName::new().ip("127.0.0.1"), Asn1Time::from_unix(1).unwrap()),
        Server::over(|_| None::<std::net::TcpStream>, |_, _| Reply::Silence),
    ];
    let scratch = quoting(&servers.each_ref().map(|server| server.url("/marlow").replace("http:", "https:")));
    std::fs::write(scratch.beside("root.pem"), root.certificate.to_pem().unwrap()).unwrap();

    let mut command = links(&scratch, &["--allow-network", "--allow-private", "--json"]);
    let output = Ran::from(command.env("SSL_CERT_FILE", scratch.beside("root.pem")).output().unwrap()).exits(0).json();
    let expected = [
        (VERIFIED, "30 days"),
        (PLAUSIBLE, "could not be checked: the site's certificate is not one that this computer trusts"),
        (PLAUSIBLE, "could not be checked: the site's certificate was issued for another name"),
        (PLAUSIBLE, "could not be checked: the site's certificate has expired"),
        (PLAUSIBLE, "could not be checked: no secure connection"),
    ];
    check(&output, &expected);
    assert_eq!(dead(&output), [false; 5]);
    assert_eq!(servers.each_ref().map(|server| server.requests().len()), [1, 0, 0, 0, 0]);
}
