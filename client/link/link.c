#include "client/link/link.h"

#include <string.h>

#include "client/link/connection.h"
#include "client/link/stint.h"
#include "common/base/text.h"

static const double loss_window_s = 2;
/* A colour being dragged must not look like a flood. */
static const double choice_interval_s = 0.1;

struct Link {
    LinkOptions options;
    Arena texts;
    Connection connection; /* its hello holds the name and the choice */
    Error warning, taken_warning;
    double now_s;
    Ration ration;

    bool choice_changed;
    double chosen_s; /* when the choice was last sent */
    bool has_lobby;
    Lobby lobby;
    ChatLine chat[LINK_CHAT_LINES];
    int chat_count;

    Stint *stint; /* the latest race, perhaps still waiting for its header */
    Stint *shown; /* the latest that has one */
    uint64_t race_server_id;
    bool told_loaded;
    int race_count;

    PredictionStats counted; /* when the loss was last worked out */
    double counted_s;
    float loss;
};

static void close_stint(Link *link) {
    stint_close(link->stint);
    if (link->stint && link->stint->warning.text[0])
        link->warning = link->stint->warning;
    link_race_release((LinkRace *)link->stint);
    link->stint = NULL;
}

static void take_lobby(Link *link, const Lobby *lobby) {
    if (link->has_lobby && link->lobby.phase != PHASE_LOBBY && lobby->phase == PHASE_LOBBY)
        link->connection.hello.choice.ready = false;
    link->lobby = *lobby;
    link->has_lobby = true;
}

static void start_race(Link *link, RaceStart start) {
    link->told_loaded = false;
    if (link->stint && link->race_server_id == link->connection.server_id &&
        link->stint->start.serial == start.serial && link->stint->start.car == start.car) {
        stint_rejoin(link->stint);
        return;
    }
    close_stint(link);
    link->race_server_id = link->connection.server_id;
    int skill = link->options.skill ? link->options.skill : link->lobby.skill;
    if (start.car >= 0 || !link->options.no_history)
        link->stint = stint_create(&link->options, &link->ration, start, ++link->race_count, skill);
}

static void end_race(Link *link, const RaceEnd *end) {
    if (!link->stint)
        return;
    RaceReceipt receipt = {link->stint->start.serial, stint_take_end(link->stint, end)};
    if (link->stint->start.car >= 0)
        connection_send(&link->connection, MESSAGE_RECEIPT, &receipt);
}

/* Unpacking a track is slow, so a server that sends one after another must not hold up the poll. */
static bool take_portion(Link *link, const Portion *portion, Error *error) {
    const RaceSetup *before = link->stint->race.setup;
    bool ok = stint_take_portion(link->stint, portion, error);
    if (link->stint->race.setup != before)
        endpoint_cut_short(link->connection.endpoint);
    return ok;
}

static bool take_message(void *context, const Message *message, Error *error) {
    Link *link = context;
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
        return !link->stint || take_portion(link, &message->portion, error);
    case MESSAGE_RACE_END:
        end_race(link, &message->end);
        return true;
    case MESSAGE_COPY:
        return !link->stint || stint_take_copy(link->stint, &message->copy, error);
    default:
        return error_set(error, "a message out of turn");
    }
}

static void take_datagram(void *context, Bytes bytes) {
    Link *link = context;
    if (link->stint)
        stint_take_snapshot(link->stint, bytes, link->now_s);
}

static const char *keep_text(Link *link, const char *text) {
    return text ? arena_text(&link->texts, text, strlen(text)) : NULL;
}

Link *link_open(const LinkOptions *options, double now_s, Error *error) {
    Link *link = memory_alloc(1, sizeof *link);
    link->options = *options;
    link->options.record_dir = keep_text(link, options->record_dir);
    link->ration = ration_start(now_s);
    link->connection = (Connection){.hello = {.spectator = options->spectator,
                                              .always_ready = options->ready,
                                              .choice.colour = NO_COLOUR},
                                    .password = keep_text(link, options->password),
                                    .listener = {take_message, take_datagram, link}};
    text_clean(link->connection.hello.name, NAME_BYTES, options->name ? options->name : "",
               LIMIT_NAME_CHARS);
    link_choose(link, options->car, options->colour ? options->colour : NO_COLOUR);
    if (connection_open(&link->connection, options->address,
                        options->remember && !options->spectator, now_s, error))
        return link;
    link_close(link);
    return NULL;
}

void link_close(Link *link) {
    if (!link)
        return;
    connection_close(&link->connection);
    close_stint(link);
    link_race_release((LinkRace *)link->shown);
    arena_free(&link->texts);
    free(link);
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
    if (link->connection.state != LINK_JOINED || !stint->prediction)
        return;
    if (stint->loaded && !link->told_loaded)
        connection_send(&link->connection, MESSAGE_LOADED, &(RaceReceipt){stint->start.serial});
    link->told_loaded = stint->loaded;
    connection_send_datagram(&link->connection, inputs);
    count_loss(link);
}

static void send_choice(Link *link) {
    if (!link->choice_changed || link->now_s < link->chosen_s + choice_interval_s)
        return;
    connection_send(&link->connection, MESSAGE_CHOICE, &link->connection.hello.choice);
    link->choice_changed = false;
    link->chosen_s = link->now_s;
}

LinkState link_poll(Link *link, double now_s) {
    Connection *connection = &link->connection;
    if (connection_is_over(connection))
        return connection->state;
    link->now_s = now_s;
    ration_grow(&link->ration, now_s);
    connection->car_waits = link->stint && link->stint->start.car >= 0 && link->stint->writer;
    connection_receive(connection, now_s);
    if (connection->state == LINK_JOINED)
        send_choice(link);
    if (link->stint)
        run_stint(link);
    if (connection_is_over(connection))
        close_stint(link);
    connection_flush(connection);
    return connection->state;
}

LinkState link_state(const Link *link) {
    return link->connection.state;
}

const char *link_reason(const Link *link) {
    return link->connection.reason.text;
}

const char *link_take_warning(Link *link) {
    link->taken_warning = link->warning;
    link->warning.text[0] = 0;
    return link->taken_warning.text[0] ? link->taken_warning.text : NULL;
}

LinkQuality link_quality(const Link *link) {
    LinkQuality quality = connection_quality(&link->connection);
    quality.loss = link->loss;
    return quality;
}

const char *link_name(const Link *link) {
    return link->connection.hello.name;
}

const Lobby *link_lobby(const Link *link) {
    return link->has_lobby ? &link->lobby : NULL;
}

void link_choose(Link *link, const char *car, int32_t colour) {
    Choice *choice = &link->connection.hello.choice, before = *choice;
    if (car)
        text_clean(choice->car, sizeof choice->car, car, LIMIT_NAME_CHARS);
    if (colour != NO_COLOUR)
        choice->colour = colour & 0xffffff;
    link->choice_changed |= choice->colour != before.colour || strcmp(choice->car, before.car) != 0;
}

void link_set_ready(Link *link, bool ready) {
    link->connection.hello.choice.ready = ready;
    link->choice_changed = true;
}

void link_say(Link *link, const char *text) {
    ChatLine line = {0};
    if (text_clean(line.text, sizeof line.text, text, LIMIT_CHAT_CHARS))
        connection_send(&link->connection, MESSAGE_SAY, &line);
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

bool link_moment(Link *link, double now_s, Moment *moment) {
    return link->shown && stint_moment(link->shown, now_s, moment);
}

const Prediction *link_prediction(const Link *link) {
    const Prediction *prediction = link->shown ? link->shown->prediction : NULL;
    return prediction && prediction_is_running(prediction) ? prediction : NULL;
}
