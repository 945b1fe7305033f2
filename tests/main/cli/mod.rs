//! The `synonymy` binary, run as users run it.

mod commands;
mod evaluate;
mod export;
mod review;
mod serve;
mod sharing;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::http::TITLES;

/// A working directory that holds `titles.txt`; the data folder is the default one inside it.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("titles.txt", TITLES);
        shell
    }

    pub fn with_titles() -> Self {
        let shell = Self::new();
        shell.ok("ingest titles.txt");
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// The binary with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_synonymy"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env_clear();
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The output of a command that must succeed and have nothing to complain of.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).output().unwrap())
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// The message of a command that must fail with `code`.
    #[track_caller]
    pub fn fails(&self, code: i32, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{message}");
        message
    }

    /// Starts a server on a free port, with further `flags` that each begin with a space.
    pub fn serve(&self, flags: &str) -> Server {
        let mut command = self.command(&format!("serve --listen 127.0.0.1:0{flags}"));
        let log = self.path("server.log");
        let mut process = command.stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let banner: Vec<_> = lines.take(3).map(Result::unwrap).collect();
        assert_eq!(banner.len(), 3, "{}", std::fs::read_to_string(log).unwrap());
        let address = banner[0].split(['/', ' ']).nth(4).unwrap().to_owned();
        Server { process, address, banner }
    }
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// A running `synonymy serve`, killed on drop.
pub struct Server {
    process: Child,
    /// Host and port.
    pub address: String,
    banner: Vec<String>,
}

impl Server {
    /// Sends the head of a request that announces a body of `length` bytes.
    fn begin(&self, request_line: &str, length: usize, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head = format!(
            "{request_line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
             Content-Length: {length}\r\n{headers}\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn get(&self, target: &str) -> String {
        reply(self.begin(&format!("GET {target}"), 0, ""))
    }

    fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Everything that the server sends until it closes the connection.
fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}
