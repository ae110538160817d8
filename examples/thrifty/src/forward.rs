//! Links, channels and objects are the mesh's own.

use beltfire_net::overlay::{ChannelId, Channels, ObjectId, Objects, OverlayError, Record, Version};
use beltfire_net::{Event, Key, Node, Outbox, Time};

use crate::thrifty::Thrifty;

impl Node for Thrifty {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.mesh.handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.mesh.wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.mesh.next_wake()
    }
}

impl Channels for Thrifty {
    fn subscribe(&mut self, channel: ChannelId) -> Result<(), OverlayError> {
        self.mesh.subscribe(channel)
    }

    fn unsubscribe(&mut self, channel: ChannelId) {
        self.mesh.unsubscribe(channel);
    }

    fn publish(&mut self, channel: ChannelId, payload: &[u8]) -> Result<(), OverlayError> {
        self.mesh.publish(channel, payload)
    }
}

impl Objects for Thrifty {
    fn retrieve(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        self.mesh.retrieve(object)
    }

    fn watch(&mut self, object: ObjectId) -> Result<(), OverlayError> {
        self.mesh.watch(object)
    }

    fn unwatch(&mut self, object: ObjectId) {
        self.mesh.unwatch(object);
    }

    fn coordinator(&self, object: ObjectId) -> Option<Key> {
        self.mesh.coordinator(object)
    }

    fn request(&mut self, object: ObjectId, payload: &[u8]) -> Result<(), OverlayError> {
        self.mesh.request(object, payload)
    }

    fn write_ranked(&mut self, object: ObjectId, rank: u64, state: &[u8]) -> Result<Version, OverlayError> {
        self.mesh.write_ranked(object, rank, state)
    }

    fn deposit(&mut self, record: &Record) -> Result<(), OverlayError> {
        self.mesh.deposit(record)
    }

    fn fetch(&mut self, owner: Key) -> Result<(), OverlayError> {
        self.mesh.fetch(owner)
    }
}
