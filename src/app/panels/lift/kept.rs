//! Keeps what is costly to make from one frame to the next.

use std::cell::RefCell;
use std::rc::Rc;

/// Compares large shared values by their address.
pub struct Same<T>(pub Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A value that is made when it is first wanted, and kept until its key changes.
pub struct Kept<Key, Value>(RefCell<Option<(Key, Value)>>);

impl<Key, Value> Default for Kept<Key, Value> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: PartialEq, Value: Clone> Kept<Key, Value> {
    pub fn take(&mut self) -> Option<Value> {
        self.0.take().map(|(_, value)| value)
    }

    pub fn get(&self, key: Key, make: impl FnOnce() -> Value) -> Value {
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(old, _)| *old != key);
        kept.get_or_insert_with(|| (key, make())).1.clone()
    }
}
