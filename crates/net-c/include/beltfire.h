/* The peer-to-peer overlays of Beltfire, for any engine. Link with beltfire_net_c.
 *
 * A call returns 0 or a count, or else a negative BELTFIRE_ERROR_*, of which beltfire_last_error() has the cause.
 * No call keeps a pointer that it is given. Any thread may make one; calls on one peer take turns. */

#ifndef BELTFIRE_H
#define BELTFIRE_H

/* Generated. To renew it: BELTFIRE_WRITE_HEADER=1 cargo test -p beltfire-net-c header */

#include <stddef.h>
#include <stdint.h>

// The version of this header. A library with the same or a greater one has all of it.
#define BELTFIRE_ABI_VERSION 1

// The call was carried out.
#define BELTFIRE_OK 0

// No peer has that handle: it was never started, or has been closed.
#define BELTFIRE_ERROR_HANDLE -1

// A pointer is null, text is not UTF-8, or a number is out of range.
#define BELTFIRE_ERROR_ARGUMENT -2

// A setting is unknown or out of range, or does not suit the overlay that is joined.
#define BELTFIRE_ERROR_SETTINGS -3

// The socket could not be opened, or the peer to join by did not answer.
#define BELTFIRE_ERROR_NETWORK -4

// A payload is over its limit, or text does not fit its buffer.
#define BELTFIRE_ERROR_TOO_LARGE -5

// This peer has not placed that presence.
#define BELTFIRE_ERROR_PRESENCE -6

// There is no way to that peer, or to that object's coordinator. There may be one soon.
#define BELTFIRE_ERROR_NO_ROUTE -7

// Only an object's coordinator may write it.
#define BELTFIRE_ERROR_NOT_COORDINATOR -8

// A bound on presences, subscriptions, objects or queued messages has been reached.
#define BELTFIRE_ERROR_FULL -9

// The library has a bug. All that the peer is good for now is to be closed.
#define BELTFIRE_ERROR_INTERNAL -10

// It is reaching the peer that it joins by.
#define BELTFIRE_STATUS_JOINING 1

// It is a member. A founder is one at once.
#define BELTFIRE_STATUS_JOINED 2

// The peer that it joins by does not answer. It keeps trying.
#define BELTFIRE_STATUS_UNREACHABLE 3

// A delivery: sent once, in no order. A positive one is resent for that many milliseconds. Up to 800 bytes.
#define BELTFIRE_UNRELIABLE 0

// A delivery: sure, and in order. Up to 60,000 bytes.
#define BELTFIRE_RELIABLE -1

// The peer's `status` has changed.
#define BELTFIRE_EVENT_STATUS 1

// `presence` of `peer` has come into the range of this peer's presence `id`.
#define BELTFIRE_EVENT_ENTERED 2

// `presence` of `peer` has gone out of the range of presence `id`.
#define BELTFIRE_EVENT_LEFT 3

// Presence `id` has heard `payload` from `presence` of `peer`.
#define BELTFIRE_EVENT_MULTICAST 4

// `peer` has sent `payload` to this peer alone.
#define BELTFIRE_EVENT_DIRECT 5

// `peer` has published `payload` on channel `id`.
#define BELTFIRE_EVENT_PUBLISHED 6

// The answer to `beltfire_retrieve`: object `id` has the state `payload`, or none.
#define BELTFIRE_EVENT_RETRIEVED 7

// Object `id` has the newer state `payload`, after `version` writes.
#define BELTFIRE_EVENT_CHANGED 8

// This peer now runs object `id`, from the state `payload` or from none.
#define BELTFIRE_EVENT_COORDINATING 9

// This peer no longer runs object `id`.
#define BELTFIRE_EVENT_RELEASED 10

// `peer` asks `payload` of object `id`, which this peer runs.
#define BELTFIRE_EVENT_REQUEST 11

// The answer to `beltfire_fetch`: the record of `peer` has the state `payload` and the number `version`, or there is none.
#define BELTFIRE_EVENT_FETCHED 12

