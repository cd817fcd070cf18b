//! What is wrong with an expression's text.

pub(super) struct Mistake {
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn message(self, source: &str) -> String {
        let before = &source[..self.offset];
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
        format!("syntax error at {line}:{column}: {}", self.cause)
    }
}
