//! Writing JSON, compact or indented.

use super::Json;
use std::fmt;

impl Json {
    /// The value indented by two spaces a level.
    pub fn pretty(&self) -> String {
        let mut out = String::new();
        self.write(&mut out, Some(0));
        out
    }

    fn write(&self, out: &mut String, indent: Option<usize>) {
        let inner = indent.map(|level| level + 1);
        match self {
            Self::Null => out.push_str("null"),
            Self::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Self::Number(digits) => out.push_str(digits),
            Self::String(text) => write_string(out, text),
            Self::Array(items) => {
                out.push('[');
                for item in items {
                    break_line(out, inner);
                    item.write(out, inner);
                    out.push(',');
                }
                close(out, ']', indent);
            }
            Self::Object(members) => {
                out.push('{');
                for (name, value) in members {
                    break_line(out, inner);
                    write_string(out, name);
                    out.push_str(if indent.is_some() { ": " } else { ":" });
                    value.write(out, inner);
                    out.push(',');
                }
                close(out, '}', indent);
            }
        }
    }
}

fn write_string(out: &mut String, text: &str) {
    out.push_str(&serde_json::to_string(text).unwrap_or_default());
}

fn break_line(out: &mut String, indent: Option<usize>) {
    if let Some(level) = indent {
        out.push('\n');
        out.push_str(&"  ".repeat(level));
    }
}

fn close(out: &mut String, bracket: char, indent: Option<usize>) {
    if out.ends_with(',') {
        out.pop();
        break_line(out, indent);
    }
    out.push(bracket);
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        self.write(&mut out, None);
        f.write_str(&out)
    }
}
