// A guest in C#. It walks about, greets its team and signs a guest book, and is done once it has heard all of that from
// the others. In an engine, Frame is what Unity's Update or Godot's _Process calls, with peer.Run() for peer.Run(50).
//
//   Guest.exe GUESTS SETTINGS    as in: mono Guest.exe 2 "net=flock scale=1000 bootstrap=127.0.0.1:7000"

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Beltfire;

internal sealed class Guest
{
    private const string Name = "C#";
    private const ulong Body = 0, Book = 1;
    // In frames of 50 ms: how long it waits for the others, and how long it stays for them once it is done.
    private const int Patience = 1200, Linger = 40;

    private readonly Peer peer;
    private readonly ulong team = Peer.ChannelNamed("team");
    private readonly Dictionary<Key, long> firstX = new Dictionary<Key, long>();
    private readonly HashSet<Key> moved = new HashSet<Key>(), greeted = new HashSet<Key>();
    private string book = "";

    private Guest(Peer peer)
    {
        this.peer = peer;
        peer.Subscribe(team);
        peer.Watch(Book);
    }

    private static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

    private static int Main(string[] arguments)
    {
        int guests, lingered = 0;
        if (arguments.Length != 2 || !int.TryParse(arguments[0], out guests))
        {
            Console.Error.WriteLine("usage: Guest.exe GUESTS SETTINGS");
            return 2;
        }
        try
        {
            using (Peer peer = new Peer(arguments[1]))
            {
                Console.WriteLine($"listening on {peer.Address}");
                Guest guest = new Guest(peer);
                for (int frame = 0; frame < Patience && lingered < Linger; frame++)
                {
                    guest.Frame(frame);
                    if (guest.HasMet(guests)) lingered++;
                }
                Console.WriteLine($"book: {guest.book}");
            }
        }
        catch (BeltfireException error)
        {
            Console.Error.WriteLine($"error {error.Code}: {error.Message}");
        }
        return lingered < Linger ? 1 : 0;
    }

    private bool HasMet(int guests) => Math.Min(moved.Count, greeted.Count) + 1 >= guests && book.Count(letter => letter == '[') >= guests;

    private void Frame(int frame)
    {
        PeerEvent happened;
        while (peer.Poll(out happened)) Hear(happened);
        peer.Place(new Presence { Id = Body, X = frame % 200, Z = 300, Range = 1000 });
        peer.Update(Body, Bytes(Name));
        if (frame % 10 == 0 && peer.Status == Status.Joined)
        {
            peer.Publish(team, Bytes($"hello from {Name}"));
            if (!book.Contains($"[{Name}]")) peer.TryRequest(Book, Bytes(Name));
        }
        peer.Run(50);
    }

    private void Hear(PeerEvent happened)
    {
        if (happened.Payload == null) return;
        string text = Encoding.UTF8.GetString(happened.Payload);
        switch (happened.Kind)
        {
            case EventKind.Multicast:
                Presence at = happened.Presence.Value;
                if (!firstX.ContainsKey(happened.Peer)) firstX[happened.Peer] = at.X;
                bool isNear = peer.Neighbours(Body).Any(near => near.Peer.Equals(happened.Peer));
                if (isNear && firstX[happened.Peer] != at.X && moved.Add(happened.Peer)) Console.WriteLine($"{text} moves to {at.X} {at.Y} {at.Z}");
                break;
            case EventKind.Published:
                if (!happened.Peer.Equals(peer.Key) && greeted.Add(happened.Peer)) Console.WriteLine($"team: {text}");
                break;
            case EventKind.Changed:
            case EventKind.Coordinating:
                book = text;
                break;
            // The overlay makes one peer the book's coordinator, and another when that one goes. Only that one gets requests.
            case EventKind.Request:
                if (!book.Contains($"[{text}]") && peer.TryWrite(Book, Bytes($"{book}[{text}]"))) book += $"[{text}]";
                break;
        }
    }
}
