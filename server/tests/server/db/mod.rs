//! What daybit needs of a database. The other tests run on both databases too.

mod hosted;
