//! The programs that the shell reader knows. Names are case-sensitive, as in a shell.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProgramKind {
    /// Takes a lock and runs a command.
    Lock,
    Timeout,
    Sleep,
    /// Runs the rest of its arguments as a command. Each of `value_options` takes a value.
    Wrapper {
        value_options: &'static [&'static str],
    },
    /// A shell builtin or keyword that does no work. No program has its name, so a wrapper cannot run it.
    Builtin,
    /// Takes no time worth simulating.
    Trivial,
    /// Tests a condition.
    Guard,
    /// An interpreter whose `-c` script is read too.
    Shell,
    /// An interpreter that crontabs also use for a random sleep.
    Perl,
    /// Its script names the job better than its own name does.
    Interpreter,
    Unknown,
}

/// `word` is a program's name or path.
pub fn classify_program(word: &str) -> ProgramKind {
    let wrapper = |value_options| ProgramKind::Wrapper { value_options };
    match get_base_name(word) {
        "flock" | "setlock" | "lockf" | "lockrun" | "run-one" | "run-this-one" => ProgramKind::Lock,
        "timeout" => ProgramKind::Timeout,
        "sleep" => ProgramKind::Sleep,
        "nice" => wrapper(&["-n", "--adjustment"]),
        "ionice" => wrapper(&["-n", "-c", "--class", "--classdata"]),
        "env" => wrapper(&["-u", "-C", "--unset", "--chdir"]),
        "sudo" => wrapper(&["-u", "-g", "--user", "--group"]),
        "time" => wrapper(&["-f", "-o", "--format", "--output"]),
        "exec" | "nohup" | "chronic" | "cronic" | "setsid" => wrapper(&[]),
        "then" | "else" | "do" => wrapper(&[]),
        "cd" | "." | "source" | "export" | "set" | "umask" | "ulimit" | "exit" | "fi" | "done" => ProgramKind::Builtin,
        "true" | "echo" | "printf" | "logger" | "date" | "touch" | "mkdir" => ProgramKind::Trivial,
        "test" | "[" | "[[" | "!" | "command" | "which" | "pgrep" | "pidof" | "ps" => ProgramKind::Guard,
        "if" | "elif" | "while" | "until" | "for" | "case" | "mountpoint" | "on_ac_power" => ProgramKind::Guard,
        "sh" | "bash" | "zsh" => ProgramKind::Shell,
        "perl" => ProgramKind::Perl,
        "python" | "python2" | "python3" | "php" | "node" | "ruby" | "java" | "run-parts" => ProgramKind::Interpreter,
        _ => ProgramKind::Unknown,
    }
}

/// A known program cannot be a user name.
pub fn is_known_program(word: &str) -> bool {
    classify_program(word) != ProgramKind::Unknown
}

/// The program or script in `words`, with its subcommand if it has one: `manage.py clearsessions`.
pub fn get_job_name(words: &[String]) -> String {
    let [program, arguments @ ..] = words else { return String::new() };
    let unversioned_name = get_base_name(program).trim_end_matches(|c: char| c == '.' || c.is_numeric());
    let script = match classify_program(unversioned_name) {
        ProgramKind::Shell | ProgramKind::Perl | ProgramKind::Interpreter => skip_options(arguments, &["-d"]),
        _ => words,
    };
    let words = if script.is_empty() { words } else { script };
    let name = get_base_name(&words[0]);
    match words.get(1) {
        Some(word) if word.starts_with(char::is_alphabetic) && !word.contains(['/', '=', ' ', '.']) => {
            format!("{name} {word}")
        }
        _ => name.to_owned(),
    }
}

/// Returns `arguments` from the first operand on. Each of `value_options` takes a value.
pub fn skip_options<'a>(mut arguments: &'a [String], value_options: &[&str]) -> &'a [String] {
    while let Some(option) = arguments.first().filter(|word| word.starts_with('-')) {
        let word_count = if value_options.contains(&option.as_str()) { 2 } else { 1 };
        arguments = arguments.get(word_count..).unwrap_or_default();
    }
    arguments
}

pub fn get_base_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}
