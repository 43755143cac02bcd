//! Client certificates, whom a pin applies to, and the proxy.

use super::*;
use crate::support::assert_mentions;
use crate::support::tls::Authority;

#[test]
fn a_client_certificate_signs_in_from_files_or_from_a_service_keys_text() {
    let (site, authority) = (Site::plain(), Authority::new());
    let backend = garden(Some(&authority.issue("127.0.0.1").requiring_clients_of(&authority)));
    let program = site.set(&[("P_URL", &backend.url(""))]).set_file("P_CA_FILE", authority.pem());
    let [certificate, key] = authority.issue("reader").pem();
    failure(&mut program.connect());

    let windows = |pem: &str| format!("\u{feff}{}", pem.replace('\n', "\r\n"));
    reads(
        &mut program
            .clone()
            .set_file("P_CLIENT_CERT", windows(&certificate))
            .set_file("P_CLIENT_KEY", windows(&key))
            .connect(),
    );
    reads(&mut program.clone().set_file("P_CLIENT_CERT", format!("{key}{certificate}")).connect());
    let inline = program.set("P_CLIENT_CERT", certificate.replace('\n', "\\n"));
    reads(&mut inline.clone().set("P_CLIENT_KEY", key.replace('\n', "\\n")).connect());
    assert_eq!(authorizations(&backend), [""; 3]);

    assert_mentions(&inline.refusal(), &["P_CLIENT_KEY", "without a passphrase"]);
    let [_, other_key] = authority.issue("other").pem();
    assert_mentions(&inline.set("P_CLIENT_KEY", other_key).refusal(), &["does not belong"]);
}

#[test]
fn a_client_certificate_gets_a_token_in_place_of_a_secret() {
    let (site, authority) = (Site::plain(), Authority::new());
    let issuer = garden(Some(&authority.issue("127.0.0.1").requiring_clients_of(&authority)));
    let program = site.set(&[("P_TOKEN_URL", &issuer.url("/token")), ("P_CLIENT_ID", "reader")]);
    let program = program.set_file("P_CA_FILE", authority.pem());
    reads(&mut program.set_file("P_CLIENT_CERT", authority.issue("reader").pem().concat()).connect());
    assert_eq!(issuer.requests()[0].body, "grant_type=client_credentials&client_id=reader");
    assert_eq!(authorizations(&site.backend), ["Bearer token-1"]);
}

#[test]
fn what_is_pinned_or_waived_for_the_backend_leaves_the_token_host_verified() {
    let (site, authority, own) = (Site::plain(), Authority::new(), Identity::neglected());
    let (backend, twin, issuer) = (garden(Some(&own)), garden(Some(&own)), garden(Some(&authority.issue("localhost"))));
    let program = site.set(&[("P_URL", &backend.url("")), ("P_CLIENT_ID", "reader"), ("P_CLIENT_SECRET", SECRET)]);
    let on_other_host = |server: &Server| server.url("/token").replace("127.0.0.1", "localhost");

    let pinned = program.clone().set("P_CERT_SHA256", own.fingerprint()).set_file("P_CA_FILE", authority.pem());
    reads(&mut pinned.clone().set("P_TOKEN_URL", on_other_host(&issuer)).connect());
    reads(&mut pinned.set("P_TOKEN_URL", twin.url("/token")).connect());

    twin.take_requests();
    let waived = program.set("P_ALLOW_SELF_SIGNED", "1").set("P_TOKEN_URL", on_other_host(&twin));
    assert_mentions(&failure(&mut waived.connect()), &["localhost", "not trusted", "P_CA_FILE"]);
    assert!(twin.requests().is_empty());
}

#[test]
fn only_the_proxy_that_is_set_for_the_connection_is_used() {
    let (site, proxy) = (Site::plain(), garden(None));
    reads(&mut site.set(&[("HTTP_PROXY", &proxy.url("")), ("ALL_PROXY", &proxy.url(""))]).connect());
    assert_eq!((site.backend.take_requests().len(), proxy.requests().len()), (1, 0));

    reads(&mut site.set(&[("P_PROXY", &proxy.url("").replace("://", "://gate:p%40ss@"))]).connect());
    assert!(site.backend.requests().is_empty());
    let request = &proxy.requests()[0];
    assert!(request.target.starts_with(&site.backend.url("/svc/plants")), "{request:?}");
    assert_eq!(request.header("proxy-authorization"), basic("gate:p@ss"));
    assert_mentions(&site.set(&[("P_PROXY", "https://127.0.0.1:1")]).refusal(), &["PROXY", "http://"]);
}

#[test]
fn an_https_backend_is_reached_through_a_tunnel() {
    let (site, own) = (Site::plain(), Identity::neglected());
    let (backend, proxy) = (garden(Some(&own)), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, through) =
        (backend.url("").replace("https://", ""), format!("http://{}", proxy.local_addr().unwrap()));
    let tunnel = std::thread::spawn(move || {
        use std::io::{BufRead, BufReader, Write, copy};
        let (mut client, _) = proxy.accept().unwrap();
        let head: Vec<_> =
            BufReader::new(&client).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        assert_eq!(head[0], format!("CONNECT {address} HTTP/1.1"));
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        let mut server = std::net::TcpStream::connect(address).unwrap();
        let (mut from, mut to) = (server.try_clone().unwrap(), client.try_clone().unwrap());
        std::thread::spawn(move || copy(&mut from, &mut to));
        copy(&mut client, &mut server).ok();
        head.concat()
    });
    let settings = [
        ("P_URL", &*backend.url("")),
        ("P_PROXY", &through),
        ("P_CERT_SHA256", &own.fingerprint()),
        ("P_ACCESS_TOKEN", "abc123"),
    ];
    site.set(&settings).call("list_plants", json!({}));
    assert_eq!(authorizations(&backend), ["Bearer abc123"]);
    assert!(!tunnel.join().unwrap().contains("abc123"));
}
