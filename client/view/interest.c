#include "client/view/interest.h"

#define START_S 5.0 /* for which the field is getting away */
#define PARKED_MPS 3.0f
#define FIGHT_GAP_S 1.2f
#define RUN_TO_THE_FLAG_S 7.0f
enum { BUILD_UP_MS = 4000, AFTERMATH_MS = 2500 };

/* The front of the field matters most. */
static float standing_weight(const CarView *car) {
    return 0.45f + 0.55f / sqrtf((float)maxi(car->place, 1));
}

/* From 0, with nobody near, to 1, on the tail of a rival for position. */
static float closeness(const Moment *moment, const CarView *car) {
    float speed_mps = maxf(vec3_length(car->velocity), 10);
    for (int i = 0; i < moment->car_count; i++) {
        const CarView *ahead = &moment->cars[i];
        if (ahead->place != car->place - 1 || vec3_length(ahead->velocity) < PARKED_MPS)
            continue;
        /* Progress tells a car a lap ahead from one just ahead. */
        float gap_m = maxf(vec3_distance(ahead->position, car->position),
                           fabsf(ahead->progress_m - car->progress_m) / 2);
        return smoothstepf(FIGHT_GAP_S, 0.1f, gap_m / speed_mps);
    }
    return 0;
}

static bool is_about_to_win(const RaceSetup *setup, const CarView *car) {
    float left_m = (float)setup->laps * setup->track->length_m - car->progress_m;
    return setup->laps && car->place == 1 && left_m > -20 &&
           left_m < RUN_TO_THE_FLAG_S * vec3_length(car->velocity);
}

static Interest rate_running(const RaceSetup *setup, const Moment *moment, int index) {
    const CarView *car = &moment->cars[index];
    bool race = setup->session == SESSION_RACE, starting = moment->time_s < START_S;
    float fight = race && !starting ? closeness(moment, car) : 0;
    Interest interest = {(1 + 4 * fight) * standing_weight(car), .chasing = fight > 0.2f,
                         .eventful = starting};
    interest.parked = (car->status & (STATUS_RETIRED | STATUS_AWAY)) ||
                      (!starting && vec3_length(car->velocity) < PARKED_MPS);
    if (!setup->entrants[index].is_bot && !starting)
        interest.score *= 1.3f;
    if (race && is_about_to_win(setup, car)) {
        interest.score += 20;
        interest.eventful = true;
    } else if (car->status & STATUS_FINISHED || (!race && car->status & STATUS_LAP_VOID)) {
        interest.score *= 0.1f;
    }
    return interest;
}

/* What only tidies up after an incident, such as a reset, is worth nothing. */
static float drama(const Highlight *highlight) {
    switch (highlight->kind) {
    case HIGHLIGHT_COLLISION:
    case HIGHLIGHT_CRASH:
        return minf(3 + 0.7f * highlight->speed_mps, 16);
    case HIGHLIGHT_OVERTAKE:
    case HIGHLIGHT_OFF_TRACK:
        return 5;
    default:
        return 0;
    }
}

void interest_rate(const RaceSetup *setup, const Moment *moment, const Highlights *highlights,
                   Interest *interests) {
    float dramas[LIMIT_CARS] = {0};
    int32_t now_ms = (int32_t)lround(moment->time_s * 1000);
    for (int i = highlights_first_from(highlights, now_ms - AFTERMATH_MS);
         i < highlights->list.count && highlights->list.items[i].time_ms < now_ms + BUILD_UP_MS;
         i++) {
        const Highlight *highlight = &highlights->list.items[i];
        dramas[highlight->car] = maxf(dramas[highlight->car], drama(highlight));
        if (highlight->kind == HIGHLIGHT_COLLISION)
            dramas[highlight->other] = maxf(dramas[highlight->other], drama(highlight));
    }
    for (int car = 0; car < moment->car_count; car++) {
        interests[car] = rate_running(setup, moment, car);
        interests[car].score += dramas[car] * standing_weight(&moment->cars[car]);
        interests[car].eventful |= dramas[car] > 0;
    }
}
