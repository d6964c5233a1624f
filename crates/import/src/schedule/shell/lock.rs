//! Parses the arguments of the programs that run a command under a lock.

use super::programs::get_base_name;
use crate::text::truncate_text;
use schedlab_engine::Time;
use schedlab_engine::time::parse_duration;

pub struct Lock {
    pub program: &'static str,
    /// Commands with equal keys exclude each other.
    pub key: String,
    pub policy: LockPolicy,
}

/// What a run does if the lock is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockPolicy {
    Skip,
    /// With a timeout, or indefinitely.
    Wait(Option<Time>),
    /// Kills the run that holds the lock.
    Replace,
}

pub struct LockInvocation<'a> {
    /// `None` for a shared lock.
    pub lock: Option<Lock>,
    /// Empty if the lock is on a file descriptor, and so lasts for the rest of the script.
    pub command: &'a [String],
}

/// The options before a program's operands.
struct Options<'a> {
    /// Each option's letter or long name, with its value.
    entries: Vec<(&'a str, &'a str)>,
    operands: &'a [String],
}

impl<'a> LockInvocation<'a> {
    /// `words` starts with the program, and `line` is the whole command line. The error is a sentence.
    pub fn parse(words: &'a [String], line: &str) -> Result<Self, String> {
        let unreadable = || format!("The lock in `{}` could not be read.", truncate_text(&words.join(" ")));
        let (program, arguments) = words.split_first().ok_or_else(unreadable)?;
        let invocation = match get_base_name(program) {
            "flock" => parse_flock(arguments, line),
            "setlock" => {
                let options = Options::parse(arguments, &[]);
                let policy = if options.has(&["n"]) { LockPolicy::Skip } else { LockPolicy::Wait(None) };
                Self::from_operands("setlock", policy, options.operands)
            }
            "lockf" => {
                let options = Options::parse(arguments, &["t"]);
                options
                    .get_wait_policy(&["t"])
                    .and_then(|policy| Self::from_operands("lockf", policy, options.operands))
            }
            "lockrun" => {
                let options = Options::parse(arguments, &["L", "lockfile", "S", "sleep", "T", "maxtime"]);
                let policy = if options.has(&["W", "wait"]) { LockPolicy::Wait(None) } else { LockPolicy::Skip };
                let file = options.get(&["L", "lockfile"]);
                file.map(|file| Self::new("lockrun", file, policy, options.operands))
            }
            // These two lock the command with its arguments.
            "run-one" => Some(Self::new("run-one", &arguments.join(" "), LockPolicy::Skip, arguments)),
            _ => Some(Self::new("run-this-one", &arguments.join(" "), LockPolicy::Replace, arguments)),
        };
        invocation.ok_or_else(unreadable)
    }

    fn new(program: &'static str, key: &str, policy: LockPolicy, command: &'a [String]) -> Self {
        Self { lock: Some(Lock { program, key: key.into(), policy }), command }
    }

    /// `operands` is the lock file and then the command.
    fn from_operands(program: &'static str, policy: LockPolicy, operands: &'a [String]) -> Option<Self> {
        let (file, command) = operands.split_first()?;
        (!command.is_empty()).then(|| Self::new(program, file, policy, command))
    }
}

fn parse_flock<'a>(arguments: &'a [String], line: &str) -> Option<LockInvocation<'a>> {
    let options = Options::parse(arguments, &["w", "wait", "timeout", "E", "conflict-exit-code"]);
    let is_nonblocking = options.has(&["n", "nb", "nonblock", "nonblocking"]);
    let policy = if is_nonblocking { LockPolicy::Skip } else { options.get_wait_policy(&["w", "wait", "timeout"])? };
    let mut invocation = match options.operands {
        // Without `||` or `&&`, the script continues although `flock` has failed.
        [descriptor] if policy == LockPolicy::Wait(None) || is_status_checked(line, descriptor) => {
            let (_, target) = line.split_once(&format!("{descriptor}>"))?;
            let file = target.trim_start_matches(['>', ' ']).split([' ', ';', ')', '&']).next()?;
            LockInvocation::new("flock", file, policy, &[])
        }
        operands => LockInvocation::from_operands("flock", policy, operands)?,
    };
    if options.has(&["s", "shared"]) {
        invocation.lock = None;
    }
    Some(invocation)
}

fn is_status_checked(line: &str, descriptor: &str) -> bool {
    let line = line.replace(' ', "");
    line.contains(&format!("{descriptor}||")) || line.contains(&format!("{descriptor}&&"))
}

impl<'a> Options<'a> {
    /// Parses as `getopt_long` does. Each of `value_options` takes a value.
    fn parse(mut arguments: &'a [String], value_options: &[&str]) -> Self {
        let mut entries = Vec::new();
        while let Some(option) = arguments.first().and_then(|word| word.strip_prefix('-')) {
            arguments = &arguments[1..];
            match option.strip_prefix('-') {
                Some("") => break,
                Some(long_option) => entries.push(long_option.split_once('=').unwrap_or((long_option, ""))),
                None => {
                    for (index, letter) in option.char_indices() {
                        let (name, value) = option[index..].split_at(letter.len_utf8());
                        let takes_value = value_options.contains(&name);
                        entries.push((name, if takes_value { value } else { "" }));
                        if takes_value {
                            break;
                        }
                    }
                }
            }
            if let Some((name, value @ "")) = entries.last_mut()
                && value_options.contains(name)
                && let [next_word, remaining @ ..] = arguments
            {
                *value = next_word;
                arguments = remaining;
            }
        }
        Self { entries, operands: arguments }
    }

    fn get(&self, names: &[&str]) -> Option<&'a str> {
        self.entries.iter().rfind(|(name, _)| names.contains(name)).map(|&(_, value)| value)
    }

    fn has(&self, names: &[&str]) -> bool {
        self.get(names).is_some()
    }

    /// The policy for the timeout option with one of `names`, or `None` if its value is not a duration.
    fn get_wait_policy(&self, names: &[&str]) -> Option<LockPolicy> {
        match self.get(names).map(parse_duration).transpose().ok()? {
            Some(0) => Some(LockPolicy::Skip),
            timeout => Some(LockPolicy::Wait(timeout)),
        }
    }
}
