#include "client/link/link.h"

#include <string.h>

#include "client/link/stint.h"
#include "client/link/ticket.h"
#include "common/base/text.h"
#include "common/net/endpoint.h"

/* Times without a word from the server, after which the link gives up. */
static const double first_contact_s = 4, handshake_s = 10, rejoin_watching_s = 10;
static const double rejoin_driving_s = 120;
/* ENet waits longer after each attempt, so one that has gone unanswered is started afresh. */
static const double redial_s = 1.2;
static const double loss_window_s = 2;
/* A colour being dragged must not look like a flood. */
static const double choice_interval_s = 0.1;

struct Link {
    LinkOptions options;
    Arena texts;
    Address address;
    Ticket ticket;

    Endpoint *endpoint;
    Remote *remote; /* NULL until connected */
    LinkState state;
    Error reason, warning, taken_warning;
    bool challenged, wants_password;
    double now_s, dialled_s, heard_s, give_up_s;
    LinkQuality earlier; /* the traffic of earlier endpoints */

    char name[NAME_BYTES];
    uint64_t server_id, race_server_id;
    Choice choice;
    bool choice_changed;
    double chosen_s; /* when it was last sent */
    bool has_lobby;
    Lobby lobby;
    ChatLine chat[LINK_CHAT_LINES];
    int chat_count;

    Stint *stint; /* the latest race, perhaps still waiting for its header */
    Stint *shown; /* the latest that has one */
    bool told_loaded;
    int race_count;
    PredictionStats counted; /* when the loss was last worked out */
    double counted_s;
    float loss;
};

static bool is_over(const Link *link) {
    return link->state == LINK_ENDED || link->state == LINK_FAILED;
}

static bool is_driving(const Link *link) {
    return link->stint && link->stint->start.car >= 0 && link->stint->writer;
}

static void hang_up(Link *link, Reason reason) {
    if (link->endpoint) {
        link->earlier.received_bytes += endpoint_status(link->endpoint).received_bytes;
        link->earlier.sent_bytes += endpoint_status(link->endpoint).sent_bytes;
    }
    endpoint_close(link->endpoint, reason);
    link->endpoint = NULL;
    link->remote = NULL;
}

static bool dial(Link *link, Error *error) {
    hang_up(link, REASON_LOST);
    link->dialled_s = link->now_s;
    link->endpoint = endpoint_dial(link->address, WIRE_VERSION, link->now_s, error);
    return link->endpoint != NULL;
}

static const char *keep_text(Link *link, const char *text) {
    return text ? arena_text(&link->texts, text, strlen(text)) : NULL;
}

Link *link_open(const LinkOptions *options, double now_s, Error *error) {
    Link *link = memory_alloc(1, sizeof *link);
    link->options = *options;
    link->options.password = keep_text(link, options->password);
    link->options.record_dir = keep_text(link, options->record_dir);
    link->ticket = TICKET_IN_MEMORY;
    link->now_s = link->heard_s = now_s;
    link->give_up_s = INFINITY;
    text_clean(link->name, sizeof link->name, options->name ? options->name : "", LIMIT_NAME_CHARS);
    link->choice.colour = NO_COLOUR;
    link_choose(link, options->car, options->colour ? options->colour : NO_COLOUR);
    if (!address_parse(options->address, &link->address, error) || !dial(link, error)) {
        link_close(link);
        return NULL;
    }
    if (options->remember && !options->spectator)
        link->ticket = ticket_open(link->address, link->name);
    return link;
}

static void close_stint(Link *link) {
    stint_close(link->stint);
    if (link->stint && link->stint->warning.text[0])
        link->warning = link->stint->warning;
    link_race_release((LinkRace *)link->stint);
    link->stint = NULL;
}

void link_close(Link *link) {
    if (!link)
        return;
    ticket_close(&link->ticket, link->state == LINK_REJOINING);
    hang_up(link, REASON_LEAVING);
    close_stint(link);
    link_race_release((LinkRace *)link->shown);
    arena_free(&link->texts);
    free(link);
}

static void send_message(Link *link, MessageType type, const void *body) {
    if (link->state == LINK_JOINED)
        remote_send(link->remote, type, body);
}

static void answer_challenge(Link *link, const Challenge *challenge) {
    const char *password = link->options.password;
    Hello hello = {.spectator = link->options.spectator,
                   .always_ready = link->options.ready,
                   .choice = link->choice,
                   .has_proof = challenge->has_password && password && password[0]};
    snprintf(hello.name, sizeof hello.name, "%s",
             link->name[0] || !hello.spectator ? link->name : "Spectator");
    memcpy(hello.token, link->ticket.token, sizeof hello.token);
    if (hello.has_proof) {
        PasswordKey key = password_key(password, challenge->salt);
        password_prove(&key, challenge->nonce, hello.proof);
    }
    remote_send(link->remote, MESSAGE_HELLO, &hello);
    link->challenged = true;
}

static void take_welcome(Link *link, const Welcome *welcome) {
    link->state = LINK_JOINED;
    link->give_up_s = INFINITY;
    link->server_id = welcome->server_id;
    memcpy(link->name, welcome->name, sizeof link->name);
    ticket_store(&link->ticket, welcome->token);
}

