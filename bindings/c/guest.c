/* A guest in C. It walks about, greets its team and signs a guest book, and is done once it has heard all of that from
 * the others.
 *
 *   guest GUESTS SETTINGS    as in: guest 2 "net=flock scale=1000 bootstrap=127.0.0.1:7000" */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beltfire.h"

#define NAME "C"
enum { BODY = 0, BOOK = 1, MAX_GUESTS = 16 };
/* In frames of 50 ms: how long it waits for the others, and how long it stays for them once it is done. */
enum { PATIENCE = 1200, LINGER = 40 };

typedef struct {
    BeltfireKey key;
    int64_t first_x;
    int is_seen, has_moved, has_greeted;
} Guest;

static Guest others[MAX_GUESTS];
static int known, moved, greeted;
static char book[1024];

static int32_t check(int32_t result) {
    if (result < 0) {
        fprintf(stderr, "error %d: %s\n", (int)result, beltfire_last_error());
        exit(1);
    }
    return result;
}

/* NULL if there is no room for another. */
static Guest *guest_with(const BeltfireKey *key) {
    for (int index = 0; index < known; index++) {
        if (memcmp(&others[index].key, key, sizeof *key) == 0) return &others[index];
    }
    if (known == MAX_GUESTS) return NULL;
    others[known].key = *key;
    return &others[known++];
}

static void hear(const BeltfireEvent *event) {
    Guest *guest = guest_with(&event->peer);
    const int64_t *at = event->presence.position;
    const int length = (int)event->length;
    if (!guest) return;
    if (event->kind == BELTFIRE_EVENT_PUBLISHED) {
        if (!guest->has_greeted) printf("team: %.*s\n", length, (const char *)event->payload);
        greeted += !guest->has_greeted;
        guest->has_greeted = 1;
    } else if (!guest->is_seen) {
        guest->is_seen = 1;
        guest->first_x = at[0];
    } else if (!guest->has_moved && guest->first_x != at[0]) {
        printf("%.*s moves to %ld %ld %ld\n", length, (const char *)event->payload, (long)at[0], (long)at[1], (long)at[2]);
        guest->has_moved = 1;
        moved++;
    }
}

/* The overlay makes one peer the book's coordinator, and another when that one goes. Only that one gets requests. */
static void sign(BeltfirePeer peer, const BeltfireEvent *request) {
    char line[64];
    const size_t length = strlen(book);
    snprintf(line, sizeof line, "[%.*s]", request->length < 60 ? (int)request->length : 60, (const char *)request->payload);
    if (strstr(book, line) || length + strlen(line) >= sizeof book) return;
    strcat(book, line);
    if (beltfire_write(peer, BOOK, book, strlen(book)) < 0) book[length] = '\0';
}

static int signatures(void) {
    int count = 0;
    for (const char *letter = book; *letter; letter++) count += *letter == '[';
    return count;
}

int main(int argc, char **argv) {
    BeltfirePeer peer;
    BeltfireKey me;
    BeltfireEvent event;
    uint64_t team;
    char address[64];
    int lingered = 0;
    if (argc != 3) {
        fprintf(stderr, "usage: guest GUESTS SETTINGS\n");
        return 2;
    }
    const int guests = atoi(argv[1]);
    check(beltfire_start(argv[2], &peer));
    check(beltfire_key(peer, &me));
    check(beltfire_address(peer, address, sizeof address));
    printf("listening on %s\n", address);
    fflush(stdout);
    check(beltfire_channel_named("team", &team));
    check(beltfire_subscribe(peer, team));
    check(beltfire_watch(peer, BOOK));

    for (int frame = 0; frame < PATIENCE && lingered < LINGER; frame++) {
        while (check(beltfire_poll(peer, &event))) {
            switch (event.kind) {
            case BELTFIRE_EVENT_MULTICAST:
            case BELTFIRE_EVENT_PUBLISHED:
                if (memcmp(&event.peer, &me, sizeof me) != 0) hear(&event);
                break;
            case BELTFIRE_EVENT_CHANGED:
            case BELTFIRE_EVENT_COORDINATING:
                if (event.flags & BELTFIRE_HAS_PAYLOAD) {
                    snprintf(book, sizeof book, "%.*s", (int)event.length, (const char *)event.payload);
                }
                break;
            case BELTFIRE_EVENT_REQUEST:
                sign(peer, &event);
                break;
            }
        }
        const BeltfirePresence body = {.id = BODY, .position = {frame % 200, 0, -200}, .range = 1000};
        check(beltfire_place(peer, &body));
        check(beltfire_update(peer, BODY, NAME, strlen(NAME)));
        if (frame % 10 == 0 && check(beltfire_status(peer)) == BELTFIRE_STATUS_JOINED) {
            check(beltfire_publish(peer, team, "hello from " NAME, strlen("hello from " NAME)));
            /* This fails until the book has a coordinator, and is then tried again. */
            if (!strstr(book, "[" NAME "]")) beltfire_request(peer, BOOK, NAME, strlen(NAME));
        }
        lingered += moved + 1 >= guests && greeted + 1 >= guests && signatures() >= guests;
        check(beltfire_run(peer, 50));
    }
    printf("book: %s\n", book);
    check(beltfire_close(peer));
    return lingered < LINGER;
}
