//! From the text of a formula to its expression, and back into the text of some language.

use mathlex::{BinaryOp, ExprKind, MathConstant, ParseError, UnaryOp};
use strum::VariantArray;

use crate::scene::Named;
use crate::svm::{Elementary, Error, Expression, Operator, require};

/// In characters. It also bounds how deep a formula can nest.
pub const LONGEST_FORMULA: usize = 200;

pub fn read(text: &str) -> Result<Expression, Error> {
    let length = text.chars().count();
    require(length <= LONGEST_FORMULA, || {
        format!("a formula may have at most {LONGEST_FORMULA} characters, and this has {length}")
    })?;
    let parsed = mathlex::parse(text).map_err(|error| misreading(text, &error))?;
    let expression = convert(&parsed)?;
    require(expression.dimensions() > 0, || {
        format!("{text} is the same at every point: a feature needs x1 or x2")
    })?;
    Ok(expression)
}

fn misreading(text: &str, error: &ParseError) -> Error {
    let offset = error.span.map_or(text.len(), |span| span.start.offset);
    let before = text.get(..offset).unwrap_or(text);
    let Some(sign) = text[before.len()..].chars().next() else {
        let is_unclosed = text.matches('(').count() > text.matches(')').count();
        let missing = if is_unclosed { "a closing bracket" } else { "something" };
        return Error(format!("{missing} is missing at the end of “{text}”"));
    };
    let advice = match sign {
        '²' | '³' => ": write a power as ^2",
        '-' | '+' if before.trim_end().ends_with('^') => ": put a signed power in brackets",
        ',' => ": write a decimal with a point",
        '|' => ": write abs( )",
        _ => "",
    };
    let place = before.chars().count() + 1;
    Error(format!("“{sign}” is out of place at character {place} of “{text}”{advice}"))
}

fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}

fn convert(parsed: &mathlex::Expression) -> Result<Expression, Error> {
    let unknown = || Error("use only numbers, x1, x2, + − * / ^, brackets and functions".into());
    Ok(match &parsed.kind {
        ExprKind::Integer(number) => Expression::Number(*number as f64),
        ExprKind::Float(number) if number.value().is_finite() => Expression::Number(number.value()),
        ExprKind::Constant(MathConstant::Pi) => Expression::Number(std::f64::consts::PI),
        ExprKind::Constant(MathConstant::E) => Expression::Number(std::f64::consts::E),
        ExprKind::Variable(name) => coordinate(name).ok_or_else(|| {
            Error(format!("“{name}” has no meaning here: the coordinates are x1 and x2, as in x1*x2 or sin(x1)"))
        })?,
        ExprKind::Unary { op: UnaryOp::Pos, operand } => convert(operand)?,
        ExprKind::Unary { op: UnaryOp::Neg, operand } => Expression::Negated(convert(operand)?.into()),
        ExprKind::Binary { op, left, right } => {
            let operator = match op {
                BinaryOp::Add => Operator::Add,
                BinaryOp::Sub => Operator::Subtract,
                BinaryOp::Mul => Operator::Multiply,
                BinaryOp::Div => Operator::Divide,
                BinaryOp::Pow => Operator::Power,
                _ => return Err(unknown()),
            };
            binary(operator, convert(left)?, convert(right)?)
        }
        ExprKind::Function { name, args } => call(name, args)?,
        _ => return Err(unknown()),
    })
}

fn coordinate(name: &str) -> Option<Expression> {
    match &*name.to_ascii_lowercase() {
        "x1" | "x_1" | "x" => Some(Expression::Coordinate(0)),
        "x2" | "x_2" | "y" => Some(Expression::Coordinate(1)),
        _ => None,
    }
}

fn call(name: &str, arguments: &[mathlex::Expression]) -> Result<Expression, Error> {
    require(coordinate(name).is_none(), || format!("write * between {name} and its bracket"))?;
    let wanted = if name == "ln" { "log".into() } else { name.to_ascii_lowercase() };
    let Some(&function) = Elementary::VARIANTS.iter().find(|known| known.name() == wanted) else {
        let known: Vec<&str> = Elementary::VARIANTS.iter().map(|known| known.name()).collect();
        return Err(Error(format!("there is no function “{name}”, only {}", known.join(", "))));
    };
    let [argument] = arguments else { return Err(Error(format!("{name} takes one argument"))) };
    Ok(Expression::Call(function, convert(argument)?.into()))
}

/// How a language spells arithmetic.
pub struct Spelling {
    pub coordinates: [&'static str; 2],
    pub times: &'static str,
    pub power: &'static str,
    /// What goes before a function's name.
    pub library: &'static str,
    pub number: fn(f64) -> String,
}

/// Higher binds tighter.
fn binding(expression: &Expression) -> u8 {
    match expression {
        Expression::Binary(Operator::Add | Operator::Subtract, _) => 0,
        Expression::Negated(_) => 1,
        Expression::Binary(Operator::Multiply | Operator::Divide, _) => 2,
        Expression::Binary(Operator::Power, _) => 3,
        _ => 4,
    }
}

impl Spelling {
    /// It is made from the expression alone, so nothing that the user typed can enter a script.
    pub fn write(&self, expression: &Expression) -> String {
        let part = |part: &Expression, least: u8| {
            if binding(part) < least { format!("({})", self.write(part)) } else { self.write(part) }
        };
        match expression {
            Expression::Number(number) => (self.number)(*number),
            Expression::Coordinate(axis) => self.coordinates[*axis].into(),
            Expression::Negated(inner) => format!("-{}", part(inner, 3)),
            Expression::Call(function, inner) => {
                format!("{}{}({})", self.library, function.name(), self.write(inner))
            }
            Expression::Binary(operator, sides) => {
                let (sign, [left, right]) = match operator {
                    Operator::Add => (" + ", [0, 2]),
                    Operator::Subtract => (" - ", [0, 2]),
                    Operator::Multiply => (self.times, [1, 3]),
                    Operator::Divide => ("/", [1, 3]),
                    Operator::Power => (self.power, [4, 4]),
                };
                [part(&sides[0], left), part(&sides[1], right)].join(sign)
            }
        }
    }
}
