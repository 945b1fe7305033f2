//! Commands beside a server, and beside each other.

use std::net::TcpListener;

use synonymy::Engine;

use super::{Shell, succeeded};
use crate::http::many_titles;

#[test]
fn a_command_goes_through_the_server_that_has_its_folder() {
    let shell = Shell::new();
    let server = shell.serve("");
    shell.ok("ingest titles.txt");
    assert!(server.get("/stats").contains(r#""documents":6"#));
    let through_server = shell.ok("synonyms decay");
    assert_eq!(
        shell.ok(&format!("synonyms decay --data none --url {}", server.address)),
        through_server
    );
    assert!(shell.fails(4, "serve --listen 127.0.0.1:0").contains(&server.address));
    drop(server);
    assert_eq!(shell.ok("synonyms decay"), through_server);
}

#[test]
fn a_server_with_a_key_needs_it_from_commands_too() {
    let shell = Shell::new();
    shell.write("large.txt", many_titles(8 << 20));
    let _server = shell.serve(" --api-key secret");
    assert!(shell.fails(1, "ingest large.txt").contains("SYNONYMY_API_KEY"));
    let mut ingest = shell.command("ingest titles.txt");
    succeeded(ingest.env("SYNONYMY_API_KEY", "secret").output().unwrap());
}

#[test]
fn a_folder_in_use_is_explained_and_a_dead_servers_address_is_not_called() {
    let shell = Shell::with_titles();
    let address = shell.serve("").address.clone();
    let left_behind = std::fs::read_to_string(shell.path("synonymy-data/server-address"));
    assert_eq!(left_behind.unwrap().trim(), address);

    let engine = Engine::open(shell.path("synonymy-data")).unwrap();
    assert!(shell.fails(4, "stats --wait 0").contains("another synonymy process is using"));
    let waiting = shell.command("stats --wait 600").spawn().unwrap();
    engine.close();
    drop(engine);
    succeeded(waiting.wait_with_output().unwrap());
}

#[test]
fn a_url_that_is_no_server_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || drop(listener.accept()));
    let message = Shell::new().fails(1, &format!("stats --url http://{address}"));
    assert!(message.contains(&format!("no usable answer from a synonymy server at {address}")));
}
