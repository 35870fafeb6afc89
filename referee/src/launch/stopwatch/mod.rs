//! Times one answer on the wall clock, and works out how much of that to charge.
//! On an idle machine that is all of it; on a busy one, a bot does not lose for others' work.
//! Time for which the referee was suspended is in neither figure.

mod account;
mod look;

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::clock::{RunningTime, SLICE};
use account::Account;
use look::Look;
pub use look::can_see_waits;

/// Looking at `/proc` costs more than a quick answer takes, so times up to this are taken as they are.
const NEGLIGIBLE: Duration = Duration::from_millis(2);

/// For the same reason, a look is reused for this share of the limit. The charge can be wrong by that much.
const LOOK_SERVES_FOR: f64 = 0.1;

/// The last resort, for a program that is always ready to run and is never seen running.
const LONGEST_STARVATION: Duration = Duration::from_secs(10);

/// How long an answer took.
#[derive(Debug, Clone, Copy)]
pub struct MoveTime {
    pub wall: Duration,
    pub charged: Duration,
}

pub struct Stopwatch {
    clock: RunningTime,
    /// `None` if all of the wall time is charged.
    forgiver: Option<Forgiver>,
}

struct Forgiver {
    supervisor: Pid,
    before: Look,
    before_at: Instant,
    /// How long the referee took to send the input.
    sending: Duration,
    /// Opened by the first look at this answer.
    account: Option<Account>,
}

impl Stopwatch {
    /// For the program of this supervisor, which has only just started.
    pub fn new(supervisor: Pid, forgives: bool) -> Self {
        let forgiver = (forgives && can_see_waits()).then(|| Forgiver {
            supervisor,
            before: Look::at_start(),
            before_at: Instant::now(),
            sending: Duration::ZERO,
            account: None,
        });
        Self { clock: RunningTime::since(Instant::now()), forgiver }
    }

    /// Starts to time an answer, just before its input is sent.
    pub fn restart(&mut self, limit: Duration) {
        if let Some(forgiver) = &mut self.forgiver
            && (forgiver.account.take().is_some()
                || forgiver.before_at.elapsed() > limit.mul_f64(LOOK_SERVES_FOR))
        {
            (forgiver.before, forgiver.before_at) = (Look::at(forgiver.supervisor), Instant::now());
        }
        self.clock.restart();
    }

    pub fn input_is_sent(&mut self) {
        if let Some(forgiver) = &mut self.forgiver {
            forgiver.sending = self.clock.read();
        }
    }

    /// For an answer that has just come.
    pub fn read(&mut self, limit: Duration) -> MoveTime {
        let wall = self.clock.read();
        let Some(forgiver) = self.forgiver.as_mut().filter(|_| wall > NEGLIGIBLE.min(limit)) else {
            return MoveTime { wall, charged: wall };
        };
        let (look, sending) = (Look::at(forgiver.supervisor), forgiver.sending);
        let account = forgiver.account();
        account.close(wall, look);
        MoveTime { wall, charged: account.charge(sending) }
    }

    /// How much longer to wait before asking again, or `None` if the time is up.
    pub fn time_left(&mut self, limit: Duration) -> Option<Duration> {
        let wall = self.clock.read();
        let forgiver = self.forgiver.as_mut();
        if wall < limit {
            let due = forgiver.map_or(SLICE, |forgiver| forgiver.look_if_due(wall));
            return Some((limit - wall).min(due));
        }
        let used = forgiver?.used(wall);
        (used < limit && wall < limit + LONGEST_STARVATION).then(|| (limit - used).clamp(NEGLIGIBLE, SLICE))
    }
}

impl Forgiver {
    fn account(&mut self) -> &mut Account {
        self.account.get_or_insert_with(|| Account::open(self.before.clone()))
    }

    /// Gives the time until the next look.
    fn look_if_due(&mut self, wall: Duration) -> Duration {
        let since = self.account.as_ref().map_or(wall, |account| account.since_last_look(wall));
        if since < SLICE {
            return SLICE - since;
        }
        self.look(wall);
        SLICE
    }

    fn look(&mut self, wall: Duration) {
        let mut look = Look::at(self.supervisor);
        // Threads are read one by one, so all can seem asleep while one is waking another.
        if !look.is_runnable && self.account().last().is_competing {
            look = Look::at(self.supervisor);
        }
        self.account().add(wall, look);
    }

    /// The least that an answer which has not come yet will be charged.
    fn used(&mut self, wall: Duration) -> Duration {
        self.look(wall);
        let sending = self.sending;
        let account = self.account();
        // A runnable program may be in a wait that the kernel has yet to report.
        if account.last().is_runnable { account.cpu() } else { account.charge(sending) }
    }
}
