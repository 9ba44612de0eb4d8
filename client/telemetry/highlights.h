/* The moments of a race worth marking on a timeline, or cutting to: laps, overtakes and incidents.
 * They follow from events alone, so finding them decodes no frame. */
#pragma once

#include "common/replay/reader.h"

typedef enum {
    HIGHLIGHT_LAP,      /* the first car to do so completes lap `lap` */
    HIGHLIGHT_OVERTAKE, /* `car` passes `other` for position */
    /* The rest are incidents. */
    HIGHLIGHT_COLLISION, /* of `car` and `other`, closing at `speed_mps` */
    HIGHLIGHT_CRASH,     /* into a barrier or scenery, at `speed_mps` */
    HIGHLIGHT_OFF_TRACK,
    HIGHLIGHT_PENALTY, /* of `penalty_ms` */
    HIGHLIGHT_WRONG_WAY,
    HIGHLIGHT_RESET,
    HIGHLIGHT_RETIREMENT,
} HighlightKind;

typedef struct {
    HighlightKind kind;
    int32_t time_ms; /* race time */
    int car, other;
    int lap; /* that `car` was on */
    float speed_mps;
    int32_t penalty_ms;
} Highlight;

static inline bool highlight_is_incident(const Highlight *highlight) {
    return highlight->kind >= HIGHLIGHT_COLLISION;
}

enum { PASSES_REMEMBERED = 4 };

/* Start from all zero. */
typedef struct {
    ARRAY(Highlight) list; /* in order of time; a new one may come in among the last few */
    int events_seen;
    int laps_led;
    struct {
        int laps;
        int gate;                             /* the last passed, counted through all laps */
        int32_t passes_ms[PASSES_REMEMBERED]; /* by that count, round and round; 0 if unknown */
    } cars[LIMIT_CARS];
} Highlights;

/* Takes in the events that the recording has gained since the last call. */
void highlights_update(Highlights *highlights, const Recording *recording);
void highlights_free(Highlights *highlights);

/* The index of the first at or after a race time; the count if there is none. */
int highlights_first_from(const Highlights *highlights, int32_t time_ms);

typedef struct {
    char text[2 * NAME_BYTES + 48];
} HighlightText;

/* "Ana passes Ben" */
HighlightText highlight_describe(const Highlight *highlight, const RaceSetup *setup);
