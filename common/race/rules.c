#include "common/race/rules.h"

enum { GHOST_TICKS = 2 * TICK_HZ };

#define GATE_MARGIN_M 1.f /* beyond its reach, for a car that leans on the barrier */
#define REJOINED_M 30.f   /* so that both halves of a chicane make one excursion */

static void set_status(Progress *progress, Status status, bool on) {
    progress->status = on ? progress->status | status : progress->status & ~(uint32_t)status;
}

RaceEvent *rules_announce(const Ruling *ruling, RaceEventKind kind) {
    RaceEvent *event = &ruling->events[(*ruling->event_count)++];
    *event = (RaceEvent){kind, ruling->index, maxi(race_time_ms(ruling->tick + 1), 0)};
    return event;
}

static void void_lap(const Ruling *ruling, LapFault fault) {
    Progress *progress = &ruling->car->progress;
    if (progress->fault != LAP_VALID && !(progress->fault == LAP_OFF_TRACK && fault == LAP_CUT))
        return;
    progress->fault = fault;
    progress->status |= STATUS_LAP_VOID;
    RaceEvent *event = rules_announce(ruling, RACE_EVENT_VOID);
    event->lap_number = progress->laps + 1;
    event->fault = fault;
}

static float next_gate_m(const Track *track, const Progress *progress) {
    return progress->next_gate < track->gate_count ? track->gates[progress->next_gate].distance_m
                                                   : track->length_m;
}

double rules_distance_m(const Track *track, const Progress *progress) {
    double laps_m = (double)progress->laps * track->length_m;
    if (progress->status & STATUS_FINISHED)
        return laps_m;
    return laps_m + minf(progress->lap_distance_m, next_gate_m(track, progress));
}

RaceCar rules_start(const RaceSetup *setup, int index) {
    const Track *track = setup->track;
    const GridSlot *slot = &track->grid[index];
    RaceCar car = {car_place(race_setup_model(setup, index), track, slot->position,
                             slot->heading_rad, slot->sample)};
    car.progress.place = track_locate(track, car.state.position, slot->sample);
    car.progress.lap_distance_m = car.progress.place.distance_m - track->length_m;
    car.progress.next_gate = 1;
    set_status(&car.progress, STATUS_GHOST, setup->session != SESSION_RACE);
    return car;
}

static void make_ghost(Progress *progress) {
    progress->status |= STATUS_GHOST;
    progress->ghost_ticks = GHOST_TICKS;
}

/* Puts the car on the centre line, no further on than it has honestly come. */
static void reset(const Ruling *ruling) {
    const Track *track = ruling->setup->track;
    CarState *state = &ruling->car->state;
    Progress *progress = &ruling->car->progress;
    float distance_m = progress->lap_distance_m;
    if (progress->excursion.ticks)
        distance_m = minf(distance_m, progress->excursion.from_m);
    distance_m = minf(distance_m, next_gate_m(track, progress)) - 1;

    RoadSample road = track_section(track, distance_m);
    int sample =
        mini((int)(track_wrap(track, distance_m) / track->spacing_m), track->sample_count - 1);
    float nitro = state->nitro;
    *state = car_place(race_setup_model(ruling->setup, ruling->index), track, road.position,
                       det_atan2(road.direction.y, road.direction.x), sample);
    state->nitro = nitro;
    progress->place = track_locate(track, state->position, sample);
    progress->lap_distance_m = distance_m;
    progress->excursion = (Excursion){0};
    progress->status |= STATUS_RESET;
    make_ghost(progress);
    if (progress->status & STATUS_FINISHED)
        return;
    rules_announce(ruling, RACE_EVENT_RESET);
    void_lap(ruling, LAP_RESET);
}

void rules_before_move(const Ruling *ruling, CarInput input) {
    Progress *progress = &ruling->car->progress;
    if (input.presence == PRESENCE_RETIRED &&
        !(progress->status & (STATUS_RETIRED | STATUS_FINISHED))) {
        progress->status &= STATUS_LAP_VOID;
        progress->status |= STATUS_RETIRED;
        rules_announce(ruling, RACE_EVENT_RETIRE);
    }
    bool absent = input.presence != PRESENCE_DRIVING || progress->status & STATUS_RETIRED;
    set_status(progress, STATUS_AWAY, input.presence == PRESENCE_AWAY);
    if (absent)
        make_ghost(progress);
    else if (progress->ghost_ticks)
        progress->ghost_ticks--;

    bool held = input.buttons & BUTTON_RESET;
    progress->status &= ~(uint32_t)STATUS_RESET;
    if (held && !progress->reset_held && !absent && ruling->tick >= RACE_COUNTDOWN_TICKS)
        reset(ruling);
    progress->reset_held = held;
}

