#include "client/game/speakers.h"

#define RATE_LAG_S 0.08f

static const Property sound_properties[] = {
    {"Volume", PROPERTY_FLOAT, offsetof(Volumes, master), "0.8", "How loud everything is",
     .max = 1},
    {"Engines", PROPERTY_FLOAT, offsetof(Volumes, engines), "1", "How loud the engines are",
     .max = 1},
    {"Effects", PROPERTY_FLOAT, offsetof(Volumes, effects), "1",
     "How loud tyres, wind, impacts and signals are", .max = 1},
    {"Music", PROPERTY_FLOAT, offsetof(Volumes, music), "0.6",
     "How loud the menus' music is; your own goes in ~/.local/share/chicane/music", .max = 1},
};

const EntityType sound_type = {"Sound", "Volume controls", ENTITY_TABLE(Volumes, sound_properties),
                               .single = true};

void speakers_close(Speakers *speakers) {
    speakers_drop_view(speakers);
    jukebox_stop(&speakers->jukebox, speakers->audio);
    audio_close(speakers->audio);
    *speakers = (Speakers){0};
}

/* The rate is read off the clock, so that pauses and slow motion sound right whoever causes them.
 * It is rounded to a power of two, or uneven frames would make the pitch waver. */
static float follow_rate(Speakers *speakers, double time_s, float frame_s) {
    float rate = clampf((float)(time_s - speakers->time_s) / maxf(frame_s, 1e-4f), -8, 8);
    speakers->time_s = time_s;
    speakers->rate = lerpf(speakers->rate, rate, frame_s / (frame_s + RATE_LAG_S));
    return speakers->rate > 0 ? exp2f(roundf(log2f(speakers->rate))) : 0;
}

void speakers_play_view(Speakers *speakers, const View *view, float frame_s) {
    if (!speakers->audio || !view->recording)
        return;
    if (!speakers->race) {
        speakers->race = race_sound_create(speakers->audio, view->setup);
        speakers->time_s = view->moment.time_s - frame_s;
        speakers->rate = 1;
    }
    const Viewpoint *eye = &view->viewpoint;
    const Rig *rig = &view->rig;
    Listener listener = {eye->eye,
                         eye->forward,
                         vec3_length(eye->up) > 0 ? eye->up : (Vec3){0, 0, 1},
                         view->followed,
                         .rides = rig->mode != CAMERA_TV &&
                                  !(rig->mode == CAMERA_FREE && rig->orbit.flown),
                         .rate = follow_rate(speakers, view->moment.time_s, frame_s)};
    int count;
    const RaceEvent *events = recording_events(view->recording, &count);
    race_sound_update(speakers->race, &view->moment, events, count, &listener);
}

void speakers_drop_view(Speakers *speakers) {
    race_sound_free(speakers->race);
    speakers->race = NULL;
}
