//! Splits a shell command line into simple commands and their words.
//!
//! A general word splitter would not do: it breaks up `$(( … ))`, which has to stay one word, and knows no operators.

use std::mem;

/// What follows a simple command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `;`, or the end of the line.
    Sequence,
    And,
    Or,
    Pipe,
    Background,
}

pub struct SimpleCommand {
    /// Without quotes or redirections.
    pub words: Vec<String>,
    pub operator: Operator,
}

/// Returns `None` if a quote or an expansion is not closed, which is a syntax error.
pub fn split_commands(line: &str) -> Option<Vec<SimpleCommand>> {
    let mut tokenizer = Tokenizer::default();
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (tokenizer.open_quote, character) {
            (Some(quote), _) if character == quote => tokenizer.open_quote = None,
            (None | Some('"'), '\\') => tokenizer.word.extend(characters.next()),
            (Some(_), _) => tokenizer.word.push(character),
            (None, '\'' | '"' | '`') => tokenizer.open_quote = Some(character),
            (None, _) if tokenizer.is_in_expansion(character) => tokenizer.push_expansion_char(character),
            (None, '#') if tokenizer.word.is_empty() => break,
            (None, '&') if characters.next_if_eq(&'&').is_some() => tokenizer.push_operator(Operator::And),
            (None, '|') if characters.next_if_eq(&'|').is_some() => tokenizer.push_operator(Operator::Or),
            // The `&` of `&>`.
            (None, '&') if characters.peek() == Some(&'>') => tokenizer.finish_word(),
            (None, _) => tokenizer.push_unquoted_char(character),
        }
    }
    if tokenizer.open_quote.is_some() || tokenizer.expansion_depth > 0 {
        return None;
    }
    tokenizer.finish_command();
    Some(tokenizer.commands)
}

#[derive(Default)]
struct Tokenizer {
    commands: Vec<SimpleCommand>,
    /// The finished words of the current command.
    words: Vec<String>,
    word: String,
    open_quote: Option<char>,
    /// The number of open brackets in a `$(…)`, `$[…]` or `${…}`.
    expansion_depth: usize,
    /// Whether the current word is the target of a redirection.
    is_redirect_target: bool,
}

impl Tokenizer {
    fn is_in_expansion(&self, character: char) -> bool {
        self.expansion_depth > 0 || matches!(character, '(' | '[' | '{') && self.word.ends_with('$')
    }

    fn push_expansion_char(&mut self, character: char) {
        match character {
            '(' | '[' | '{' => self.expansion_depth += 1,
            ')' | ']' | '}' => self.expansion_depth -= 1,
            _ => {}
        }
        self.word.push(character);
    }

    fn push_unquoted_char(&mut self, character: char) {
        match character {
            // The `&` of `2>&1`.
            '&' if self.is_redirect_target && self.word.is_empty() => {}
            '<' | '>' => {
                let is_file_descriptor = self.word.len() == 1;
                if is_file_descriptor {
                    self.word.clear();
                }
                self.finish_word();
                self.is_redirect_target = true;
            }
            '&' => self.push_operator(Operator::Background),
            '|' => self.push_operator(Operator::Pipe),
            ';' | '(' | ')' | '{' | '}' => self.finish_command(),
            _ if character.is_whitespace() => self.finish_word(),
            _ => self.word.push(character),
        }
    }

    fn push_operator(&mut self, operator: Operator) {
        self.finish_command();
        if let Some(command) = self.commands.last_mut() {
            command.operator = operator;
        }
    }

    fn finish_word(&mut self) {
        let word = mem::take(&mut self.word);
        if word.is_empty() {
            return;
        }
        if !self.is_redirect_target {
            self.words.push(word);
        }
        self.is_redirect_target = false;
    }

    fn finish_command(&mut self) {
        self.finish_word();
        if !self.words.is_empty() {
            self.commands.push(SimpleCommand { words: mem::take(&mut self.words), operator: Operator::Sequence });
        }
    }
}

#[cfg(test)]
mod tests {
    fn split_commands(line: &str) -> Vec<Vec<String>> {
        super::split_commands(line).unwrap().into_iter().map(|command| command.words).collect()
    }

    #[test]
    fn operators_separate_commands() {
        assert_eq!(split_commands("cd /srv&&a -x|b; (c)"), [&["cd", "/srv"][..], &["a", "-x"], &["b"], &["c"]]);
    }

    #[test]
    fn quotes_and_expansions_stay_in_one_word() {
        assert_eq!(split_commands(r#"a 'b; c' "d \" e" $((f % 2))"#), [["a", "b; c", "d \" e", "$((f % 2))"]]);
    }

    #[test]
    fn redirections_and_comments_are_dropped() {
        assert_eq!(split_commands("a >> /var/log/a 2>&1 b # c"), [["a", "b"]]);
    }
}
