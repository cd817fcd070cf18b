//! Markdown tables, printed a row at a time because a row can take minutes.

/// Lines up the rows of most projects. Markdown does not mind a longer name.
const NAME_WIDTH: usize = 20;

pub struct Table {
    widths: Vec<usize>,
}

impl Table {
    /// Prints the title and the heading. The first column names the rows; the others are figures.
    pub fn start(title: &str, name: &str, columns: &[impl AsRef<str>]) -> Self {
        let columns: Vec<_> = columns
            .iter()
            .map(|column| column.as_ref().to_owned())
            .collect();
        let widths: Vec<_> = columns
            .iter()
            .map(|column| column.chars().count().max(6))
            .collect();
        let rules: Vec<_> = widths
            .iter()
            .map(|width| format!("{:->width$}", ":"))
            .collect();
        let table = Self { widths };
        println!("\n### {title}\n");
        table.row(name, &columns);
        table.row(&"-".repeat(NAME_WIDTH), &rules);
        table
    }

    pub fn row(&self, name: &str, cells: &[String]) {
        let cells = cells.iter().zip(&self.widths);
        let cells: String = cells
            .map(|(cell, width)| format!(" {cell:>width$} |"))
            .collect();
        println!("| {name:NAME_WIDTH$} |{cells}");
    }
}

/// `part / whole`, or a dash if there is nothing to compare with.
pub fn ratio(part: f64, whole: f64) -> String {
    match whole > 0.0 {
        true => format!("{:.3}", part / whole),
        false => "-".into(),
    }
}
