//! Keeping the user's name and the host's out of text that is saved, and may be published.
//!
//! Each is replaced by what a shell would expand to it, so that a command can still be run.

use std::env;

use sysinfo::System;

/// What stands for the home folder, the user's name and the host's.
const HOME: &str = "~";
const USER: &str = "$USER";
const HOST: &str = "$HOSTNAME";

/// Where systems put the user's name.
const USER_VARIABLES: [&str; 3] = ["USER", "LOGNAME", "USERNAME"];
/// A shorter name tells nothing, and is more often a word or a number in its own right.
const SHORTEST_NAME: usize = 3;

/// Who is measuring, and where.
pub struct Identity {
    /// In the order in which they are replaced: one that holds another comes before it.
    secrets: Vec<Secret>,
}

struct Secret {
    text: String,
    stand_in: &'static str,
}

impl Identity {
    /// The user and the host of this process.
    pub fn of_this_process() -> Self {
        let home = env::home_dir().unwrap_or_default();
        let mut users: Vec<String> = USER_VARIABLES.iter().flat_map(env::var).collect();
        users.extend(home.file_name().map(|name| name.to_string_lossy().into_owned()));
        Self::new(&home.to_string_lossy(), &users, &System::host_name().unwrap_or_default())
    }

    fn new(home: &str, users: &[String], host: &str) -> Self {
        let mut identity = Self { secrets: Vec::new() };
        identity.add(home.trim_end_matches('/'), HOME);
        identity.add(host, HOST);
        if let Some((without_domain, _)) = host.split_once('.') {
            identity.add(without_domain, HOST);
        }
        for user in users {
            identity.add(user, USER);
        }
        identity
    }

    fn add(&mut self, text: &str, stand_in: &'static str) {
        if text.len() >= SHORTEST_NAME {
            self.secrets.push(Secret { text: text.into(), stand_in });
        }
    }

    /// `text`, with a stand-in for each name that is a whole word in it.
    pub fn hide(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for secret in &self.secrets {
            text = replace_word(&text, &secret.text, secret.stand_in);
        }
        text
    }

    /// Undoes [`Self::hide`], with the names of whoever is here now.
    pub fn restore(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for secret in &self.secrets {
            text = replace_word(&text, secret.stand_in, &secret.text);
        }
        text
    }
}

/// Replaces `word` wherever it is not part of a longer one.
fn replace_word(text: &str, word: &str, replacement: &str) -> String {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || "-_$".contains(letter);
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(word) {
        let end = start + word.len();
        if !text[..start].ends_with(is_in_a_word) && !text[end..].starts_with(is_in_a_word) {
            replaced += &text[copied..start];
            replaced += replacement;
            copied = end;
        }
    }
    replaced + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ada() -> Identity {
        Identity::new("/home/ada/", &["ada".into()], "lab7.example.edu")
    }

    #[test]
    fn names_are_hidden_and_can_be_put_back() {
        for (text, hidden) in [
            ("a=/home/ada/life --in /home/ada", "a=~/life --in ~"),
            ("/scratch/ada/board.rle", "/scratch/$USER/board.rle"),
            ("it said: ada@lab7.example.edu", "it said: $USER@$HOSTNAME"),
        ] {
            assert_eq!(ada().hide(text), hidden);
            assert_eq!(ada().restore(hidden), text);
        }
        assert_eq!(ada().hide("mpirun --host lab7:4"), "mpirun --host $HOSTNAME:4");
    }

    #[test]
    fn a_longer_word_is_left_alone() {
        let text = "/home/adam/canada.rle --adaptive lab70";
        assert_eq!(ada().hide(text), text);
        assert_eq!(ada().restore("board.rle~"), "board.rle~");
        assert_eq!(Identity::new("/", &["a".into()], "").hide("a /b"), "a /b");
    }
}
