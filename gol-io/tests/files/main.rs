//! Reading and writing files, as a user of the library meets them.

mod fuzzing;
mod homemade;
mod many_states;
mod mutations;
mod painting;
mod reading;
mod saving;
