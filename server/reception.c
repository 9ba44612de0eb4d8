#include "server/reception.h"

#include <string.h>

#include "server/audience.h"
#include "server/bulletin.h"

enum { MESSAGE_BURST = 100, MESSAGES_PER_S = 30, CHAT_BURST = 8, CHAT_INTERVAL_S = 1 };

/* Spectators come and go by the hundred, so only the host is told of them. */
static void announce(Server *server, const Member *member, NoticeKind kind, const char *how) {
    json_t *event = json_pack("{ssss}", "event", kind == NOTICE_JOINED ? "joined" : "left", "name",
                              member->name);
    if (kind == NOTICE_JOINED)
        json_object_set_new(event, "role", json_string(member->spectator ? "spectator" : "driver"));
    report_event(&server->report, event, "%s %s%s", member->name, how,
                 member->spectator ? " (spectator)" : "");
    if (member->spectator)
        return;
    server->bulletin.stale = true;
    if (!allowance_spend(&server->announcements, 2 * LIMIT_CARS, CHAT_INTERVAL_S, server->now_s))
        return;
    bulletin_say(server, "", "%s %s", member->name, how);
    if (server->meeting.heat)
        heat_notice(server->meeting.heat, kind, member->name, "");
}

void reception_remove(Server *server, Member *member, Reason reason) {
    static const char *const ways[REASON_COUNT] = {[REASON_LOST] = "lost the connection",
                                                   [REASON_BANNED] = "was banned",
                                                   [REASON_KICKED] = "was kicked",
                                                   [REASON_MISBEHAVED] = "was dropped"};
    if (member->remote) {
        remote_dismiss(member->remote, reason);
        if (reason != REASON_CLOSED)
            announce(server, member, NOTICE_LEFT, ways[reason] ? ways[reason] : "left");
    }
    if (member->car >= 0)
        server->meeting.heat->presence[member->car] = PRESENCE_RETIRED;
    server->bulletin.stale |= !member->spectator;
    members_remove(&server->members, member);
}

static void handle_disconnection(Server *server, Member *member, uint32_t word) {
    if (word == REASON_LEAVING || member->car < 0) {
        reception_remove(server, member, word == REASON_LEAVING ? REASON_LEAVING : REASON_LOST);
        return;
    }
    announce(server, member, NOTICE_LEFT, "lost the connection; the car waits");
    member->remote = NULL;
    member->heard_s = server->now_s;
}

static void take_choice(Server *server, Member *member, const Choice *choice) {
    if (member->spectator)
        return;
    if (choice->car[0])
        memcpy(member->choice.car, choice->car, sizeof choice->car);
    if (choice->colour != NO_COLOUR)
        member->choice.colour = choice->colour;
    member->choice.ready = choice->ready;
    server->bulletin.stale = true;
}

static Member *find_returning(const Server *server, const Hello *hello) {
    Member *member = members_find_token(&server->members, hello->token);
    for (int i = 0; !member && i < server->members.all.count; i++)
        if (server->members.all.items[i]->unclaimed)
            member = server->members.all.items[i];
    return member && member->spectator == hello->spectator ? member : NULL;
}

static bool has_room(const Server *server, bool spectator) {
    const ServerOptions *options = server->options;
    if (spectator)
        return server->members.spectators < options->host.max_spectators;
    return server->members.drivers <
           mini(options->host.max_players, LIMIT_CARS - options->race.bots);
}

static Member *add_member(Server *server, const Hello *hello) {
    const Heat *heat = server->meeting.heat;
    char name[NAME_BYTES];
    const char *wanted = hello->spectator && !hello->name[0] ? "Spectator" : hello->name;
    members_unique_name(&server->members, heat ? &heat->setup : NULL, wanted, name);
    Member *member = members_add(&server->members, name, hello->spectator);
    member->choice.colour = NO_COLOUR;
    if (!member->spectator) {
        member->choice.colour = grid_free_colour(&server->members);
        server->changed_s = server->now_s;
    }
    take_choice(server, member, &hello->choice);
    return member;
}

