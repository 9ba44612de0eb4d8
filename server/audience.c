#include "server/audience.h"

#include <fcntl.h>
#include <unistd.h>

#include "server/reception.h"

enum {
    WINDOW_BYTES = 48 << 10, /* unacknowledged, for each client */
    /* For all who watch, in one round: a few milliseconds of sending. */
    ROUND_BYTES = 640 << 10,
    /* The recording grows every six ticks, so a crowd is served a sixth at a time. */
    CROWD = 24,
    CROWD_ROUNDS = 6,
    STILL_ROUNDS = 6,
};

void audience_seat(Server *server, Member *member) {
    member->watching = member->spectator || (server->meeting.heat && member->car < 0);
    double delay_s = member->watching ? server->options->host.delay_s : 0;
    member->cursor = tape_join(&server->tape, server->now_s - delay_s, member->watching);
    member->attached = member->owes_receipt = false;
    member_stop_copy(member);
}

static int64_t present_round(const Server *server) {
    return (int64_t)(server->now_s * TICK_HZ);
}

void audience_send_snapshot(Server *server, const Member *member) {
    if (member->attached && member->remote)
        remote_send_datagram(member->remote,
                             feed_snapshot(server->meeting.heat->feed, member->car));
}

void audience_send_snapshots(Server *server, bool ticked) {
    const Meeting *meeting = &server->meeting;
    bool still = meeting->phase == PHASE_LOADING || meeting->paused;
    if (!ticked && !(still && present_round(server) / STILL_ROUNDS != server->round / STILL_ROUNDS))
        return;
    for (int i = 0; i < server->members.all.count; i++)
        audience_send_snapshot(server, server->members.all.items[i]);
}

static void send_start(Server *server, Member *member, int serial) {
    RaceStart start = {serial, serial == server->meeting.serial ? member->car : -1};
    remote_send(member->remote, MESSAGE_RACE_START, &start);
    if (start.car < 0)
        return;
    member->driven_serial = serial;
    member->attached = true;
    feed_attach(server->meeting.heat->feed, member->car);
}

void audience_take_receipt(Server *server, Member *member, const RaceReceipt *receipt) {
    if (!member->owes_receipt)
        return;
    member->owes_receipt = false;
    if (!receipt->wants_copy)
        return;
    if (receipt->serial == server->meeting.copy_serial)
        member->copy_file = open(server->meeting.copy.text, O_RDONLY | O_CLOEXEC);
    if (member->copy_file < 0)
        remote_send(member->remote, MESSAGE_COPY, &(Copy){.failed = true});
}

static void send_copy(Member *member) {
    uint8_t block[PORTION_BYTES];
    ssize_t size = read(member->copy_file, block, sizeof block);
    remote_send(member->remote, MESSAGE_COPY, &(Copy){{block, size > 0 ? size : 0}, size < 0});
    if (size <= 0)
        member_stop_copy(member);
}

/* False if there is nothing to send. */
static bool send_next(Server *server, Member *member) {
    if (member->copy_file >= 0) {
        send_copy(member);
        return true;
    }
    double delay_s = member->watching ? server->options->host.delay_s : 0;
    const TapeEntry *entry =
        member->owes_receipt ? NULL
                             : tape_read(&server->tape, &member->cursor, server->now_s - delay_s);
    if (!entry)
        return false;
    if (entry->kind == TAPE_START)
        send_start(server, member, entry->serial);
    else
        remote_send_parcel(member->remote, entry->parcel);
    member->owes_receipt = entry->kind == TAPE_END && entry->serial == member->driven_serial;
    return true;
}

/* Returns how many bytes it sent. */
static int serve(Server *server, Member *member) {
    size_t before = remote_backlog(member->remote);
    while (remote_backlog(member->remote) < WINDOW_BYTES && send_next(server, member))
        continue;
    return (int)(remote_backlog(member->remote) - before);
}

/* Starts where the last round's allowance ran out, so that everyone gets a turn. */
static void serve_watchers(Server *server) {
    int count = server->members.all.count, budget = ROUND_BYTES;
    int turns = count;
    if (server->members.spectators > CROWD) {
        turns = (count + CROWD_ROUNDS - 1) / CROWD_ROUNDS;
        endpoint_flush(server->endpoint); /* snapshots do not queue behind a crowd */
    }
    for (; turns > 0 && budget > 0; turns--) {
        server->last_served = (server->last_served + 1) % count;
        Member *member = server->members.all.items[server->last_served];
        if (member->remote && member->watching)
            budget -= serve(server, member);
    }
}

static void dismiss_the_served(Server *server) {
    for (int i = server->members.all.count - 1; i >= 0; i--) {
        Member *member = server->members.all.items[i];
        if (tape_is_read(&server->tape, &member->cursor) && !member->owes_receipt &&
            member->copy_file < 0)
            reception_remove(server, member, REASON_CLOSED);
    }
}

void audience_serve(Server *server) {
    for (int i = 0; i < server->members.all.count; i++) {
        Member *member = server->members.all.items[i];
        if (member->remote && !member->watching)
            serve(server, member);
    }
    if (server->round != present_round(server))
        serve_watchers(server);
    if (server->round / TICK_HZ != present_round(server) / TICK_HZ)
        tape_trim(&server->tape, server->now_s - server->options->host.delay_s);
    server->round = present_round(server);
    if (server->closing)
        dismiss_the_served(server);
}