static void take_lobby(Link *link, const Lobby *lobby) {
    if (link->has_lobby && link->lobby.phase != PHASE_LOBBY && lobby->phase == PHASE_LOBBY)
        link->choice.ready = false;
    link->lobby = *lobby;
    link->has_lobby = true;
}

static void start_race(Link *link, RaceStart start) {
    link->told_loaded = false;
    if (link->stint && link->race_server_id == link->server_id &&
        link->stint->start.serial == start.serial && link->stint->start.car == start.car) {
        stint_rejoin(link->stint);
        return;
    }
    close_stint(link);
    link->race_server_id = link->server_id;
    int skill = link->options.skill ? link->options.skill : link->lobby.skill;
    if (start.car >= 0 || !link->options.no_history)
        link->stint = stint_create(&link->options, start, ++link->race_count, skill);
}

static void end_race(Link *link, const RaceEnd *end) {
    if (!link->stint)
        return;
    Receipt receipt = {link->stint->start.serial, stint_take_end(link->stint, end)};
    if (link->stint->start.car >= 0)
        send_message(link, MESSAGE_RECEIPT, &receipt);
}

static bool take_handshake(Link *link, const Message *message, Error *error) {
    if (message->type != (link->challenged ? MESSAGE_WELCOME : MESSAGE_CHALLENGE))
        return error_set(error, "a message out of turn");
    if (link->challenged)
        take_welcome(link, &message->welcome);
    else
        answer_challenge(link, &message->challenge);
    return true;
}

static bool take_message(Link *link, const Message *message, Error *error) {
    if (link->state != LINK_JOINED)
        return take_handshake(link, message, error);
    switch (message->type) {
    case MESSAGE_LOBBY:
        take_lobby(link, &message->lobby);
        return true;
    case MESSAGE_CHAT:
        link->chat[link->chat_count++ % LINK_CHAT_LINES] = message->chat;
        return true;
    case MESSAGE_RACE_START:
        start_race(link, message->start);
        return true;
    case MESSAGE_PORTION:
        return !link->stint || stint_take_portion(link->stint, &message->portion, error);
    case MESSAGE_RACE_END:
        end_race(link, &message->end);
        return true;
    case MESSAGE_COPY:
        return !link->stint || stint_take_copy(link->stint, &message->copy, error);
    default:
        return error_set(error, "a message out of turn");
    }
}

static void take_disconnection(Link *link, uint32_t word) {
    link->remote = NULL;
    if (word != REASON_LOST) {
        bool orderly = word == REASON_CLOSED && link->state != LINK_CONNECTING;
        link->state = orderly ? LINK_ENDED : LINK_FAILED;
        link->wants_password = word == REASON_NEEDS_PASSWORD || word == REASON_WRONG_PASSWORD;
        reason_describe(word, &link->reason);
    } else if (link->state == LINK_JOINED) {
        link->state = LINK_REJOINING;
        link->give_up_s = link->now_s + (is_driving(link) ? rejoin_driving_s : rejoin_watching_s);
    }
}

static void handle_event(const NetEvent *event, void *context) {
    Link *link = context;
    Message message;
    if (is_over(link))
        return;
    switch (event->kind) {
    case NET_CONNECTED:
        link->remote = event->remote;
        link->challenged = false;
        link->give_up_s = fmax(link->give_up_s, link->now_s + handshake_s);
        break;
    case NET_MESSAGE:
        if (!message_read(event->bytes, FROM_SERVER, &message, &link->reason) ||
            !take_message(link, &message, &link->reason)) {
            error_add_context(&link->reason, "the server sent something unusable");
            link->state = LINK_FAILED;
        }
        break;
    case NET_DATAGRAM:
        if (link->stint)
            stint_take_snapshot(link->stint, event->bytes, link->now_s);
        break;
    case NET_DISCONNECTED:
        take_disconnection(link, event->word);
        break;
    }
}

/* A first attempt outlasts a closed port, since the server may be just about to open it. */
static void keep_trying(Link *link) {
    bool rejoining = link->state == LINK_REJOINING;
    bool refused = link->endpoint && endpoint_status(link->endpoint).refused;
    Error ignored; /* there may be no route for now */
    if (link->now_s > link->give_up_s || (rejoining && refused)) {
        error_format(&link->reason,
                     rejoining ? "the server at %s has vanished" : "no server answers at %s",
                     address_text(link->address).text);
        ticket_close(&link->ticket, rejoining && !refused);
        link->state = LINK_FAILED;
    } else if (!link->remote &&
               link->now_s > link->dialled_s + (refused ? redial_s / 8 : redial_s)) {
        dial(link, &ignored);
    }
}

static void count_loss(Link *link) {
    const Prediction *prediction = link_prediction(link);
    if (!prediction || link->now_s < link->counted_s + loss_window_s)
        return;
    PredictionStats stats = prediction_stats(prediction);
    int missed = stats.snapshots_missed - link->counted.snapshots_missed;
    int arrived = stats.snapshots - link->counted.snapshots;
    link->loss = missed > 0 ? (float)missed / (float)(missed + maxi(arrived, 0)) : 0;
    link->counted = stats;
    link->counted_s = link->now_s;
}

