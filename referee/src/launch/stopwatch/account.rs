//! Works out what one answer is charged, from looks at the program while it was thinking.
//!
//! The charge is the wall time less the time spent waiting for a core, and never less than the CPU time.
//! The kernel counts each thread's waiting exactly, which settles it for a program with one thread. But a
//! count ends with its thread, and the waits of several threads overlap. So for a program with several,
//! the time between two looks that both find it competing for a core costs only the CPU time used in it.

use std::time::Duration;

use super::look::Look;

pub struct Account {
    first: Look,
    last: Look,
    /// The wall time at `last`.
    wall: Duration,
    /// Summed from look to look, so that it includes processes that have gone without a trace.
    cpu: Duration,
    longest_wait: Duration,
    /// The wall time between looks that found it competing, and the CPU time that it used then.
    competing: (Duration, Duration),
    /// Whether it has had several threads, or has ended and taken its count with it.
    needs_sampling: bool,
    /// How long the referee waited for a core between the last two looks.
    own_wait: Duration,
    /// How long the answer may have lain unread, once it has come.
    unread: Duration,
}

impl Account {
    /// `first` was taken before the program got its input.
    pub fn open(first: Look) -> Self {
        Self {
            // The input wakes it.
            last: Look { is_competing: true, ..first.clone() },
            needs_sampling: first.waits.len() > 1,
            first,
            wall: Duration::ZERO,
            cpu: Duration::ZERO,
            longest_wait: Duration::ZERO,
            competing: Default::default(),
            own_wait: Duration::ZERO,
            unread: Duration::ZERO,
        }
    }

    pub fn add(&mut self, wall: Duration, look: Look) {
        let cpu = look.cpu_since(&self.last);
        if self.last.is_competing && look.is_competing {
            self.competing = (self.competing.0 + (wall - self.wall), self.competing.1 + cpu);
        }
        self.cpu = (self.cpu + cpu).max(look.cpu_since(&self.first));
        self.longest_wait = self.longest_wait.max(look.longest_wait_since(&self.first));
        self.needs_sampling |= look.waits.len() != 1;
        self.own_wait = look.own_wait.saturating_sub(self.last.own_wait);
        (self.wall, self.last) = (wall, look);
    }

    /// Adds the look taken once the answer has come. The program ran until then, though it is now asleep.
    pub fn close(&mut self, wall: Duration, look: Look) {
        let is_competing = self.last.is_competing && !self.wall.is_zero();
        let earlier_wait = self.own_wait;
        self.add(wall, Look { is_competing, ..look });
        // The answer may have been there already when the look before this one was taken.
        self.unread = earlier_wait + self.own_wait;
    }

    pub fn last(&self) -> &Look {
        &self.last
    }

    pub fn since_last_look(&self, wall: Duration) -> Duration {
        wall - self.wall
    }

    pub fn cpu(&self) -> Duration {
        self.cpu.min(self.wall)
    }

    /// `excused` is other time that was not the program's own.
    pub fn charge(&self, excused: Duration) -> Duration {
        let sampled = self.competing.0.saturating_sub(self.competing.1);
        let waited = self.longest_wait.max(if self.needs_sampling { sampled } else { Duration::ZERO });
        self.wall.saturating_sub(waited + self.unread + excused).max(self.cpu())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rustix::process::Pid;

    use super::*;
    use crate::support::seeded;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn look(cpu_ms: u64, waits_ms: &[u64], is_competing: bool) -> Look {
        Look {
            cpu: [(Pid::INIT, ms(cpu_ms))].into(),
            waits: (0..)
                .zip(waits_ms)
                .map(|(id, &wait): (u32, _)| (id.to_string().into(), ms(wait)))
                .collect(),
            is_competing,
            ..Look::default()
        }
    }

    /// The charge for an answer that came after 100 ms, with a look every 5 ms.
    fn charged_ms(meanwhile: impl Fn(u64) -> Look, at_the_end: Look) -> u128 {
        let mut account = Account::open(look(0, &[0], false));
        (5..100).step_by(5).for_each(|wall| account.add(ms(wall), meanwhile(wall)));
        account.close(ms(100), at_the_end);
        account.charge(Duration::ZERO).as_millis()
    }

    #[test]
    fn one_thread_is_forgiven_exactly_what_it_waited() {
        for (waited, charged) in [(70, 30), (20, 80), (0, 100)] {
            assert_eq!(charged_ms(|_| look(0, &[0], true), look(30, &[waited], false)), charged);
        }
    }

    #[test]
    fn the_wait_of_a_thread_that_has_ended_is_forgiven() {
        assert_eq!(charged_ms(|wall| look(wall * 15 / 100, &[0, 0], true), look(15, &[0], false)), 15);
    }

    #[test]
    fn the_wait_of_a_program_that_answers_and_ends_is_forgiven() {
        assert_eq!(charged_ms(|_| look(10, &[0], true), Look::default()), 10);
    }

    #[test]
    fn the_referee_s_own_wait_is_forgiven_only_while_the_answer_may_have_been_there() {
        let after_waiting = |own_wait| Look { own_wait: ms(own_wait), ..look(0, &[0], false) };
        for (looks_since, charged) in [(0, 40), (1, 70)] {
            let mut account = Account::open(after_waiting(0));
            account.add(ms(60), after_waiting(30));
            assert_eq!(account.charge(Duration::ZERO), ms(60));
            (0..looks_since).for_each(|_| account.add(ms(65), after_waiting(30)));
            account.close(ms(70), after_waiting(30));
            assert_eq!(account.charge(Duration::ZERO), ms(charged));
        }
    }

    #[test]
    fn sleeping_is_charged_and_threads_that_wait_together_are_forgiven_once() {
        let sleeps_then_works = |wall| look(0, &[0, 0], wall >= 60);
        assert_eq!(charged_ms(sleeps_then_works, look(10, &[0], false)), 70);
        assert_eq!(charged_ms(|_| look(0, &[0; 4], false), look(5, &[20; 4], false)), 80);
    }

    #[test]
    fn a_child_counts_whether_it_is_reaped_or_vanishes() {
        let reaped = Look { reaped_cpu: ms(90), ..look(0, &[0], false) };
        assert_eq!(charged_ms(|_| look(0, &[0, 0], true), reaped), 70);
        let with_child = |wall| {
            let mut look = look(0, &[0, 0], true);
            look.cpu.insert(Pid::from_raw(2).unwrap(), ms(wall * 4 / 5));
            look
        };
        assert_eq!(charged_ms(with_child, look(0, &[0], false)), 76);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn no_waiting_takes_the_charge_below_the_cpu_time_or_above_the_wall_time(
            cpu in 0..300u64,
            waits in prop::collection::vec(0..500u64, 1..9),
            is_competing: bool,
        ) {
            let meanwhile = |wall| look(cpu * wall / 100, &waits, is_competing);
            let charged = charged_ms(meanwhile, look(cpu, &waits, false));
            prop_assert!((u128::from(cpu.min(100))..=100).contains(&charged));
        }
    }
}
