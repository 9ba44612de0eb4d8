/* A client's whole connection to a server, as a driver or a spectator: joining, the lobby, chat,
 * each race with its recording, and rejoining when the link drops. Nothing blocks but the look-up
 * of a host name in link_open, for a few seconds at most. A link may be used from any thread, one
 * at a time. */
#pragma once

#include "client/link/prediction.h"
#include "common/base/path.h"
#include "common/frame/moment.h"
#include "common/net/lobby.h"
#include "common/race/race.h"
#include "common/replay/reader.h"

typedef struct Link Link;

typedef struct {
    const char *address;    /* HOST[:PORT] */
    const char *name;       /* NULL or empty for a default */
    const char *password;   /* NULL for none */
    const char *car;        /* one that the server has; NULL for its default */
    int32_t colour;         /* 0xRRGGBB; 0 or NO_COLOUR leaves it to the server */
    bool spectator;         /* watches, and never drives */
    bool ready;             /* always ready, without link_set_ready */
    bool loads_slowly;      /* holds each race on the grid until link_loaded */
    bool remember;          /* keeps the rejoin token on disk, so that it survives a crash */
    const char *record_dir; /* where each race is saved; NULL saves none */
    bool no_history;        /* to load a server cheaply: no Recording, and so no file; such a
                               spectator decodes nothing and has no race */

    bool autopilot; /* the computer drives */
    bool keys;      /* the autopilot has only on/off controls */
    int skill;      /* the autopilot's; 0 for the server's */

    /* Otherwise this gives the controls: called from link_poll, once for each tick. */
    CarInput (*input)(void *context, const RaceCar *car, int32_t tick);
    void *context;
} LinkOptions;

typedef enum {
    LINK_CONNECTING,
    LINK_JOINED,
    LINK_REJOINING, /* the link dropped, and is being made again; a driver's car waits */
    LINK_ENDED,     /* the server said goodbye and closed in good order */
    LINK_FAILED,    /* nobody there, refused, kicked, or the server vanished */
} LinkState;

/* One race, qualifying session or time trial as this client has it. */
typedef struct {
    int serial; /* 1 for this link's first race, and so on */
    const RaceSetup *setup;
    Recording *recording; /* grows during link_poll; has the events, laps and standings */
    int own_car;          /* in the roster, or -1 when watching */
    bool over;            /* the last frame and event are in, and the file is complete */
    Path path;            /* of this client's file, or empty */
} LinkRace;

typedef struct {
    float round_trip_ms;
    float loss;                          /* the share of packets lost lately, 0 to 1 */
    float silent_s;                      /* since the server was last heard */
    uint64_t received_bytes, sent_bytes; /* UDP payload since link_open */
} LinkQuality;

/* Starts connecting. Fails only if the address is malformed or unknown, or there is no socket. */
Link *link_open(const LinkOptions *options, double now_s, Error *error);

/* Tells the server, which retires the car, and closes the recording. NULL is allowed. */
void link_close(Link *link);

/* Receives, drives every tick that is due, and sends. Call it at least 60 times a second in a race,
 * and every second or so otherwise. */
LinkState link_poll(Link *link, double now_s);

LinkState link_state(const Link *link);
/* Why it ended or failed, in a sentence for the player. */
const char *link_reason(const Link *link);
/* The newest trouble not yet taken that did not end the link (a full disk), or NULL. */
const char *link_take_warning(Link *link);
LinkQuality link_quality(const Link *link);

/* This client's name as the server knows it: cleaned, and with a suffix if it was taken. */
const char *link_name(const Link *link);
/* NULL until the server has sent it. Polls rewrite it in place. */
const Lobby *link_lobby(const Link *link);

/* For the next race. `car` may be NULL to keep it, and `colour` NO_COLOUR. */
void link_choose(Link *link, const char *car, int32_t colour);
/* The server clears it when each race ends. */
void link_set_ready(Link *link, bool ready);

enum { LINK_CHAT_LINES = 64 };

void link_say(Link *link, const char *text);
/* How many lines have arrived in all; the last LINK_CHAT_LINES are kept. */
int link_chat_count(const Link *link);
/* Line `index` of those, or NULL if it is not kept. */
const ChatLine *link_chat(const Link *link, int index);

/* The present or latest race, or NULL before the first. The next race replaces it during a poll:
 * watch `serial`. To use one for longer, even past link_close, hold it and release it later. */
LinkRace *link_race(const Link *link);
LinkRace *link_race_hold(LinkRace *race);
/* NULL is allowed. */
void link_race_release(LinkRace *race);

/* With `loads_slowly`: the present race is loaded and any opening sweep is over. The countdown
 * starts when every driver has said so, or after 30 s. */
void link_loaded(Link *link);

/* What to draw now: for a driver the predicted car among its rivals, and for a spectator the live
 * edge of the recording, played smoothly. False until there is a frame. */
bool link_moment(Link *link, double now_s, Moment *moment);

/* The driver's prediction, for the own car and for statistics; NULL unless it is running. Valid
 * until the next poll. */
const Prediction *link_prediction(const Link *link);
