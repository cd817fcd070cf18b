//! Programs on the first release's output. Where they use a name that only a lock keeps, they get
//! the lock that release 92f8fa8 wrote.

mod harbour {
    include!(concat!(env!("OUT_DIR"), "/harbour.rs"));
}

include!("program.rs");
