/* The sound of a race, made from its moments and events, so a replay sounds as the race did. */
#pragma once

#include "client/audio/audio.h"
#include "common/frame/moment.h"
#include "common/race/setup.h"

typedef struct RaceSound RaceSound;

typedef struct {
    Vec3 position, forward, up;
    int car;    /* that is followed, or -1 */
    bool rides; /* it moves with that car, rather than standing by the track */
    float rate; /* race seconds for each second; 0 when paused. Outside 0.1 to 2 all is silent. */
} Listener;

/* NULL if `audio` is, and NULL is allowed below. The audio and the set-up must outlive it. */
RaceSound *race_sound_create(Audio *audio, const RaceSetup *setup);
void race_sound_free(RaceSound *sound);

/* Call once for each picture. `events` are all of the race's so far. */
void race_sound_update(RaceSound *sound, const Moment *moment, const RaceEvent *events,
                       int event_count, const Listener *listener);
