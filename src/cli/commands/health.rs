//! `synonymy health`

use crate::cli::output::Output;
use crate::cli::request::Request;
use crate::cli::target::Target;
use crate::http::routes::status::HealthReport;
use crate::{Code, Error, Result};

pub fn run(target: &Target, output: Output) -> Result<()> {
    let report: HealthReport = target.existing()?.call(Request::get("/health"))?;
    output.show(&report, |report, text| {
        text.line(&report.status);
        for fault in &report.health.faults {
            text.line(format!("  {}: {}", fault.collection, fault.detail));
        }
    })?;
    if report.health.writable {
        return Ok(());
    }
    Err(Error::new(Code::WriteFailed, "not every collection takes writes"))
}
