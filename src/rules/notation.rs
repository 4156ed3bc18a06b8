//! What the types that are written as text have in common.

/// Some text is not a move, or not a cell. The message lists the forms that a move can take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a move: write a swap as `c4-d4`, a tap as `c4`, or one of `wait:12`, \
     `hammer:c4`, `hand:c4-d4`, `shuffle`, `extra:moves`, `extra:time` and `start:striped`"
)]
pub struct MoveSyntaxError(pub(super) String);

/// Lets serde store a type as the text that it prints and parses.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = <$type as std::str::FromStr>::Err;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    };
}
pub(super) use stored_as_text;
