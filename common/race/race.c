#include "common/race/race.h"

#include <string.h>

#include "common/race/rules.h"

enum {
    CONTACT_QUIET_TICKS = TICK_HZ / 2, /* one scrape is one event */
    LEAST_GRACE_MS = 60 * 1000,
};

#define LEAST_CONTACT_MPS 1.f

/* What the race keeps that belongs to no one car's state. */
typedef struct Marshals {
    Par pars[RACE_MAX_MODELS];
    Standing order[LIMIT_CARS];
    int32_t flag_ms; /* when the first car finished; 0 before */
    int32_t end_ms;
    bool over;
    struct {
        int32_t quiet_until;
        float speed_mps;
    } contacts[LIMIT_CARS];
} Marshals;

static void classify(Race *race) {
    Standing *order = race->marshals->order;
    for (int i = 0; i < race->car_count; i++)
        order[i] = race->standings[order[i].car];
    standings_sort(race->setup->session, order, race->car_count);
    for (int i = 0; i < race->car_count; i++)
        race->standings[order[i].car].position = order[i].position;
}

Race *race_create(const RaceSetup *setup) {
    Race *race = memory_alloc(1, sizeof *race);
    Marshals *marshals = race->marshals = memory_alloc(1, sizeof *marshals);
    race->setup = setup;
    race->car_count = setup->car_count;
    race->events = memory_alloc(setup->car_count * RULES_EVENTS_PER_CAR, sizeof *race->events);
    marshals->end_ms = setup->time_limit_ms ? setup->time_limit_ms : LIMIT_RECORDING_S * 1000;
    for (int i = 0; i < setup->model_count; i++)
        par_init(&marshals->pars[i], setup, setup->models[i]);
    for (int car = 0; car < race->car_count; car++) {
        race->cars[car] = rules_start(setup, car);
        race->standings[car] = marshals->order[car] = (Standing){
            .car = car, .distance_m = rules_distance_m(setup->track, &race->cars[car].progress)};
    }
    classify(race);
    return race;
}

void race_free(Race *race) {
    if (!race)
        return;
    for (int i = 0; i < RACE_MAX_MODELS; i++)
        par_free(&race->marshals->pars[i]);
    free(race->marshals);
    free(race->events);
    free(race);
}

static Ruling ruling_for(const Race *race, int index, RaceCar *car, int32_t tick, RaceEvent *events,
                         int *event_count) {
    const Par *par = &race->marshals->pars[race->setup->entrants[index].model];
    return (Ruling){race->setup, par, index, car, tick, events, event_count};
}

static World world_of(const RaceSetup *setup) {
    return (World){setup->track, setup->weather == WEATHER_WET};
}

/* Applies the rules that come before a move, and gives the car as the simulation takes it. */
static WorldCar prepare_move(const Ruling *ruling, CarInput input) {
    rules_before_move(ruling, input);
    uint32_t status = ruling->car->progress.status;
    if (status & STATUS_RETIRED)
        input.presence = PRESENCE_RETIRED;
    return (WorldCar){.model = race_setup_model(ruling->setup, ruling->index),
                      .state = &ruling->car->state,
                      .input = input,
                      .held = ruling->tick < RACE_COUNTDOWN_TICKS,
                      .ghost = status & STATUS_GHOST};
}

static void report_contact(Race *race, const Ruling *ruling, const WorldCar *cars) {
    int car = ruling->index;
    const Impact *impact = &cars[car].impact;
    if (impact->speed_mps < LEAST_CONTACT_MPS || impact->kind == IMPACT_GROUND ||
        ruling->car->progress.status & (STATUS_FINISHED | STATUS_RETIRED))
        return;
    int other = impact->kind == IMPACT_CAR ? impact->other : -1;
    if (race->tick < race->marshals->contacts[car].quiet_until &&
        impact->speed_mps < 2 * race->marshals->contacts[car].speed_mps)
        return;
    /* Both cars fall quiet, so the other does not report the same hit. */
    for (int i = 0, involved[] = {car, other}; i < 2 && involved[i] >= 0; i++) {
        race->marshals->contacts[involved[i]].quiet_until = race->tick + CONTACT_QUIET_TICKS;
        race->marshals->contacts[involved[i]].speed_mps = impact->speed_mps;
    }
    RaceEvent *event = rules_announce(ruling, RACE_EVENT_CONTACT);
    event->other = other;
    event->position = impact->point;
    event->speed_mps = impact->speed_mps;
}

/* Whether no solid car overlaps this one, or is about to run into it. */
static bool is_clear(const WorldCar *cars, int count, int car) {
    const WorldCar *ghost = &cars[car];
    for (const WorldCar *other = cars; other < cars + count; other++) {
        if (other->ghost)
            continue;
        Vec3 apart = vec3_sub(other->state->position, ghost->state->position);
        Vec3 closing = vec3_sub(ghost->state->velocity, other->state->velocity);
        float nearest_s = vec3_dot(apart, closing) / (vec3_dot(closing, closing) + 1);
        Vec3 nearest = vec3_add_scaled(apart, closing, -clampf(nearest_s, 0, 1.5f));
        if (vec3_length(nearest) < ghost->model->box_half.y + other->model->box_half.y + 1 ||
            world_cars_overlap(ghost, other, 0.5f))
            return false;
    }
    return true;
}

