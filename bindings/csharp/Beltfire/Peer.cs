using System;
using System.Text;
using static Beltfire.Native;

namespace Beltfire
{
    /// <summary>
    /// One peer of an overlay. In each frame, call Run and then Poll until it gives false. The other calls only queue.
    /// A call that fails throws a BeltfireException; one that may fail in ordinary play begins with Try.
    /// </summary>
    public sealed class Peer : IDisposable
    {
        // A payload lasts only until the next poll or the close, so those wait until it is copied.
        private readonly object turn = new object();
        private ulong handle;

        /// <summary>Takes settings such as "net=flock scale=500 bootstrap=192.0.2.1:7000". Joining blocks for up to 5 s.</summary>
        public Peer(string settings)
        {
            if (beltfire_abi_version() < AbiVersion) throw new NotSupportedException("beltfire_net_c is older than this binding");
            Check(beltfire_start(Text(settings), out handle));
        }

        public Key Key
        {
            get
            {
                Key key;
                Check(beltfire_key(handle, out key));
                return key;
            }
        }

        /// <summary>The address of its socket.</summary>
        public string Address
        {
            get
            {
                byte[] text = new byte[64];
                return Encoding.UTF8.GetString(text, 0, Check(beltfire_address(handle, text, Size(text))));
            }
        }

        public Status Status => (Status)Check(beltfire_status(handle));

        public static ulong ChannelNamed(string name)
        {
            ulong channel;
            Check(beltfire_channel_named(Text(name), out channel));
            return channel;
        }

        /// <summary>Hands over its objects and says goodbye.</summary>
        public void Dispose()
        {
            lock (turn)
            {
                if (handle != 0) beltfire_close(handle);
                handle = 0;
            }
        }

        /// <summary>Sends what is queued, and runs the network for that long. An engine keeps its own pace, and passes 0.</summary>
        public void Run(uint milliseconds = 0) => Check(beltfire_run(handle, milliseconds));

        public bool Poll(out PeerEvent happened)
        {
            lock (turn) return Take(out happened);
        }

        private bool Take(out PeerEvent happened)
        {
            RawEvent raw;
            happened = default(PeerEvent);
            if (Check(beltfire_poll(handle, out raw)) == 0) return false;
            happened = new PeerEvent
            {
                Kind = raw.Kind, Status = raw.Status, Id = raw.Id, Version = raw.Version, Peer = raw.Peer,
                Presence = (raw.Flags & RawEvent.HasPresence) != 0 ? raw.Presence : (Presence?)null,
                IsHint = (raw.Flags & RawEvent.IsHint) != 0,
                Payload = (raw.Flags & RawEvent.HasPayload) != 0 ? Copy(raw.Payload, (int)raw.Length) : null,
            };
            return true;
        }

        public void CountBytes(out ulong sent, out ulong received) => Check(beltfire_bytes(handle, out sent, out received));

        public void Place(Presence presence) => Check(beltfire_place(handle, ref presence));

        public void Withdraw(ulong presence) => Check(beltfire_withdraw(handle, presence));

        public Neighbour[] Neighbours(ulong presence)
        {
            Neighbour[] all = new Neighbour[Check(beltfire_neighbours(handle, presence, null, UIntPtr.Zero))];
            Array.Resize(ref all, Math.Min(all.Length, Check(beltfire_neighbours(handle, presence, all, Size(all)))));
            return all;
        }

        /// <summary>Multicasts a presence's state, which the next replaces. Call it at the game's send rate.</summary>
        public void Update(ulong presence, byte[] state) => Check(beltfire_update(handle, presence, state, Size(state)));

        public void Multicast(ulong presence, int delivery, byte[] payload) =>
            Check(beltfire_multicast(handle, presence, delivery, payload, Size(payload)));

        /// <summary>False if there is no way to that peer.</summary>
        public bool TrySend(Key to, int delivery, byte[] payload) =>
            Unless(Error.NoRoute, beltfire_send(handle, ref to, delivery, payload, Size(payload)));

        public void Subscribe(ulong channel) => Check(beltfire_subscribe(handle, channel));

        public void Unsubscribe(ulong channel) => Check(beltfire_unsubscribe(handle, channel));

        public void Publish(ulong channel, byte[] payload) => Check(beltfire_publish(handle, channel, payload, Size(payload)));

        public void Watch(ulong id) => Check(beltfire_watch(handle, id));

        public void Unwatch(ulong id) => Check(beltfire_unwatch(handle, id));

        public void Retrieve(ulong id) => Check(beltfire_retrieve(handle, id));

        /// <summary>False while the object has no coordinator that this peer knows of.</summary>
        public bool TryGetCoordinator(ulong id, out Key key) => Unless(Error.NoRoute, beltfire_coordinator(handle, id, out key));

        /// <summary>False while the object has no coordinator that this peer knows of.</summary>
        public bool TryRequest(ulong id, byte[] payload) => Unless(Error.NoRoute, beltfire_request(handle, id, payload, Size(payload)));

        /// <summary>False if this peer does not coordinate the object.</summary>
        public bool TryWrite(ulong id, byte[] state) => Unless(Error.NotCoordinator, beltfire_write(handle, id, state, Size(state)));

        /// <summary>Signs and stores this peer's record. The greatest version wins.</summary>
        public void Deposit(ulong version, byte[] state) => Check(beltfire_deposit(handle, version, state, Size(state)));

        public void Fetch(Key owner) => Check(beltfire_fetch(handle, ref owner));

        private static bool Unless(Error expected, int result) => result != (int)expected && Check(result) == 0;
    }
}
