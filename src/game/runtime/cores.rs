//! How much of the machine background work may use.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cores {
    /// Every core, for work that the player waits for with nothing to look at.
    All,
    /// One thread, for short work that must not queue behind long work.
    One,
    /// All cores but one. Whatever its priority, a thread that shares the frame's core takes
    /// milliseconds from it at a time.
    AllButOne,
}
