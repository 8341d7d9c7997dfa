//! The library as the web app's worker calls it. Questions and results are JSON, which `protocol.ts` describes.

mod checking;
mod dropped;
mod fault;
mod host;
mod manners;
mod reply;
mod session;