static void solidify_ghosts(Race *race, WorldCar *cars) {
    if (race->setup->session != SESSION_RACE)
        return;
    for (int car = 0; car < race->car_count; car++) {
        Progress *progress = &race->cars[car].progress;
        if (!cars[car].ghost || progress->ghost_ticks || progress->status & STATUS_FINISHED ||
            !is_clear(cars, race->car_count, car))
            continue;
        progress->status &= ~(uint32_t)STATUS_GHOST;
        cars[car].ghost = false;
        race->disturbed[car] = true;
    }
}

static void sort_events(Race *race) {
    for (int i = 1; i < race->event_count; i++) {
        RaceEvent event = race->events[i];
        int j = i;
        for (; j > 0 && race->events[j - 1].time_ms > event.time_ms; j--)
            race->events[j] = race->events[j - 1];
        race->events[j] = event;
    }
}

/* From the instant that the winner finishes, every car that ends a lap has finished too. The rest
 * have the time of two of the winner's laps to get there. */
static void wave_flag(Race *race, const Ruling *rulings) {
    Marshals *marshals = race->marshals;
    for (int i = 0, count = race->event_count; i < count; i++) {
        const RaceEvent *event = &race->events[i];
        if (event->kind != RACE_EVENT_LAP)
            continue;
        if (race->cars[event->car].progress.status & STATUS_FINISHED) {
            if (marshals->flag_ms)
                continue;
            marshals->flag_ms = event->time_ms;
            int32_t grace_ms = maxi(2 * (event->time_ms / event->lap.number), LEAST_GRACE_MS);
            marshals->end_ms = mini(marshals->end_ms, event->time_ms + grace_ms);
        } else if (marshals->flag_ms && race->setup->session == SESSION_RACE) {
            rules_finish(&rulings[event->car], event->time_ms);
            race->disturbed[event->car] = true;
        }
    }
}

/* A car that is still running has no time to add a penalty to, so it loses the distance. */
static void charge_penalties(Race *race) {
    for (int car = 0; car < race->car_count; car++) {
        Standing *standing = &race->standings[car];
        if (!standing->finished && standing->distance_m > 0 && standing->penalty_ms) {
            double time_ms = race_time_ms(race->tick);
            standing->distance_m *= time_ms / (time_ms + standing->penalty_ms);
        }
    }
}

static void update_standings(Race *race) {
    for (int i = 0; i < race->event_count; i++)
        standing_apply(&race->standings[race->events[i].car], &race->events[i]);
    bool running = false;
    for (int car = 0; car < race->car_count; car++) {
        Standing *standing = &race->standings[car];
        standing->distance_m = rules_distance_m(race->setup->track, &race->cars[car].progress);
        running |= !standing->finished && !standing->retired;
    }
    race->marshals->over = !running || race_time_ms(race->tick) >= race->marshals->end_ms;
    if (race->marshals->over)
        charge_penalties(race);
    classify(race);
}

void race_step(Race *race, const CarInput *inputs) {
    Ruling rulings[LIMIT_CARS];
    WorldCar cars[LIMIT_CARS];
    race->event_count = 0;
    for (int car = 0; car < race->car_count; car++) {
        race->inputs[car] = inputs[car];
        rulings[car] =
            ruling_for(race, car, &race->cars[car], race->tick, race->events, &race->event_count);
        cars[car] = prepare_move(&rulings[car], inputs[car]);
    }
    World world = world_of(race->setup);
    world_find_slipstreams(cars, race->car_count);
    world_step(&world, cars, race->car_count);
    for (int car = 0; car < race->car_count; car++) {
        race->slipstreams[car] = cars[car].slipstream;
        race->disturbed[car] = cars[car].touched || race->cars[car].progress.status & STATUS_RESET;
        report_contact(race, &rulings[car], cars);
        rules_after_move(&rulings[car]);
    }
    solidify_ghosts(race, cars);
    race->tick++;
    if (race->marshals->over) {
        race->event_count = 0;
        return;
    }
    sort_events(race);
    wave_flag(race, rulings);
    sort_events(race);
    update_standings(race);
}

bool race_is_over(const Race *race) {
    return race->marshals->over;
}

void race_standings(const Race *race, Standing *standings) {
    memcpy(standings, race->marshals->order, race->car_count * sizeof *standings);
}

bool race_step_alone(const Race *race, RaceCar *car, const LoneStep *step) {
    RaceEvent unheard[RULES_EVENTS_PER_CAR];
    int event_count = 0, count = 0, own = 0;
    Ruling ruling = ruling_for(race, step->car, car, step->tick, unheard, &event_count);

    /* The cars keep the order that they have in the race, which is that of its contacts. */
    for (int i = 0; i < step->rival_count; i++)
        own += step->rivals[i].car < step->car;
    WorldCar cars[LIMIT_CARS];
    CarState states[LIMIT_CARS];
    for (; count < step->rival_count; count++) {
        const Obstacle *rival = &step->rivals[count];
        states[count] =
            (CarState){rival->position, rival->orientation, rival->velocity, rival->spin};
        cars[count + (count >= own)] =
            (WorldCar){.model = race_setup_model(race->setup, rival->car),
                       .state = &states[count],
                       .obstacle = true};
    }
    cars[own] = prepare_move(&ruling, step->input);
    cars[own].slipstream = step->slipstream;
    World world = world_of(race->setup);
    world_step(&world, cars, count + 1);
    rules_after_move(&ruling);
    return cars[own].touched != 0;
}