static bool is_off_track(const Ruling *ruling) {
    const Track *track = ruling->setup->track;
    const CarState *state = &ruling->car->state;
    TrackPlace place = ruling->car->progress.place;
    const RoadSide *sides = track->samples[place.sample].sides;
    if (place.offset_m < sides[SIDE_LEFT].edge_m && -place.offset_m < sides[SIDE_RIGHT].edge_m)
        return false;
    for (int wheel = 0; wheel < WHEELS; wheel++) {
        Vec3 hub = car_wheel_position(race_setup_model(ruling->setup, ruling->index), wheel);
        Vec3 position = vec3_add(state->position, quat_apply(state->orientation, hub));
        if (track_ground(track, position, place.sample).on_track)
            return false;
    }
    return true;
}

static void judge_excursion(const Ruling *ruling) {
    Progress *progress = &ruling->car->progress;
    int32_t gain_ms = shortcut_gain_ms(ruling->par, &progress->excursion, progress->lap_distance_m,
                                       vec3_length(ruling->car->state.velocity));
    progress->excursion = (Excursion){0};
    if (!gain_ms)
        return;
    rules_announce(ruling, RACE_EVENT_PENALTY)->duration_ms = gain_ms;
    if (!(progress->status & STATUS_FINISHED))
        void_lap(ruling, LAP_CUT);
}

static void watch_track_limits(const Ruling *ruling, float before_m) {
    Progress *progress = &ruling->car->progress;
    Excursion *excursion = &progress->excursion;
    bool off = is_off_track(ruling);
    set_status(progress, STATUS_OFF_TRACK, off);
    if (!off && !excursion->ticks)
        return;
    float speed = vec2_length(vec3_xy(ruling->car->state.velocity)), driven_m = speed * TICK_S;
    if (!excursion->ticks++) {
        excursion->from_m = before_m;
        excursion->speed_mps = speed;
    }
    if (off) {
        void_lap(ruling, LAP_OFF_TRACK);
        float unearned_m = progress->lap_distance_m - before_m - driven_m;
        excursion->shortcut_m = minf(excursion->shortcut_m + maxf(unearned_m, 0), LIMIT_TRACK_M);
        excursion->back_m = 0;
    } else if ((excursion->back_m += driven_m) >= REJOINED_M) {
        judge_excursion(ruling);
    }
}

static void watch_direction(const Ruling *ruling) {
    Progress *progress = &ruling->car->progress;
    const CarState *state = &ruling->car->state;
    Vec2 road = ruling->setup->track->samples[progress->place.sample].direction;
    float onward_mps = vec2_dot(vec3_xy(state->velocity), road);
    bool was_wrong = progress->status & STATUS_WRONG_WAY;
    if (!was_wrong && onward_mps > -1)
        return;
    /* Backing gently out of trouble is not the wrong way. */
    float facing = vec2_dot(vec3_xy(car_forward(state)), road);
    bool wrong = was_wrong ? facing < 0 || onward_mps < -1 : facing < -0.2f || onward_mps < -8;
    set_status(progress, STATUS_WRONG_WAY, wrong);
    if (wrong && !was_wrong)
        rules_announce(ruling, RACE_EVENT_WRONG_WAY);
}

void rules_finish(const Ruling *ruling, int32_t time_ms) {
    Progress *progress = &ruling->car->progress;
    progress->status = STATUS_FINISHED | STATUS_GHOST;
    if (progress->excursion.ticks)
        judge_excursion(ruling);
    rules_announce(ruling, RACE_EVENT_FINISH)->time_ms = time_ms;
}

static void announce_timing(const Ruling *ruling, RaceEventKind kind, int index, int32_t from_ms,
                            int32_t time_ms) {
    RaceEvent *event = rules_announce(ruling, kind);
    event->time_ms = time_ms;
    event->lap_number = ruling->car->progress.laps + 1;
    event->index = index;
    event->duration_ms = time_ms - from_ms;
}