// A flag: the event has a payload, even if that is empty.
#define BELTFIRE_HAS_PAYLOAD 1

// A flag: the event has a presence.
#define BELTFIRE_HAS_PRESENCE 2

// A flag: the multicast was passed on unsigned, so nothing proves that `peer` sent it.
#define BELTFIRE_IS_HINT 4

// Names a peer of this process. It is never 0, and never used twice.
typedef uint64_t BeltfirePeer;

// Who a peer is: its Ed25519 public key.
typedef struct BeltfireKey {
  // Settings take them as 64 hexadecimal digits.
  uint8_t bytes[32];
} BeltfireKey;

// A place from which a peer sees and is seen.
typedef struct BeltfirePresence {
  // The game's name for it, which is unique within its peer.
  uint64_t id;
  // Where it is, in the game's units.
  int64_t position[3];
  // How far it sees.
  uint64_t range;
  // Its side, which the overlay only passes on.
  uint8_t team;
} BeltfirePresence;

// Something that has happened. Its kind says which fields count, and the rest are zero. Skip a kind that you do not know.
typedef struct BeltfireEvent {
  // A `BELTFIRE_EVENT_*`.
  int32_t kind;
  // A `BELTFIRE_STATUS_*`.
  int32_t status;
  // One of this peer's presences, a channel or an object.
  uint64_t id;
  // How many writes led to a state, or a record's number.
  uint64_t version;
  // The other peer.
  struct BeltfireKey peer;
  // The other peer's presence.
  struct BeltfirePresence presence;
  // Any of `BELTFIRE_HAS_PAYLOAD`, `BELTFIRE_HAS_PRESENCE` and `BELTFIRE_IS_HINT`.
  uint32_t flags;
  // The payload's length.
  uint32_t length;
  // It lasts until this peer is next polled, or closed.
  const uint8_t *payload;
} BeltfireEvent;

// A presence and the peer that holds it.
typedef struct BeltfireNeighbour {
  // The peer.
  struct BeltfireKey peer;
  // What that peer last said of it.
  struct BeltfirePresence presence;
} BeltfireNeighbour;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Writes the number of the channel with that name. A game may also number its channels itself.
//
// # Safety
// `name` ends in a zero, and `channel` can be written.
int32_t beltfire_channel_named(const char *name, uint64_t *channel);

// Starts receiving a channel, once the news has reached its publishers.
int32_t beltfire_subscribe(BeltfirePeer peer, uint64_t channel);

// Stops receiving a channel.
int32_t beltfire_unsubscribe(BeltfirePeer peer, uint64_t channel);

// Sends up to 60,000 bytes to every subscriber, reliably and in this peer's order.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_publish(BeltfirePeer peer, uint64_t channel, const void *payload, size_t length);

// Takes the oldest event, and returns 1; or 0 if there is none. Call it until then, after each `beltfire_run`.
//
// # Safety
// `event` can be written.
int32_t beltfire_poll(BeltfirePeer peer, struct BeltfireEvent *event);

// Why this thread's latest failed call failed, in UTF-8. It is never null, and lasts until the thread's next failure.
const char *beltfire_last_error(void);

// Follows an object's state, and keeps it active. The overlay then makes some peer its coordinator.
int32_t beltfire_watch(BeltfirePeer peer, uint64_t object);

// Undoes `beltfire_watch`.
int32_t beltfire_unwatch(BeltfirePeer peer, uint64_t object);

// Asks for an object's state once.
int32_t beltfire_retrieve(BeltfirePeer peer, uint64_t object);

// Writes who coordinates a watched object. While that is not known, it gives `BELTFIRE_ERROR_NO_ROUTE`.
//
// # Safety
// `key` can be written.
int32_t beltfire_coordinator(BeltfirePeer peer, uint64_t object, struct BeltfireKey *key);

