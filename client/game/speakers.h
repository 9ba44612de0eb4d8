/* What the game sounds like: the race that is shown, from its camera, and music in the menus. */
#pragma once

#include "client/audio/race_sound.h"
#include "client/game/jukebox.h"
#include "client/view/view.h"

/* "Sound", whose values are Volumes. */
extern const EntityType sound_type;

/* All zero is silent. */
typedef struct {
    Audio *audio;
    Jukebox jukebox;
    RaceSound *race;
    double time_s; /* of the last moment heard */
    float rate;    /* race seconds for each second, smoothed */
} Speakers;

void speakers_close(Speakers *speakers);

/* Sounds the view as it was last staged, `frame_s` after the time before. */
void speakers_play_view(Speakers *speakers, const View *view, float frame_s);
/* Call it before that view is freed, or to silence it. */
void speakers_drop_view(Speakers *speakers);
