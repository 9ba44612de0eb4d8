#include "client/editor/preview.h"

enum { CAR_COLOUR = 0xe8362c };

static void free_own_view(Preview *preview) {
    view_free(preview->own);
    preview->own = NULL;
}

void preview_free(Preview *preview) {
    free_own_view(preview);
    track_free(preview->built);
    car_model_free(preview->car);
}

static float start_of(const Document *track) {
    const TrackSpec *spec = scene_first(track->scene, &track_type);
    return spec ? spec->start_m : 0;
}

void preview_forget(Preview *preview) {
    preview->track_revision = preview->car_revision = 0;
    preview->tried_physics = 0;
}

void preview_set_race(Preview *preview, View *race, const Document *track) {
    preview->race = race;
    preview->shown = NULL;
    preview_forget(preview);
    if (!race)
        return;
    free_own_view(preview);
    preview->race_model = race->setup->entrants[race->followed].model;
    preview->race_physics = track->physics;
    preview->race_start_m = start_of(track);
    preview->time_of_day = race->setup->time_of_day;
    preview->weather = race->setup->weather;
}

/* A model owns its scene, so it gets a copy. */
static CarModel *build_car(const Document *car, Error *error) {
    Scene *copy = scene_copy(car->scene, "/", error);
    return copy ? car_model_from_scene(copy, error) : NULL;
}

static void show_car(const Preview *preview, View *view, int model) {
    for (int i = 0; view && i < view->setup->car_count; i++)
        if (view->setup->entrants[i].model == model)
            view->bodies[i] =
                car_body_create(preview->renderer, preview->car, &view->setup->entrants[i], NULL);
}

static void follow_car(Preview *preview, const Document *car) {
    preview->car_revision = car->revision;
    preview->car_fault = (Error){""};
    CarModel *model = build_car(car, &preview->car_fault);
    if (!model && preview->car)
        return;
    Error unused;
    car_model_free(preview->car);
    preview->car = preview->setup.models[0] = model ? model : car_model_load("gt", &unused);
    if (!preview->car)
        return;
    show_car(preview, preview->own, 0);
    show_car(preview, preview->race, preview->race_model);
}

/* Something to stand scenery on, for a scene with no track that can be built. */
static Track *build_backdrop(Error *error) {
    Document *plain = document_open("", error);
    TrackSpec *spec = plain ? scene_first(plain->scene, &track_type) : NULL;
    if (spec)
        spec->dressing = false;
    Track *track = plain ? track_from_scene(plain->scene, error) : NULL;
    document_close(plain, false);
    return track;
}

static void build_track(Preview *preview, const Document *document) {
    preview->tried_physics = document->physics;
    preview->track_fault = (Error){""};
    bool has_track = scene_first(document->scene, &track_type);
    Track *track = has_track ? track_from_scene(document->scene, &preview->track_fault) : NULL;
    if (track)
        preview->own_start_m = start_of(document);
    else if (!has_track || !preview->built)
        track = build_backdrop(&preview->track_fault);
    if (!track)
        return;
    free_own_view(preview);
    track_free(preview->built);
    preview->built = track;
    preview->dressed = *track;
}

static void keep_own_view(Preview *preview, const Document *track, double now_s) {
    RaceSetup *setup = &preview->setup;
    if (preview->tried_physics != track->physics && !track->touched)
        build_track(preview, track);
    if (setup->time_of_day != preview->time_of_day || setup->weather != preview->weather)
        free_own_view(preview);
    preview->dressed.scene = track->scene;
    if (!preview->own && preview->built && preview->car) {
        *setup = (RaceSetup){&preview->dressed,
                             {preview->car},
                             1,
                             {{"Editor", .colour = CAR_COLOUR, .number = 1}},
                             1,
                             .laps = 1,
                             .weather = preview->weather,
                             .time_of_day = preview->time_of_day};
        preview->own = view_create(preview->renderer, setup, NULL, NULL, &preview->track_fault);
    }
    /* Well after the start, so that the lights are out and emitters are in full flow. */
    if (preview->own)
        preview->own->moment.time_s = 60 + fmod(now_s, 3600);
}

void preview_update(Preview *preview, const Document *track, const Document *car, double now_s) {
    if (preview->car_revision != car->revision)
        follow_car(preview, car);
    bool race_will_do = preview->race && preview->race_physics == track->physics;
    if (race_will_do) {
        preview->track_fault = (Error){""};
        preview->tried_physics = 0;
    } else {
        keep_own_view(preview, track, now_s);
    }
    View *shown = race_will_do ? preview->race : preview->own;
    if (shown && (shown != preview->shown || preview->track_revision != track->revision))
        world_set_scene(shown->world, track->scene);
    preview->shown = shown;
    preview->track_revision = track->revision;
    preview->built_start_m = race_will_do ? preview->race_start_m : preview->own_start_m;
}