static void welcome(Server *server, Member *member, Remote *remote, const Hello *hello) {
    if (member->remote)
        remote_dismiss(member->remote, REASON_REPLACED);
    member->remote = remote;
    member->host = remote_address(remote).host;
    member->unclaimed = false;
    member->always_ready = hello->always_ready;
    remote_admit(remote, member);
    Welcome message = {.server_id = server->id};
    memcpy(message.name, member->name, sizeof message.name);
    memcpy(message.token, member->token, sizeof message.token);
    remote_send(remote, MESSAGE_WELCOME, &message);
    audience_seat(server, member);
}

static void handle_hello(Server *server, Remote *remote, const Hello *hello) {
    Member *member = find_returning(server, hello);
    bool returning = member && !member->unclaimed;
    Reason refusal = hello->spectator ? REASON_NO_SEATS : REASON_FULL;
    if (!door_admits(&server->door, remote_address(remote).host,
                     &server->challenges[remote_slot(remote)], hello, returning, server->now_s,
                     &refusal) ||
        (!member && !has_room(server, hello->spectator))) {
        remote_dismiss(remote, refusal);
        return;
    }
    member = member ? member : add_member(server, hello);
    welcome(server, member, remote, hello);
    announce(server, member, NOTICE_JOINED, returning ? "is back" : "joined");
    const char *car = hello->choice.car;
    if (!member->spectator && car[0] && venue_find_car(&server->meeting.venue, car) < 0) {
        ChatLine line = {0};
        snprintf(line.text, sizeof line.text,
                 "This server has no car \"%s\", so you get its \"%s\"", car,
                 server->meeting.venue.cars[0]->name);
        remote_send(remote, MESSAGE_CHAT, &line);
    }
}

static void handle_message(Server *server, Member *member, const Message *message) {
    switch (message->type) {
    case MESSAGE_CHOICE:
        take_choice(server, member, &message->choice);
        break;
    case MESSAGE_SAY:
        if (allowance_spend(&member->chat, CHAT_BURST, CHAT_INTERVAL_S, server->now_s) &&
            (!member->spectator || allowance_spend(&server->gallery_chat, CHAT_BURST,
                                                   CHAT_INTERVAL_S / 4.0, server->now_s)))
            bulletin_say(server, member->name, "%s", message->chat.text);
        break;
    case MESSAGE_LOADED:
        member->loaded |= message->receipt.serial == server->meeting.serial;
        audience_send_snapshot(server, member); /* of the grid, for its recording */
        break;
    case MESSAGE_RECEIPT:
        audience_take_receipt(server, member, &message->receipt);
        break;
    default:
        reception_remove(server, member, REASON_MISBEHAVED);
    }
}

static void read_message(Server *server, Remote *remote, Bytes bytes) {
    Member *member = remote_owner(remote);
    Message message;
    Error ignored;
    bool sound = message_read(bytes, FROM_CLIENT, &message, &ignored);
    if (!member && sound && message.type == MESSAGE_HELLO)
        handle_hello(server, remote, &message.hello);
    else if (!member)
        remote_dismiss(remote, REASON_MISBEHAVED);
    else if (sound &&
             allowance_spend(&member->messages, MESSAGE_BURST, 1.0 / MESSAGES_PER_S, server->now_s))
        handle_message(server, member, &message);
    else
        reception_remove(server, member, REASON_MISBEHAVED);
}

static void greet(Server *server, Remote *remote, uint32_t version) {
    if (server->closing) {
        remote_dismiss(remote, REASON_CLOSED);
    } else if (version != WIRE_VERSION) {
        remote_dismiss(remote, REASON_VERSION | WIRE_VERSION << 8);
    } else {
        Challenge *challenge = &server->challenges[remote_slot(remote)];
        *challenge = door_challenge(&server->door);
        remote_send(remote, MESSAGE_CHALLENGE, challenge);
    }
}

void reception_handle(const NetEvent *event, void *context) {
    Server *server = context;
    Member *member = remote_owner(event->remote);
    switch (event->kind) {
    case NET_CONNECTED:
        greet(server, event->remote, event->word);
        break;
    case NET_MESSAGE:
        read_message(server, event->remote, event->bytes);
        break;
    case NET_DATAGRAM:
        if (member && member->attached &&
            feed_receive(server->meeting.heat->feed, member->car, event->bytes))
            member->heard_s = server->now_s;
        break;
    case NET_DISCONNECTED:
        if (member)
            handle_disconnection(server, member, event->word);
        break;
    }
}
