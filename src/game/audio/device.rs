//! Keeping an audio device open: none at launch, one that is lost or falls silent, a new default, or one that crackles.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering},
};
use std::time::Duration;

use rodio::{
    DeviceSinkBuilder, MixerDeviceSink, Source,
    cpal::{
        self, BufferSize, StreamError,
        traits::{DeviceTrait, HostTrait},
    },
    mixer::Mixer,
    source::Zero,
};

/// Frames in the device's buffer: about 11 ms at first, and doubled while the machine cannot keep it full.
const SMALLEST_BUFFER: u32 = 512;
const LARGEST_BUFFER: u32 = 4096;
/// Between two checks.
const MOST_UNDERRUNS: u32 = 2;
/// A device that takes no sound for this many checks has stopped without saying so, as iOS's does after a call.
const MOST_SILENT_CHECKS: u32 = 3;

/// What a stream's own thread reports.
#[derive(Default)]
pub struct Pulse {
    is_lost: AtomicBool,
    has_played: AtomicBool,
    underruns: AtomicU32,
}

/// The machine's audio.
pub trait Host {
    /// Plays until it is dropped.
    type Stream;

    /// What tells the default device from another; `None` if there is none.
    fn default_device(&self) -> Option<String>;

    fn open(&mut self, buffer_frames: u32, pulse: &Arc<Pulse>) -> Option<(Self::Stream, Mixer)>;
}

pub struct SystemHost;

impl Host for SystemHost {
    type Stream = MixerDeviceSink;

    fn default_device(&self) -> Option<String> {
        Some(
            cpal::default_host()
                .default_output_device()?
                .id()
                .map(|id| id.to_string())
                .unwrap_or_default(),
        )
    }

    fn open(&mut self, buffer_frames: u32, pulse: &Arc<Pulse>) -> Option<(Self::Stream, Mixer)> {
        // ALSA would print a dozen lines to the terminal at every try on a machine with no sound.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let errors = pulse.clone();
        let notice = move |error| match error {
            StreamError::BufferUnderrun => _ = errors.underruns.fetch_add(1, Ordering::Relaxed),
            _ => errors.is_lost.store(true, Ordering::Relaxed),
        };
        let builder = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(buffer_frames));
        let mut stream = builder
            .with_error_callback(notice)
            .open_sink_or_fallback()
            .ok()?;
        stream.log_on_drop(false);
        let (config, pulse) = (stream.config(), pulse.clone());
        let silence = Zero::new(config.channel_count(), config.sample_rate());
        let mixer = stream.mixer().clone();
        mixer.add(
            silence.periodic_access(Duration::from_millis(100), move |_| {
                pulse.has_played.store(true, Ordering::Relaxed)
            }),
        );
        Some((stream, mixer))
    }
}

struct Connection<S> {
    _stream: S,
    device: Option<String>,
    pulse: Arc<Pulse>,
    silent_checks: u32,
}

pub struct Device<H: Host> {
    host: H,
    buffer_frames: u32,
    connection: Option<Connection<H::Stream>>,
}

impl<H: Host> Device<H> {
    pub fn new(host: H) -> Self {
        Self {
            host,
            buffer_frames: SMALLEST_BUFFER,
            connection: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.connection.is_some()
    }

    pub fn close(&mut self) {
        self.connection = None;
    }

    /// Call it about once a second. Returns the mixer of a device that it has just opened.
    pub fn keep_open(&mut self) -> Option<Mixer> {
        if self.is_well() {
            return None;
        }
        self.close();
        let pulse = Arc::default();
        let (stream, mixer) = self.host.open(self.buffer_frames, &pulse)?;
        self.connection = Some(Connection {
            _stream: stream,
            device: self.host.default_device(),
            pulse,
            silent_checks: 0,
        });
        Some(mixer)
    }

    fn is_well(&mut self) -> bool {
        let Some(Connection {
            device,
            pulse,
            silent_checks,
            ..
        }) = &mut self.connection
        else {
            return false;
        };
        *silent_checks = if pulse.has_played.swap(false, Ordering::Relaxed) {
            0
        } else {
            *silent_checks + 1
        };
        if pulse.underruns.swap(0, Ordering::Relaxed) > MOST_UNDERRUNS
            && self.buffer_frames < LARGEST_BUFFER
        {
            self.buffer_frames *= 2;
            return false;
        }
        !pulse.is_lost.load(Ordering::Relaxed)
            && *silent_checks < MOST_SILENT_CHECKS
            && *device == self.host.default_device()
    }
}

#[cfg(test)]
mod tests {
    use rodio::nz;

    use super::*;

    #[derive(Default)]
    struct FakeHost {
        default_device: Option<String>,
        /// Each stream's buffer and pulse.
        opened: Vec<(u32, Arc<Pulse>)>,
    }

    impl Host for FakeHost {
        type Stream = ();

        fn default_device(&self) -> Option<String> {
            self.default_device.clone()
        }

        fn open(&mut self, buffer_frames: u32, pulse: &Arc<Pulse>) -> Option<((), Mixer)> {
            self.default_device.as_ref()?;
            self.opened.push((buffer_frames, pulse.clone()));
            Some(((), rodio::mixer::mixer(nz!(1), nz!(8000)).0))
        }
    }

    fn playing() -> Device<FakeHost> {
        let mut device = Device::new(FakeHost {
            default_device: Some("speakers".into()),
            opened: Vec::new(),
        });
        assert!(device.keep_open().is_some());
        device
    }

    #[test]
    fn a_device_that_comes_after_the_launch_is_opened() {
        let mut device = Device::new(FakeHost::default());
        assert!(device.keep_open().is_none());
        device.host.default_device = Some("headphones".into());
        assert!(device.keep_open().is_some());
    }

    #[test]
    fn a_new_default_device_is_followed() {
        let mut device = playing();
        assert!(device.keep_open().is_none());
        device.host.default_device = Some("headphones".into());
        assert!(device.keep_open().is_some());
    }

    #[test]
    fn a_device_is_kept_while_it_plays_and_opened_again_once_it_stops() {
        let mut device = playing();
        for _ in 0..10 {
            device.host.opened[0]
                .1
                .has_played
                .store(true, Ordering::Relaxed);
            assert!(device.keep_open().is_none());
        }
        assert_eq!(
            [(); 3].map(|()| device.keep_open().is_some()),
            [false, false, true]
        );
    }

    #[test]
    fn the_buffer_is_short_until_it_crackles() {
        let mut device = playing();
        device.host.opened[0]
            .1
            .underruns
            .store(5, Ordering::Relaxed);
        device.keep_open();
        assert_eq!(
            device
                .host
                .opened
                .iter()
                .map(|opened| opened.0)
                .collect::<Vec<_>>(),
            [512, 1024]
        );
    }
}
