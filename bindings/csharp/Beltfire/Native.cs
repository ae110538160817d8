// The C library's calls. Only plain values cross, and nothing calls back, as ahead-of-time compilers need.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Beltfire
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawEvent
    {
        internal const uint HasPayload = 1, HasPresence = 2, IsHint = 4;

        public EventKind Kind;
        public Status Status;
        public ulong Id, Version;
        public Key Peer;
        public Presence Presence;
        public uint Flags, Length;
        public IntPtr Payload;
    }

    internal static class Native
    {
        internal const uint AbiVersion = 1;
        private const string Library = "beltfire_net_c";

        internal static int Check(int result)
        {
            if (result >= 0) return result;
            IntPtr text = beltfire_last_error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            throw new BeltfireException((Error)result, Encoding.UTF8.GetString(Copy(text, length)));
        }

        internal static byte[] Copy(IntPtr start, int length)
        {
            byte[] bytes = new byte[length];
            if (length > 0) Marshal.Copy(start, bytes, 0, length);
            return bytes;
        }

        internal static byte[] Text(string text) => Encoding.UTF8.GetBytes(text + "\0");

        internal static UIntPtr Size(Array items) => (UIntPtr)(uint)(items?.Length ?? 0);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern uint beltfire_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr beltfire_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_start(byte[] settings, out ulong peer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_close(ulong peer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_run(ulong peer, uint milliseconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_status(ulong peer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_key(ulong peer, out Key key);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_address(ulong peer, [Out] byte[] address, UIntPtr capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_bytes(ulong peer, out ulong sent, out ulong received);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_poll(ulong peer, out RawEvent happened);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_place(ulong peer, ref Presence presence);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_withdraw(ulong peer, ulong presence);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_neighbours(ulong peer, ulong presence, [Out] Neighbour[] neighbours, UIntPtr capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_update(ulong peer, ulong presence, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_multicast(ulong peer, ulong presence, int delivery, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_send(ulong peer, ref Key to, int delivery, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_channel_named(byte[] name, out ulong channel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_subscribe(ulong peer, ulong channel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_unsubscribe(ulong peer, ulong channel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_publish(ulong peer, ulong channel, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_watch(ulong peer, ulong id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_unwatch(ulong peer, ulong id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_retrieve(ulong peer, ulong id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_coordinator(ulong peer, ulong id, out Key key);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_request(ulong peer, ulong id, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_write(ulong peer, ulong id, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_deposit(ulong peer, ulong version, byte[] payload, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int beltfire_fetch(ulong peer, ref Key owner);
    }
}
