#include "client/telemetry/highlights.h"

#include <stdio.h>

#define NOTABLE_MPS 2.5f /* anything gentler is rubbing */

enum {
    SAME_INCIDENT_MS = 2000,
    LOOK_BACK = 256, /* highlights; it keeps the work in step with the length of the race */
    MOST_HIGHLIGHTS = 500000, /* a forged recording could make 63 at every checkpoint */
};

static void insert(Highlights *highlights, Highlight added) {
    if (highlights->list.count == MOST_HIGHLIGHTS)
        return;
    Highlight *place = ARRAY_PUSH(highlights->list);
    for (int steps = 0;
         steps < LOOK_BACK && place > highlights->list.items && place[-1].time_ms > added.time_ms;
         steps++, place--)
        *place = place[-1];
    *place = added;
}

/* One accident is many contacts. It is marked at its first, with the speed of its hardest. */
static void add_contact(Highlights *highlights, Highlight added) {
    int count = highlights->list.count;
    for (int i = count - 1; i >= maxi(count - LOOK_BACK, 0); i--) {
        Highlight *earlier = &highlights->list.items[i];
        if (earlier->time_ms < added.time_ms - SAME_INCIDENT_MS)
            break;
        if (earlier->kind == added.kind &&
            ((earlier->car == added.car && earlier->other == added.other) ||
             (earlier->car == added.other && earlier->other == added.car))) {
            earlier->speed_mps = maxf(earlier->speed_mps, added.speed_mps);
            return;
        }
    }
    insert(highlights, added);
}

/* When `car` passed gate number `gate`; 0 if it has not, or that is forgotten. */
static int32_t pass_ms(const Highlights *highlights, int car, int gate) {
    int last = highlights->cars[car].gate;
    bool known = gate > 0 && gate <= last && gate > last - PASSES_REMEMBERED;
    return known ? highlights->cars[car].passes_ms[gate % PASSES_REMEMBERED] : 0;
}

/* A car that led another at one gate and trails it at the next was passed between them, about when
 * the gap, taken to change steadily, went through zero. */
static void find_overtakes(Highlights *highlights, int car, int car_count) {
    int gate = highlights->cars[car].gate;
    int32_t before_ms = pass_ms(highlights, car, gate - 1), now_ms = pass_ms(highlights, car, gate);
    for (int other = 0; before_ms && other < car_count; other++) {
        int32_t other_before_ms = pass_ms(highlights, other, gate - 1);
        int32_t other_now_ms = pass_ms(highlights, other, gate);
        if (!other_now_ms || other_before_ms < before_ms || other_now_ms >= now_ms)
            continue;
        double lead_ms = other_before_ms - before_ms;
        double share = lead_ms / (lead_ms + (now_ms - other_now_ms));
        int32_t time_ms = other_before_ms + (int32_t)(share * (other_now_ms - other_before_ms));
        insert(highlights, (Highlight){HIGHLIGHT_OVERTAKE, time_ms, other, car,
                                       highlights->cars[other].laps + 1});
    }
}

static void take_split(Highlights *highlights, const RaceEvent *event, const RaceSetup *setup) {
    int gate_count = setup->track->gate_count;
    int gate = (event->lap_number - 1) * gate_count + (event->index ? event->index : gate_count);
    int last = highlights->cars[event->car].gate;
    if (gate <= last)
        return;
    for (int passed = maxi(last + 1, gate - PASSES_REMEMBERED + 1); passed <= gate; passed++)
        highlights->cars[event->car].passes_ms[passed % PASSES_REMEMBERED] =
            passed == gate ? event->time_ms : 0;
    highlights->cars[event->car].gate = gate;
    if (setup->session == SESSION_RACE)
        find_overtakes(highlights, event->car, setup->car_count);
}

static void take_event(Highlights *highlights, const RaceEvent *event, const RaceSetup *setup) {
    static const HighlightKind plain[RACE_EVENT_KIND_COUNT] = {
        [RACE_EVENT_PENALTY] = HIGHLIGHT_PENALTY,
        [RACE_EVENT_WRONG_WAY] = HIGHLIGHT_WRONG_WAY,
        [RACE_EVENT_RESET] = HIGHLIGHT_RESET,
        [RACE_EVENT_RETIRE] = HIGHLIGHT_RETIREMENT,
    };
    Highlight added = {plain[event->kind],
                       event->time_ms,
                       event->car,
                       event->other,
                       highlights->cars[event->car].laps + 1,
                       event->speed_mps,
                       event->duration_ms};
    if (event->kind == RACE_EVENT_SPLIT) {
        take_split(highlights, event, setup);
    } else if (event->kind == RACE_EVENT_LAP) {
        highlights->cars[event->car].laps = added.lap = event->lap.number;
        if (added.lap > highlights->laps_led)
            insert(highlights, added);
        highlights->laps_led = maxi(highlights->laps_led, added.lap);
    } else if (event->kind == RACE_EVENT_CONTACT && event->speed_mps >= NOTABLE_MPS) {
        added.kind = event->other < 0 ? HIGHLIGHT_CRASH : HIGHLIGHT_COLLISION;
        add_contact(highlights, added);
    } else if (event->kind == RACE_EVENT_VOID && event->fault == LAP_OFF_TRACK) {
        added.kind = HIGHLIGHT_OFF_TRACK;
        insert(highlights, added);
    } else if (highlight_is_incident(&added)) {
        insert(highlights, added);
    }
}

void highlights_update(Highlights *highlights, const Recording *recording) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    for (; highlights->events_seen < count; highlights->events_seen++)
        take_event(highlights, &events[highlights->events_seen], recording_setup(recording));
}

void highlights_free(Highlights *highlights) {
    free(highlights->list.items);
    *highlights = (Highlights){0};
}

int highlights_first_from(const Highlights *highlights, int32_t time_ms) {
    int low = 0, high = highlights->list.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (highlights->list.items[middle].time_ms < time_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

HighlightText highlight_describe(const Highlight *highlight, const RaceSetup *setup) {
    static const char *const deeds[] = {
        [HIGHLIGHT_OFF_TRACK] = "leaves the track",
        [HIGHLIGHT_WRONG_WAY] = "drives the wrong way",
        [HIGHLIGHT_RESET] = "is put back on the track",
        [HIGHLIGHT_RETIREMENT] = "retires",
    };
    HighlightText out;
    const char *driver = setup->entrants[highlight->car].name;
    const char *other = setup->entrants[maxi(highlight->other, 0)].name;
    float speed_kmh = highlight->speed_mps * KMH_PER_MPS;
    switch (highlight->kind) {
    case HIGHLIGHT_LAP:
        snprintf(out.text, sizeof out.text, "%s leads lap %d", driver, highlight->lap);
        break;
    case HIGHLIGHT_OVERTAKE:
        snprintf(out.text, sizeof out.text, "%s passes %s", driver, other);
        break;
    case HIGHLIGHT_COLLISION:
        snprintf(out.text, sizeof out.text, "%s and %s collide at %.0f km/h", driver, other,
                 speed_kmh);
        break;
    case HIGHLIGHT_CRASH:
        snprintf(out.text, sizeof out.text, "%s crashes at %.0f km/h", driver, speed_kmh);
        break;
    case HIGHLIGHT_PENALTY:
        snprintf(out.text, sizeof out.text, "%s gets %.3f s for a short cut", driver,
                 highlight->penalty_ms / 1000.0);
        break;
    default:
        snprintf(out.text, sizeof out.text, "%s %s", driver, deeds[highlight->kind]);
    }
    return out;
}
