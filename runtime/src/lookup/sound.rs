//! What an engine asks about sounds.

use tadb_schema::records::{Sound, SoundVariant};

use crate::{Pack, SoundCategory, SoundEvent, Views};

impl<'a> SoundCategory<'a> {
    /// The sounds that an event picks from.
    ///
    /// ```
    /// # use tadb_runtime::SoundEvent;
    /// # let pack = tadb_runtime::Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/current.tadb")).unwrap();
    /// let voice = pack.unit("tank").unwrap().sound_category().unwrap();
    /// let said: Vec<_> = voice.variants(SoundEvent::Ok).map(|v| (v.sound(), v.caption())).collect();
    /// assert_eq!(said, [("roger", "On my way"), ("wilco", "")]);
    /// ```
    pub fn variants(self, event: SoundEvent) -> impl Views<'a, SoundVariant> {
        self.pack().views(self.variants_of(event.key()))
    }

    /// The same for the event with this key, in any case, where they lie in the pack.
    pub fn variants_of(self, event: &str) -> &'a [SoundVariant] {
        let found = self.list(self.events).find(|sounds| self.pack().is(sounds.event, event));
        found.map_or(&[], |sounds| self.pack().list(sounds.variants))
    }
}

impl Pack<'_> {
    /// The sound file for a section of `allsound.tdf`, named in any case.
    pub fn interface_sound(&self, name: &str) -> Option<&str> {
        self.find::<Sound>(name).map(|found| found.text(found.sound))
    }
}