// Sends to a watched object's coordinator. It is reliable, but is lost if the role changes hands on the way.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_request(BeltfirePeer peer, uint64_t object, const void *payload, size_t length);

// Replaces the state of an object that this peer coordinates, with up to 4,096 bytes.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_write(BeltfirePeer peer, uint64_t object, const void *payload, size_t length);

// Signs up to 4,096 bytes as this peer's record, and stores it with others. The greatest `version` wins.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_deposit(BeltfirePeer peer, uint64_t version, const void *payload, size_t length);

// Asks for a key's record.
//
// # Safety
// `owner` can be read.
int32_t beltfire_fetch(BeltfirePeer peer, const struct BeltfireKey *owner);

// The library's `BELTFIRE_ABI_VERSION`.
uint32_t beltfire_abi_version(void);

// Starts a peer, which founds an overlay or joins one. Joining blocks for up to 5 s.
//
// `settings` is `KEY=VALUE` pairs with spaces between them, as in `net=flock scale=500 bootstrap=192.0.2.1:7000`. The keys
// are `net`, `scale`, `vertical`, `listen`, `bootstrap`, `bootstrap_key`, `relay`, `secret`, `uplink` and the overlay's
// parameters. With no `listen`, a founder is on the loopback.
//
// # Safety
// `settings` ends in a zero, and `peer` can be written.
int32_t beltfire_start(const char *settings,
                       BeltfirePeer *peer);

// Hands over the peer's objects, says goodbye and frees it, within about 2 s.
int32_t beltfire_close(BeltfirePeer peer);

// Sends what the other calls have queued, and runs the network for that long: up to a minute. A loop that keeps its own pace
// passes 0. Nothing happens between these calls, and a peer that makes none for 3 s is taken for crashed until it does.
int32_t beltfire_run(BeltfirePeer peer,
                     uint32_t milliseconds);

// Returns its `BELTFIRE_STATUS_*`.
int32_t beltfire_status(BeltfirePeer peer);

// Writes who it is.
//
// # Safety
// `key` can be written.
int32_t beltfire_key(BeltfirePeer peer, struct BeltfireKey *key);

// Writes the address of its socket, with a zero after it, and returns its length. 64 bytes are always enough.
//
// # Safety
// `capacity` bytes at `address` can be written.
int32_t beltfire_address(BeltfirePeer peer, char *address, size_t capacity);

// Writes how many bytes it has sent and received in all, headers included.
//
// # Safety
// `sent` and `received` can be written.
int32_t beltfire_bytes(BeltfirePeer peer, uint64_t *sent, uint64_t *received);

// Adds a presence, or moves the one with that id. It is cheap enough for every frame.
//
// # Safety
// `presence` can be read.
int32_t beltfire_place(BeltfirePeer peer, const struct BeltfirePresence *presence);

// Removes a presence, if it exists.
int32_t beltfire_withdraw(BeltfirePeer peer, uint64_t presence);

// Returns how many others a presence has in range, and writes the first `capacity` of them.
//
// # Safety
// `capacity` items at `neighbours` can be written. With 0, it may be null.
int32_t beltfire_neighbours(BeltfirePeer peer,
                            uint64_t presence,
                            struct BeltfireNeighbour *neighbours,
                            size_t capacity);

// Multicasts a presence's state, which the next replaces, with its position. Call it at the game's send rate.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_update(BeltfirePeer peer, uint64_t presence, const void *payload, size_t length);

// Sends to every presence that has this one in range.
//
// # Safety
// `length` bytes at `payload` can be read.
int32_t beltfire_multicast(BeltfirePeer peer, uint64_t presence, int32_t delivery, const void *payload, size_t length);

// Sends to one peer: a neighbour, or one that has published or made a request.
//
// # Safety
// `length` bytes at `payload` can be read, and so can `to`.
int32_t beltfire_send(BeltfirePeer peer,
                      const struct BeltfireKey *to,
                      int32_t delivery,
                      const void *payload,
                      size_t length);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BELTFIRE_H */
