//! Evaluates an arithmetic expression with at most one random term to the range of its values.

use std::ops::Range;

/// Bash's `$RANDOM` is always below this.
pub const BASH_RANDOM_LIMIT: i64 = 32_768;
/// Bounds the recursion depth.
const MAX_EXPRESSION_BYTES: usize = 200;

/// `expression` has no spaces. It may call the random functions of Bash, Perl and Python. The range of a constant is
/// empty.
pub fn evaluate_range(expression: &str) -> Option<Range<f64>> {
    if expression.len() > MAX_EXPRESSION_BYTES {
        return None;
    }
    let mut parser = Parser { input: expression };
    let range = parser.parse_sum()?;
    (parser.input.is_empty() && range.start >= 0.0 && range.start <= range.end).then_some(range)
}

struct Parser<'a> {
    input: &'a str,
}

impl Parser<'_> {
    fn consume(&mut self, prefix: &str) -> bool {
        self.input.strip_prefix(prefix).map(|remaining| self.input = remaining).is_some()
    }

    fn parse_sum(&mut self) -> Option<Range<f64>> {
        let mut sum = self.parse_product()?;
        while self.consume("+") {
            let term = self.parse_product()?;
            // The sum of two random terms is not uniform.
            if !sum.is_empty() && !term.is_empty() {
                return None;
            }
            sum = sum.start + term.start..sum.end + term.end;
        }
        Some(sum)
    }

    fn parse_product(&mut self) -> Option<Range<f64>> {
        let mut left = self.parse_operand()?;
        while let Some(operator) = ["*", "/", "%"].into_iter().find(|operator| self.consume(operator)) {
            let right = self.parse_operand()?;
            left = match operator {
                "*" if left.is_empty() || right.is_empty() => left.start * right.start..left.end * right.end,
                "/" if right.is_empty() && right.start > 0.0 => left.start / right.start..left.end / right.start,
                "%" if right.is_empty() && left.start == 0.0 => 0.0..left.end.min(right.start),
                _ => return None,
            };
        }
        Some(left)
    }

    fn parse_operand(&mut self) -> Option<Range<f64>> {
        if self.consume("RANDOM") {
            return Some(0.0..BASH_RANDOM_LIMIT as f64);
        }
        self.consume("random.");
        if self.consume("random()") || self.consume("rand()") {
            return Some(0.0..1.0);
        }
        if self.consume("randint(") || self.consume("uniform(") {
            let start = self.parse_sum()?.start;
            let end = self.consume(",").then(|| self.parse_sum())??.start;
            return self.consume(")").then_some(start..end);
        }
        if self.consume("randrange") || self.consume("rand") {
            return Some(0.0..self.parse_operand()?.start);
        }
        if self.consume("int") {
            return self.parse_operand();
        }
        if self.consume("(") {
            let range = self.parse_sum()?;
            return self.consume(")").then_some(range);
        }
        let (digits, remaining) = self.input.split_at(self.input.bytes().take_while(u8::is_ascii_digit).count());
        self.input = remaining;
        digits.parse().ok().map(|number| number..number)
    }
}
