// The values that a peer takes and gives. beltfire.h says what each means.

using System;
using System.Runtime.InteropServices;

namespace Beltfire
{
    public enum Error
    {
        Handle = -1, Argument = -2, Settings = -3, Network = -4, TooLarge = -5,
        Presence = -6, NoRoute = -7, NotCoordinator = -8, Full = -9, Internal = -10,
    }

    public enum Status { Joining = 1, Joined, Unreachable }

    public enum EventKind
    {
        Status = 1, Entered, Left, Multicast, Direct, Published,
        Retrieved, Changed, Coordinating, Released, Request, Fetched,
    }

    /// <summary>A positive number is a delivery too: the message is resent for that many milliseconds.</summary>
    public static class Delivery
    {
        public const int Unreliable = 0, Reliable = -1;
    }

    public sealed class BeltfireException : Exception
    {
        public BeltfireException(Error code, string cause) : base(cause) { Code = code; }

        public Error Code { get; }
    }

    /// <summary>Who a peer is. Its text is what the setting bootstrap_key takes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Key : IEquatable<Key>
    {
        private readonly ulong a, b, c, d;

        public bool Equals(Key other) => a == other.a && b == other.b && c == other.c && d == other.d;

        public override bool Equals(object other) => other is Key && Equals((Key)other);

        public override int GetHashCode() => a.GetHashCode();

        public override string ToString() => (Hex(a) + Hex(b) + Hex(c) + Hex(d)).Replace("-", "").ToLowerInvariant();

        private static string Hex(ulong word) => BitConverter.ToString(BitConverter.GetBytes(word));
    }

    /// <summary>A place from which a peer sees and is seen, in the game's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Presence
    {
        public ulong Id;
        public long X, Y, Z;
        public ulong Range;
        public byte Team;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Neighbour
    {
        public Key Peer;
        public Presence Presence;
    }

    /// <summary>Something that has happened. Its kind says which members count.</summary>
    public struct PeerEvent
    {
        public EventKind Kind;
        public Status Status;
        /// <summary>One of this peer's presences, a channel or an object.</summary>
        public ulong Id;
        public ulong Version;
        public Key Peer;
        public Presence? Presence;
        /// <summary>Whether a multicast was passed on unsigned, so that nothing proves who sent it.</summary>
        public bool IsHint;
        /// <summary>Null if there is none.</summary>
        public byte[] Payload;
    }
}
