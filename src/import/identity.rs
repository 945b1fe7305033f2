//! The ids that name a paper in every database, so that it counts once.

/// A register of papers. The earlier one gives the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Register {
    Doi,
    Pubmed,
    Arxiv,
    WebOfScience,
    Scopus,
    Embase,
    OpenAlex,
}

/// An id, and the register that ranks it.
pub type Identity = (Register, String);

impl Register {
    /// The id in the value of a field that is known to be this register's.
    pub fn identity(self, value: &str) -> Option<Identity> {
        let value = value.trim().to_lowercase();
        let last = value.trim_end_matches('/').rsplit(['/', ':']).next()?.trim();
        let numbered =
            |prefix| last.strip_prefix(prefix).filter(|rest| is_number(rest)).and(Some(last));
        let id = match self {
            Self::Doi => doi(&value)?,
            Self::Pubmed => {
                // A column with gaps comes out of a data frame as floats.
                let number = last.trim_end_matches(".0").trim_start_matches('0');
                is_number(number).then(|| format!("pmid:{number}"))?
            }
            Self::Arxiv => format!("arxiv:{}", arxiv(&value)?),
            Self::WebOfScience => match value.split_once(':')? {
                ("medline", number) => return Self::Pubmed.identity(number),
                ("wos" | "isi", _) if last.len() > 8 => format!("wos:{}", last.to_uppercase()),
                _ => return None,
            },
            Self::Scopus => format!("scopus:{}", numbered("2-s2.0-")?),
            Self::Embase => format!("embase:{}", numbered("l")?.to_uppercase()),
            Self::OpenAlex => format!("openalex:{}", numbered("w")?.to_uppercase()),
        };
        Some((self, id))
    }
}

/// The id in a value that names its own register, as a link or a prefixed number does.
pub fn from_link(value: &str) -> Option<Identity> {
    let value = value.trim().to_lowercase();
    let link = value.split_once("://").map_or(&*value, |(_, rest)| rest).trim_start_matches("www.");
    let parameter = |name| link.split(['?', '&']).find_map(|pair| pair.strip_prefix(name));
    match link.split(['/', ':']).next()? {
        "doi.org" | "dx.doi.org" | "doi" => Register::Doi.identity(link),
        "pubmed.ncbi.nlm.nih.gov" | "pmid" => Register::Pubmed.identity(link),
        "ncbi.nlm.nih.gov" if link.contains("/pubmed/") => Register::Pubmed.identity(link),
        "arxiv.org" | "arxiv" => Register::Arxiv.identity(link),
        "wos" | "isi" | "medline" => Register::WebOfScience.identity(link),
        "scopus.com" => Register::Scopus.identity(parameter("eid=")?),
        "embase.com" => Register::Embase.identity(parameter("id=")?),
        "openalex.org" => Register::OpenAlex.identity(link),
        start if start.starts_with("10.") => Register::Doi.identity(link),
        _ => None,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The DOI in lower-case text, without what links and BibTeX put around it.
fn doi(value: &str) -> Option<String> {
    let (before, doi) = value.split_at(value.find("10.")?);
    let mut doi = doi.split_whitespace().next()?.replace(['\\', '{', '}'], "");
    if before.contains('/') {
        doi = percent_encoding::percent_decode_str(&doi).decode_utf8().ok()?.into_owned();
    }
    let (prefix, suffix) = doi.split_once('/')?;
    let sound = prefix.len() >= 7 && prefix.split('.').all(is_number) && !suffix.is_empty();
    sound.then(|| doi.trim_end_matches([',', ';', '.']).to_owned())
}

/// An arXiv number of either scheme, `2504.12378` or `hep-th/9901001`, without its version.
fn arxiv(value: &str) -> Option<&str> {
    let marks = ["/abs/", "/pdf/", "arxiv:"];
    let number = marks.iter().find_map(|mark| value.split_once(mark)).map_or(value, |cut| cut.1);
    let number = number.split_whitespace().next()?.trim_end_matches(".pdf");
    let number = number.rsplit_once('v').filter(|cut| is_number(cut.1)).map_or(number, |cut| cut.0);
    let sound = match number.split_once('/') {
        Some((archive, serial)) => !archive.is_empty() && serial.len() == 7 && is_number(serial),
        None => number.split_once('.').is_some_and(|(month, serial)| {
            month.len() == 4
                && matches!(serial.len(), 4 | 5)
                && is_number(month)
                && is_number(serial)
        }),
    };
    sound.then_some(number)
}
