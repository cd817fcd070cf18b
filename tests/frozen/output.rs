//! One program, on the code that a release generated and on the code that today's generator makes
//! of the same input. Both run on today's runtime.

mod as_f63771c_wrote_it {
    use harbour_f63771c as harbour;

    include!("f63771c/program.rs");
}

mod as_written_today {
    mod harbour {
        include!(concat!(env!("OUT_DIR"), "/harbour.rs"));
    }

    include!("f63771c/program.rs");
}
