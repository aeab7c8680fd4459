//! A decision under way.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Answer, Request, World};

pub enum Step<T> {
    Request(Request),
    Done(T),
}

pub struct Task<T> {
    world: Rc<World>,
    work: Pin<Box<dyn Future<Output = T>>>,
}

impl<T: 'static> Task<T> {
    pub fn new(world: World, work: impl AsyncFnOnce(&World) -> T + 'static) -> Self {
        let world = Rc::new(world);
        let shared = Rc::clone(&world);
        Self { world, work: Box::pin(async move { work(&shared).await }) }
    }

    /// Goes on to the next request or the end. Each call but the first brings the last request's answer.
    pub fn step(&mut self, answer: Option<Answer>) -> Step<T> {
        self.world.answer.set(answer);
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => Step::Done(value),
            Poll::Pending => Step::Request(self.world.request.take().expect("a task pauses only at a request")),
        }
    }

    /// Runs to the end where answers need no waiting, as in a scenario.
    pub fn finish(mut self, mut answer: impl FnMut(Request) -> Answer) -> T {
        let mut last = None;
        loop {
            match self.step(last) {
                Step::Done(value) => return value,
                Step::Request(request) => last = Some(answer(request)),
            }
        }
    }
}
