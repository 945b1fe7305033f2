//! Text as part of a Boolean query, in the syntax of Lucene and of most engines like it.

/// Words that some query parser obeys.
const OPERATORS: [&str; 7] = ["and", "or", "not", "near", "to", "in", "adj"];

/// Appends `text`, in quotes unless it is one plain word.
pub fn push_quoted(query: &mut String, text: &str) {
    let is_operator = OPERATORS.iter().any(|it| it.eq_ignore_ascii_case(text));
    if !text.is_empty() && text.chars().all(char::is_alphanumeric) && !is_operator {
        return query.push_str(text);
    }
    query.push('"');
    for c in text.chars() {
        if matches!(c, '"' | '\\') {
            query.push('\\');
        }
        query.push(c);
    }
    query.push('"');
}
