//! Reactive state. Every type shares one kind of Leptos signal, and so one copy of its code.

use leptos::prelude::*;
use std::{any::Any, marker::PhantomData, rc::Rc};

type Signal = RwSignal<Rc<dyn Any>, LocalStorage>;

/// A value that views follow. It is `Copy`, and lasts as long as the view that made it.
pub(super) struct State<T>(Slot, PhantomData<fn() -> T>);

#[derive(Clone, Copy)]
struct Slot(Signal);

impl<T> Clone for State<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for State<T> {}

impl Slot {
    #[inline(never)]
    fn new(value: Rc<dyn Any>) -> Self {
        Self(Signal::new_local(value))
    }

    #[inline(never)]
    fn peek(self) -> Option<Rc<dyn Any>> {
        self.0.try_get_untracked()
    }

    #[inline(never)]
    fn set(self, value: Rc<dyn Any>) {
        self.0.try_set(value);
    }

    #[inline(never)]
    fn track(self) {
        self.0.track();
    }
}

impl<T: 'static> State<T> {
    pub fn new(value: T) -> Self {
        Self(Slot::new(Rc::new(value)), PhantomData)
    }

    /// The value. A live part that calls this is drawn again when it changes.
    pub fn get(self) -> Rc<T> {
        self.0.track();
        self.peek()
    }

    /// The value, without following it.
    pub fn peek(self) -> Rc<T> {
        match self.0.peek().map(Rc::downcast) {
            Some(Ok(value)) => value,
            _ => unreachable!("work that outlives a view checks is_alive first"),
        }
    }

    pub fn set(self, value: T) {
        self.0.set(Rc::new(value));
    }

    /// Draws its followers again, after a change made through a `Cell` or `RefCell`.
    pub fn notify(self) {
        self.0.set(self.peek());
    }

    /// Whether its view is still mounted.
    pub fn is_alive(self) -> bool {
        self.0.peek().is_some()
    }
}

impl<T: PartialEq + 'static> State<T> {
    /// Sets it, unless that would draw its followers again for nothing.
    pub fn change_to(self, value: T) {
        if *self.peek() != value {
            self.set(value);
        }
    }
}

/// Text that starts empty.
pub(super) fn blank() -> State<String> {
    State::new(String::new())
}
