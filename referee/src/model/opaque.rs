//! A value that the stages carry and compare, and that only its own problem reads.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Opaque(Option<Arc<dyn Payload>>);

pub trait Payload: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Payload for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Opaque {
    pub fn new(value: impl Payload) -> Self {
        Self(Some(Arc::new(value)))
    }

    /// `None` if it is empty, or another problem's.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Whether both can be the same value. An empty one can be anything.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.as_deref().zip(other.0.as_deref()).is_none_or(|(one, other)| one.equals(other))
    }
}
