#include "client/game/trial.h"

#include "client/game/records.h"
#include "common/base/text.h"

static const CarModel *own_model(const Game *game) {
    return race_setup_model(game->race->setup, game->race->own_car);
}

static bool is_time_trial(const Game *game) {
    return game->race->setup->session == SESSION_TIME_TRIAL;
}

void trial_begin(Trial *trial, Game *game) {
    PersonalBest best;
    Error error;
    if (!records_find(game->race->setup->track, own_model(game), &best, &error))
        game_warn(game, error.text);
    trial->best_ms = best.time_ms;
    if (!is_time_trial(game) || !best.time_ms || game->ghost)
        return;
    trial->own_ghost = ghost_load(best.recording.text, best.driver, best.lap, &error);
    if (!trial->own_ghost) {
        error_add_context(&error, "your best lap has no ghost");
        game_warn(game, error.text);
    }
}

void trial_end(Trial *trial, Game *game) {
    ghost_free(trial->own_ghost);
    game->view->ghost = NULL;
}

static void take_lap(Trial *trial, Game *game, const RaceEvent *event) {
    const Lap *lap = &event->lap;
    if (lap->fault != LAP_VALID || (trial->best_ms && lap->time_ms >= trial->best_ms))
        return;
    PersonalBest best = {lap->time_ms,
                         path_format("%s", uplink_recording(game->uplink, game->race)),
                         .lap = lap->number};
    memcpy(best.driver, game->race->setup->entrants[lap->car].name, NAME_BYTES);
    trial->best_ms = lap->time_ms;
    trial->owed_lap = is_time_trial(game) ? lap->number : 0;
    trial->owed_end_ms = event->time_ms;
    if (game->uplink->plan.autopilot)
        return;
    Error message;
    if (records_offer(game->race->setup->track, own_model(game), &best, &message))
        error_format(&message, "New personal best: %s", text_time(lap->time_ms).text);
    messages_flash(&game->messages, message.text);
}

static void renew_ghost(Trial *trial, Game *game) {
    Recording *recording = game->race->recording;
    if (!trial->owed_lap ||
        race_time_ms(recording_last_tick(recording) - 2 * MOMENT_REACH) < trial->owed_end_ms)
        return;
    Error error;
    Ghost *ghost = ghost_read(recording, game->race->own_car, trial->owed_lap, &error);
    trial->owed_lap = 0;
    if (ghost) {
        ghost_free(trial->own_ghost);
        trial->own_ghost = ghost;
    }
}

static const Ghost *rival(const Trial *trial, const Game *game) {
    const Ghost *ghost = game->ghost ? game->ghost : trial->own_ghost;
    bool fits = ghost && ghost->trace->track_hash == game->race->setup->track->hash;
    return fits && is_time_trial(game) && uplink_own_car(game->uplink) ? ghost : NULL;
}

static double lap_time_s(const Game *game) {
    return game->view->moment.time_s - uplink_own_car(game->uplink)->progress.lap_start_ms / 1000.0;
}

void trial_update(Trial *trial, Game *game) {
    View *view = game->view;
    timing_update(&view->timing, view->recording);
    const RaceEvent *last = timing_of_car(&view->timing, game->race->own_car, INT32_MAX).last_lap;
    if (last && last->lap.number > trial->laps_seen) {
        trial->laps_seen = last->lap.number;
        take_lap(trial, game, last);
    }
    renew_ghost(trial, game);
    const Ghost *ghost = rival(trial, game);
    view->ghost = ghost && ghost_pose(ghost, lap_time_s(game), &trial->pose) ? &trial->pose : NULL;
}

void trial_describe(const Trial *trial, const Game *game, HudOptions *hud) {
    const Ghost *ghost = rival(trial, game);
    if (!ghost)
        return;
    /* The predicted car is at a whole tick, and the picture a little before it. */
    const Track *track = game->race->setup->track;
    const Progress *progress = &uplink_own_car(game->uplink)->progress;
    Vec3 drawn = game->view->moment.cars[game->race->own_car].position;
    float distance_m = progress->lap_distance_m +
                       track_gap(track, progress->place.distance_m,
                                 track_locate(track, drawn, progress->place.sample).distance_m);
    hud->record_ms = ghost_lap_ms(ghost);
    hud->has_delta = distance_m > 0;
    hud->delta_s = ghost_delta_s(ghost, distance_m, lap_time_s(game));
}
