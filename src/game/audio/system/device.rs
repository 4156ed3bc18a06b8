//! Keeps an audio device open, though it may come late, be lost, fall silent, be replaced as the
//! default, or crackle.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::Duration,
};

use rodio::{
    DeviceSinkBuilder, MixerDeviceSink, Source,
    cpal::{
        self, BufferSize, StreamError,
        traits::{DeviceTrait, HostTrait},
    },
    mixer::Mixer,
    source::Zero,
};

/// Frames in the device's buffer: about 11 ms at first, and doubled while the machine cannot keep
/// it full.
const SMALLEST_BUFFER: u32 = 512;
const LARGEST_BUFFER: u32 = 4096;
/// More underruns than this between two checks are heard as a crackle.
const MOST_UNDERRUNS: u32 = 2;
/// A device that takes no sound for this many checks has stopped without saying so, as iOS's does
/// after a call.
const MOST_SILENT_CHECKS: u32 = 3;
/// How often a stream that is playing says so.
const REPORT_PLAYING_EVERY: Duration = Duration::from_millis(100);

/// What a stream's own thread has reported since the last check.
#[derive(Default)]
pub struct StreamHealth {
    is_lost: AtomicBool,
    has_played: AtomicBool,
    underruns: AtomicU32,
}

impl StreamHealth {
    fn report_error(&self, error: &StreamError) {
        if matches!(error, StreamError::BufferUnderrun) {
            self.underruns.fetch_add(1, Ordering::Relaxed);
        } else {
            self.is_lost.store(true, Ordering::Relaxed);
        }
    }

    fn report_playing(&self) {
        self.has_played.store(true, Ordering::Relaxed);
    }
}

/// The machine's audio devices. The tests have their own.
pub trait Host {
    /// Plays until it is dropped.
    type Stream;

    /// What tells the default device from another; `None` if there is none.
    fn default_device(&self) -> Option<String>;

    /// Opens the default device. The stream reports to `health`.
    fn open(
        &mut self,
        buffer_frames: u32,
        health: &Arc<StreamHealth>,
    ) -> Option<(Self::Stream, Mixer)>;
}

pub struct SystemHost;

impl Host for SystemHost {
    type Stream = MixerDeviceSink;

    fn default_device(&self) -> Option<String> {
        let device = cpal::default_host().default_output_device()?;
        Some(device.id().map(|id| id.to_string()).unwrap_or_default())
    }

    fn open(
        &mut self,
        buffer_frames: u32,
        health: &Arc<StreamHealth>,
    ) -> Option<(Self::Stream, Mixer)> {
        // ALSA would print a dozen lines to the terminal at every try on a machine with no sound.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let errors = health.clone();
        let mut stream = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(buffer_frames))
            .with_error_callback(move |error| errors.report_error(&error))
            .open_sink_or_fallback()
            .ok()?;
        stream.log_on_drop(false);
        report_while_playing(&stream, health.clone());
        let mixer = stream.mixer().clone();
        Some((stream, mixer))
    }
}

/// Plays an endless silence, which reports for as long as the device takes it.
fn report_while_playing(stream: &MixerDeviceSink, health: Arc<StreamHealth>) {
    let config = stream.config();
    let silence = Zero::new(config.channel_count(), config.sample_rate());
    let reporting = silence.periodic_access(REPORT_PLAYING_EVERY, move |_| health.report_playing());
    stream.mixer().add(reporting);
}

struct Connection<S> {
    _stream: S,
    /// The default device when the stream was opened.
    device: Option<String>,
    health: Arc<StreamHealth>,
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
        self.close_if_unfit();
        if self.is_open() {
            return None;
        }
        let health = Arc::default();
        let (stream, mixer) = self.host.open(self.buffer_frames, &health)?;
        self.connection = Some(Connection {
            _stream: stream,
            device: self.host.default_device(),
            health,
            silent_checks: 0,
        });
        Some(mixer)
    }

    fn close_if_unfit(&mut self) {
        let Some(connection) = &mut self.connection else {
            return;
        };
        let health = &connection.health;
        if health.has_played.swap(false, Ordering::Relaxed) {
            connection.silent_checks = 0;
        } else {
            connection.silent_checks += 1;
        }
        let crackles = health.underruns.swap(0, Ordering::Relaxed) > MOST_UNDERRUNS;
        if crackles && self.buffer_frames < LARGEST_BUFFER {
            self.buffer_frames *= 2;
            self.close();
        } else if health.is_lost.load(Ordering::Relaxed)
            || connection.silent_checks >= MOST_SILENT_CHECKS
            || connection.device != self.host.default_device()
        {
            self.close();
        }
    }
}

#[cfg(test)]
mod tests {
    use rodio::nz;

    use super::*;

    #[derive(Default)]
    struct FakeHost {
        default_device: Option<String>,
        /// The buffer of each stream that was opened.
        buffers: Vec<u32>,
        /// Of the latest stream.
        health: Arc<StreamHealth>,
    }

    impl Host for FakeHost {
        type Stream = ();

        fn default_device(&self) -> Option<String> {
            self.default_device.clone()
        }

        fn open(&mut self, buffer_frames: u32, health: &Arc<StreamHealth>) -> Option<((), Mixer)> {
            self.default_device.as_ref()?;
            self.buffers.push(buffer_frames);
            self.health = health.clone();
            let (mixer, _) = rodio::mixer::mixer(nz!(1), nz!(8000));
            Some(((), mixer))
        }
    }

    fn playing() -> Device<FakeHost> {
        let mut device = Device::new(FakeHost {
            default_device: Some("speakers".into()),
            ..FakeHost::default()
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
            device.host.health.report_playing();
            assert!(device.keep_open().is_none());
        }
        assert!(device.keep_open().is_none());
        assert!(device.keep_open().is_none());
        assert!(device.keep_open().is_some());
    }

    #[test]
    fn the_buffer_is_short_until_it_crackles() {
        let mut device = playing();
        for _ in 0..5 {
            let health = &device.host.health;
            health.report_error(&StreamError::BufferUnderrun);
        }
        device.keep_open();
        assert_eq!(device.host.buffers, [512, 1024]);
    }
}
