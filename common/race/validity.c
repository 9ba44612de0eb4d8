/* The check of a car's state that came from outside. */
#include "common/race/race.h"

/* False for a NaN. */
static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool excursion_is_valid(const Excursion *excursion, float reach_m) {
    return within(excursion->ticks, 0, RACE_MAX_COUNT) &&
           within(excursion->from_m, -reach_m * RACE_MAX_LAPS, reach_m) &&
           within(excursion->speed_mps, 0, 2 * CAR_SPEED_MAX) &&
           within(excursion->shortcut_m, 0, LIMIT_TRACK_M) && within(excursion->back_m, 0, 100);
}

static bool progress_is_valid(const Track *track, const Progress *progress) {
    float reach_m = 3 * track->length_m;
    for (int sector = 0; sector < LAP_SECTORS - 1; sector++)
        if (!within(progress->sector_ends_ms[sector], 0, RACE_MAX_MS))
            return false;
    return within(progress->place.sample, 0, track->sample_count - 1) &&
           within(progress->place.distance_m, 0, track->length_m) &&
           within(progress->place.offset_m, -4 * CAR_RANGE_M, 4 * CAR_RANGE_M) &&
           within(progress->lap_distance_m, -reach_m, reach_m) &&
           within(progress->laps, 0, RACE_MAX_COUNT) &&
           within(progress->next_gate, 1, track->gate_count) &&
           within(progress->lap_start_ms, 0, RACE_MAX_MS) &&
           within(progress->fault, 0, LAP_FAULT_COUNT - 1) && progress->status <= STATUS_ALL &&
           within(progress->ghost_ticks, 0, RACE_MAX_COUNT) && progress->reset_held <= 1 &&
           excursion_is_valid(&progress->excursion, reach_m);
}

bool race_car_is_valid(const RaceSetup *setup, int car, const RaceCar *state) {
    return car_state_valid(race_setup_model(setup, car), setup->track, &state->state) &&
           progress_is_valid(setup->track, &state->progress);
}
