//! Renders the embedded templates. Only those that a build uses are ever parsed.

use serde::Serialize;
use tera::{Context, Tera};

/// A file of `templates/`. One whose name ends in `.html` escapes its values.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub name: &'static str,
    pub source: &'static str,
}

/// Embeds the file of `templates/` with this name.
macro_rules! template {
    ($name:literal) => {
        $crate::emit::template::Template {
            name: $name,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)),
        }
    };
}
pub(crate) use template;

impl Template {
    /// `values` must serialize as a struct or a map.
    pub fn render(self, values: &impl Serialize) -> String {
        self.render_with(&[], values)
    }

    /// Renders a template that includes `parts` by their names.
    ///
    /// A user's text is only ever a value, so a failure here is a fault in a template.
    pub fn render_with(self, parts: &[Template], values: &impl Serialize) -> String {
        let mut tera = Tera::new();
        let sources = parts.iter().chain([&self]).map(|part| (part.name, part.without_tag_lines()));
        tera.add_raw_templates(sources)
            .and_then(|()| Context::from_serialize(values))
            .and_then(|context| tera.render(self.name, &context))
            .unwrap_or_else(|error| panic!("the template {} is faulty: {error}", self.name))
    }

    /// A line that holds just one `{% tag %}` or `{# comment #}` leaves no blank line behind.
    fn without_tag_lines(self) -> String {
        let is_one_tag = |line: &str, open: &str, close: &str| {
            line.starts_with(open) && line.find(close) == Some(line.len() - close.len())
        };
        let lines = self.source.split_inclusive('\n').map(|line| match line.trim() {
            tag if is_one_tag(tag, "{%", "%}") || is_one_tag(tag, "{#", "#}") => tag,
            _ => line,
        });
        lines.collect()
    }
}
