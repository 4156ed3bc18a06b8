//! The thread that looks after the device and starts sounds, either of which can outlast a frame.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    time::Duration,
};

use super::{
    device::{Device, SystemHost},
    voices::Voices,
};
use crate::game::{
    audio::output::{AudioOutput, Effect, Music},
    runtime::clock::{self, Instant},
};

const CHECK_DEVICE_EVERY: Duration = Duration::from_secs(1);

/// A call of [`AudioOutput`], on its way to the thread.
enum Call {
    Open,
    Close,
    Play(Effect),
    SetMusic(Option<Music>),
}

pub struct SystemOutput(Sender<Call>);

impl SystemOutput {
    pub fn start() -> Self {
        let (sender, calls) = channel();
        std::thread::spawn(move || AudioThread::new().run(&calls));
        Self(sender)
    }

    fn send(&self, call: Call) {
        self.0
            .send(call)
            .expect("the audio thread lives as long as the game");
    }
}

impl AudioOutput for SystemOutput {
    fn open(&self) {
        self.send(Call::Open);
    }

    fn close(&self) {
        self.send(Call::Close);
    }

    fn play(&self, effect: Effect) {
        self.send(Call::Play(effect));
    }

    fn set_music(&self, music: Option<Music>) {
        self.send(Call::SetMusic(music));
    }
}

struct AudioThread {
    device: Device<SystemHost>,
    /// `None` while no device is open.
    voices: Option<Voices>,
    music: Option<Music>,
    /// `None` while the game wants no device.
    next_check: Option<Instant>,
}

impl AudioThread {
    fn new() -> Self {
        Self {
            device: Device::new(SystemHost),
            voices: None,
            music: None,
            next_check: None,
        }
    }

    fn run(mut self, calls: &Receiver<Call>) {
        loop {
            match calls.recv_timeout(self.time_until_check()) {
                Ok(call) => self.answer(call),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.time_until_check().is_zero() {
                self.check_device();
            }
            if let Some(voices) = &mut self.voices {
                voices.set_music(self.music);
            }
        }
    }

    fn time_until_check(&self) -> Duration {
        match self.next_check {
            Some(due) => due.saturating_duration_since(clock::now()),
            None => Duration::MAX,
        }
    }

    fn answer(&mut self, call: Call) {
        match call {
            Call::Open => self.next_check = Some(clock::now()),
            Call::Close => {
                self.device.close();
                self.voices = None;
                self.next_check = None;
            }
            Call::Play(effect) => {
                if let Some(voices) = &mut self.voices {
                    voices.play(effect);
                }
            }
            Call::SetMusic(music) => self.music = music,
        }
    }

    fn check_device(&mut self) {
        if let Some(mixer) = self.device.keep_open() {
            self.voices = Some(Voices::new(mixer));
        } else if !self.device.is_open() {
            self.voices = None;
        }
        self.next_check = Some(clock::now() + CHECK_DEVICE_EVERY);
    }
}