static void complete_lap(const Ruling *ruling, int32_t time_ms) {
    Progress *progress = &ruling->car->progress;
    const int32_t *ends = progress->sector_ends_ms;
    RaceEvent *event = rules_announce(ruling, RACE_EVENT_LAP);
    event->time_ms = time_ms;
    event->lap = (Lap){ruling->index,
                       ++progress->laps,
                       time_ms - progress->lap_start_ms,
                       {ends[0] - progress->lap_start_ms, ends[1] - ends[0], time_ms - ends[1]},
                       progress->fault};
    progress->lap_start_ms = time_ms;
    progress->next_gate = 1;
    progress->fault = LAP_VALID;
    progress->status &= ~(uint32_t)STATUS_LAP_VOID;
    progress->lap_distance_m -= ruling->setup->track->length_m;
    if (progress->excursion.ticks)
        progress->excursion.from_m -= ruling->setup->track->length_m;
    if (progress->laps == ruling->setup->laps)
        rules_finish(ruling, time_ms);
}

static void pass_gate(const Ruling *ruling, int gate, int32_t time_ms) {
    Progress *progress = &ruling->car->progress;
    announce_timing(ruling, RACE_EVENT_SPLIT, gate, progress->lap_start_ms, time_ms);
    for (int sector = 0; sector < LAP_SECTORS; sector++) {
        if (gate != ruling->setup->track->sector_gates[(sector + 1) % LAP_SECTORS])
            continue;
        int32_t from_ms = sector ? progress->sector_ends_ms[sector - 1] : progress->lap_start_ms;
        announce_timing(ruling, RACE_EVENT_SECTOR, sector, from_ms, time_ms);
        if (sector < LAP_SECTORS - 1)
            progress->sector_ends_ms[sector] = time_ms;
    }
    progress->next_gate++;
    if (gate == 0)
        complete_lap(ruling, time_ms);
}

static void watch_gates(const Ruling *ruling, float before_m) {
    const Track *track = ruling->setup->track;
    Progress *progress = &ruling->car->progress;
    float gate_m = next_gate_m(track, progress), now_m = progress->lap_distance_m;
    if (now_m < gate_m)
        progress->status &= ~(uint32_t)STATUS_MISSED_CHECKPOINT;
    if (now_m < gate_m || progress->status & STATUS_MISSED_CHECKPOINT)
        return;

    int gate = progress->next_gate % track->gate_count;
    Side side = progress->place.offset_m > 0 ? SIDE_LEFT : SIDE_RIGHT;
    if (fabsf(progress->place.offset_m) > track->gates[gate].reach_m[side] + GATE_MARGIN_M) {
        progress->status |= STATUS_MISSED_CHECKPOINT;
        rules_announce(ruling, RACE_EVENT_MISSED_CHECKPOINT)->index = gate;
        void_lap(ruling, LAP_MISSED_CHECKPOINT);
        return;
    }
    double fraction = before_m < gate_m ? (gate_m - before_m) / (now_m - before_m) : 0;
    pass_gate(ruling, gate, (int32_t)(race_time_s(ruling->tick + fraction) * 1000 + 0.5));
}

/* The lap distance at the car's place, in the turn of the lap nearest to where it was. A car that
 * goes right round, backwards or past a missed gate, comes up to its next gate again. */
static float unwrapped_distance_m(const Track *track, const Progress *progress) {
    enum { APPROACH_M = 20 };
    float distance_m = progress->place.distance_m, gate_m = next_gate_m(track, progress);
    int turns = round_to_int((progress->lap_distance_m - distance_m) / track->length_m);
    distance_m += (float)turns * track->length_m;
    if (distance_m > gate_m + track->length_m - APPROACH_M)
        return distance_m - track->length_m;
    if (distance_m < gate_m - 2 * track->length_m)
        return distance_m + track->length_m;
    return distance_m;
}

void rules_after_move(const Ruling *ruling) {
    const Track *track = ruling->setup->track;
    Progress *progress = &ruling->car->progress;
    float before_m = progress->lap_distance_m;
    progress->place = track_locate(track, ruling->car->state.position, progress->place.sample);
    if (progress->status & STATUS_RETIRED)
        return;
    if (progress->status & STATUS_FINISHED) {
        progress->lap_distance_m = progress->place.distance_m;
        progress->next_gate = track->gate_count; /* so that a reset leaves it where it is */
        return;
    }
    progress->lap_distance_m = unwrapped_distance_m(track, progress);
    if (ruling->tick < RACE_COUNTDOWN_TICKS)
        return;
    watch_direction(ruling);
    watch_track_limits(ruling, before_m);
    watch_gates(ruling, before_m);
}
