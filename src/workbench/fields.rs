//! The text fields of a form that has samples. A sample never costs the reader their own text.

/// Three texts, and what samples have done to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    pub(super) texts: [String; 3],
    /// For each field, whether a sample filled it.
    is_sample: [bool; 3],
    /// The reader's own texts that samples have replaced, the latest last.
    replaced: Vec<([String; 3], [bool; 3])>,
}

impl Fields {
    pub(super) fn set(&mut self, field: usize, text: String) {
        (self.texts[field], self.is_sample[field]) = (text, false);
    }

    /// Empties the fields that still hold a sample's text.
    pub(super) fn retire_sample(&mut self) {
        for (text, is_sample) in self.texts.iter_mut().zip(&mut self.is_sample) {
            if std::mem::take(is_sample) {
                text.clear();
            }
        }
    }

    /// Fills the fields with a sample.
    pub fn load_sample(&mut self, sample: [&str; 3]) {
        let texts = std::mem::replace(&mut self.texts, sample.map(str::to_owned));
        let is_sample = std::mem::replace(&mut self.is_sample, [true; 3]);
        if texts.iter().zip(is_sample).any(|(text, is_sample)| !text.is_empty() && !is_sample) {
            self.replaced.push((texts, is_sample));
        }
    }

    /// Whether a sample has replaced something that the reader typed.
    pub fn can_undo(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// Brings that back.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.replaced.pop() {
            (self.texts, self.is_sample) = earlier;
        }
    }
}