static void run_stint(Link *link) {
    Stint *stint = link->stint;
    bool still = link->lobby.paused || link->lobby.phase != PHASE_RACING;
    Bytes inputs = stint_update(stint, still, link->now_s);
    if (stint->warning.text[0])
        link->warning = stint->warning;
    stint->warning.text[0] = 0;
    if (stint->race.setup && link->shown != stint) {
        link_race_release((LinkRace *)link->shown);
        link->shown = (Stint *)link_race_hold(&stint->race);
    }
    if (link->state != LINK_JOINED || !stint->prediction)
        return;
    if (stint->loaded && !link->told_loaded)
        send_message(link, MESSAGE_LOADED, &(Receipt){stint->start.serial});
    link->told_loaded = stint->loaded;
    if (inputs.size)
        remote_send_datagram(link->remote, inputs);
    count_loss(link);
}

static void send_choice(Link *link) {
    if (!link->choice_changed || link->now_s < link->chosen_s + choice_interval_s)
        return;
    send_message(link, MESSAGE_CHOICE, &link->choice);
    link->choice_changed = false;
    link->chosen_s = link->now_s;
}

LinkState link_poll(Link *link, double now_s) {
    if (is_over(link))
        return link->state;
    link->now_s = now_s;
    /* Counted from the first poll, which a program that is still loading may make late. */
    if (link->state == LINK_CONNECTING && isinf(link->give_up_s))
        link->give_up_s = now_s + first_contact_s;
    if (link->endpoint) {
        uint64_t before = endpoint_status(link->endpoint).received_bytes;
        endpoint_poll(link->endpoint, now_s, handle_event, link);
        if (endpoint_status(link->endpoint).received_bytes != before)
            link->heard_s = now_s;
    }
    if (link->state == LINK_CONNECTING || link->state == LINK_REJOINING)
        keep_trying(link);
    else
        send_choice(link);
    if (link->stint)
        run_stint(link);
    if (is_over(link)) {
        hang_up(link, REASON_LEAVING);
        close_stint(link);
    } else if (link->endpoint) {
        endpoint_flush(link->endpoint);
    }
    return link->state;
}

LinkState link_state(const Link *link) {
    return link->state;
}

const char *link_reason(const Link *link) {
    return link->reason.text;
}

bool link_wants_password(const Link *link) {
    return link->wants_password;
}

const char *link_take_warning(Link *link) {
    link->taken_warning = link->warning;
    link->warning.text[0] = 0;
    return link->taken_warning.text[0] ? link->taken_warning.text : NULL;
}

LinkQuality link_quality(const Link *link) {
    EndpointStatus status = link->endpoint ? endpoint_status(link->endpoint) : (EndpointStatus){0};
    return (LinkQuality){link->remote ? (float)remote_round_trip_ms(link->remote) : 0, link->loss,
                         (float)(link->now_s - link->heard_s),
                         link->earlier.received_bytes + status.received_bytes,
                         link->earlier.sent_bytes + status.sent_bytes};
}

const char *link_name(const Link *link) {
    return link->name;
}

const Lobby *link_lobby(const Link *link) {
    return link->has_lobby ? &link->lobby : NULL;
}

void link_choose(Link *link, const char *car, int32_t colour) {
    Choice before = link->choice;
    if (car)
        text_clean(link->choice.car, sizeof link->choice.car, car, LIMIT_NAME_CHARS);
    if (colour != NO_COLOUR)
        link->choice.colour = colour & 0xffffff;
    link->choice_changed |=
        link->choice.colour != before.colour || strcmp(link->choice.car, before.car) != 0;
}

void link_set_ready(Link *link, bool ready) {
    link->choice.ready = ready;
    link->choice_changed = true;
}

void link_say(Link *link, const char *text) {
    ChatLine line = {0};
    if (text_clean(line.text, sizeof line.text, text, LIMIT_CHAT_CHARS))
        send_message(link, MESSAGE_SAY, &line);
}

int link_chat_count(const Link *link) {
    return link->chat_count;
}

const ChatLine *link_chat(const Link *link, int index) {
    bool kept = index >= maxi(link->chat_count - LINK_CHAT_LINES, 0) && index < link->chat_count;
    return kept ? &link->chat[index % LINK_CHAT_LINES] : NULL;
}

LinkRace *link_race(const Link *link) {
    return (LinkRace *)link->shown;
}

void link_loaded(Link *link) {
    if (link->shown)
        link->shown->loaded = true;
}

void link_set_autopilot(Link *link, bool on) {
    link->options.autopilot = on;
}

bool link_moment(Link *link, double now_s, Moment *moment) {
    return link->shown && stint_moment(link->shown, now_s, moment);
}

const Prediction *link_prediction(const Link *link) {
    const Prediction *prediction = link->shown ? link->shown->prediction : NULL;
    return prediction && prediction_is_running(prediction) ? prediction : NULL;
}
