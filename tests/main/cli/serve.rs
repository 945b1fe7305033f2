//! `synonymy serve`: starting, real connections, logs and stopping.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::Value;

use super::{Server, Shell, reply};
use crate::http::{TITLES, many_titles};

/// Begins a POST of `body` and returns once its handler is reading.
fn begin_upload(server: &Server, body: &str) -> TcpStream {
    let mut stream = server.begin("POST /documents", body.len(), "Expect: 100-continue\r\n");
    let mut interim = [0; 25];
    stream.read_exact(&mut interim).unwrap();
    assert_eq!(&interim, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream
}

#[test]
fn the_demo_answers_the_line_it_prints_and_takes_no_writes() {
    let shell = Shell::new();
    let server = shell.serve(" --demo");
    assert_eq!(server.banner[1], "Data folder: ./synonymy-data");
    let (_, target) = server.banner[2].split_once(&server.address).unwrap();
    assert!(server.get(target.trim_end_matches('\'')).contains(r#""candidates":[{"#));
    assert_eq!(shell.json("stats --collection demo")["documents"], 14_358);
    assert!(shell.fails(1, "ingest titles.txt --collection demo").contains("read-only"));
    assert_eq!(shell.json("ingest titles.txt")["added"], 6);
}

#[test]
fn a_public_address_without_a_key_is_refused_before_anything_is_made() {
    let shell = Shell::new();
    assert!(shell.fails(2, "serve --listen 0.0.0.0:0").contains("set SYNONYMY_API_KEY"));
    assert!(!shell.path("synonymy-data").exists());
}

#[test]
fn a_refusal_reaches_a_client_that_sends_its_whole_body_first() {
    let shell = Shell::new();
    let server = shell.serve("");
    let body = vec![b'a'; 32 << 20];
    let mut stream = server.begin("POST /documents?fromat=csv", body.len(), "");
    stream.write_all(&body).unwrap();
    assert!(reply(stream).contains("unknown parameter `fromat`"));
}

#[test]
fn a_connection_that_closes_mid_upload_stores_nothing() {
    let shell = Shell::new();
    let server = shell.serve("");
    let body = many_titles(300_000);
    let mut stream = begin_upload(&server, &body);
    stream.write_all(&body.as_bytes()[..200_000]).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    assert!(reply(stream).contains("the upload broke off"));
    assert_eq!(shell.json("stats")["documents"], 0);
}

#[test]
fn a_silent_connection_is_closed() {
    let shell = Shell::new();
    let server = shell.serve(" --idle-timeout 1");
    assert_eq!(reply(TcpStream::connect(&server.address).unwrap()), "");
}

#[test]
fn sigterm_lets_a_request_in_flight_finish() {
    let shell = Shell::new();
    let mut server = shell.serve("");
    let mut stream = begin_upload(&server, TITLES);
    let idle = TcpStream::connect(&server.address).unwrap();
    server.get("/health");
    server.terminate();
    assert_eq!(reply(idle), "");

    stream.write_all(TITLES.as_bytes()).unwrap();
    assert!(reply(stream).contains(r#""added":6"#));
    assert!(server.process.wait().unwrap().success());
    assert!(!shell.path("synonymy-data/server-address").exists());
    assert_eq!(shell.json("stats")["documents"], 6);
}

#[test]
fn sigterm_cuts_off_an_upload_that_never_ends_and_stores_none_of_it() {
    let shell = Shell::with_titles();
    let mut server = shell.serve(" --stop-timeout 0");
    let body = many_titles(300_000);
    let mut stream = begin_upload(&server, &body);
    stream.write_all(&body.as_bytes()[..200_000]).unwrap();
    server.terminate();
    assert!(server.process.wait().unwrap().success());
    assert_eq!(shell.json("stats")["documents"], 6);
}

#[test]
fn json_logs_have_request_ids_and_never_a_key() {
    let shell = Shell::new();
    let server = shell.serve(" --api-key hunter2 --log trace --log-format json");
    let headers = "Authorization: Bearer hunter2\r\nX-Request-Id: job-17\r\n";
    reply(server.begin("GET /stats?key=hunter2", 0, headers));
    let log = std::fs::read_to_string(shell.path("server.log")).unwrap();
    assert!(!log.contains("hunter2") && !server.banner.concat().contains("hunter2"));
    let line = log.lines().find(|line| line.contains("answered")).unwrap();
    let line: Value = serde_json::from_str(line).unwrap();
    assert_eq!([&line["span"]["id"], &line["route"]], ["job-17", "/stats"]);
}
