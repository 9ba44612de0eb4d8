#include "common/race/pace.h"

#include "common/sim/performance.h"

void envelope_init(Envelope *envelope, const CarModel *model, Weather weather) {
    bool wet = weather == WEATHER_WET;
    for (int i = 0; i < ENVELOPE_SPEEDS; i++) {
        float speed = (float)(i * ENVELOPE_STEP_MPS);
        envelope->at[i] = (Ability){
            maxf(performance_cornering(model, wet, speed), 0.1f),
            maxf(performance_braking(model, wet, speed), 0.1f),
            performance_traction(model, wet, speed),
            performance_drive(model, speed),
            performance_drag(model, speed),
        };
    }
}

PacePoint pace_point(const Track *track, int sample, float step_m, float curvature) {
    enum { SPAN = 3 }; /* the suspension irons out anything shorter */
    const RoadSample *road = &track->samples[sample];
    float steepening =
        track_sample(track, sample + SPAN)->grade - track_sample(track, sample - SPAN)->grade;
    return (PacePoint){step_m, curvature, road->bank, road->grade,
                       steepening / (2 * SPAN * track->spacing_m)};
}

Ability pace_ability(const Envelope *envelope, const PacePoint *point, float speed_mps) {
    Ability ability = envelope_at(envelope, speed_mps);
    /* Dips and banking press the car's mass on the road, but add nothing to its downforce. Only a
     * part of such extra load is counted on, since tyres, springs and steering all make less of it.
     */
    float pressing =
        speed_mps * speed_mps * (point->dip - point->curvature * point->bank) / GRAVITY;
    pressing = minf(pressing, 0.3f * pressing);
    float load = maxf(1 + pressing * envelope->at[0].cornering / ability.cornering, 0.05f);
    ability.cornering *= load;
    ability.braking *= minf(load, 1);
    ability.traction *= load;
    return ability;
}

/* What one point asks of the tyres at one speed. */
typedef struct {
    Ability ability;
    float sideways; /* the part of the cornering grip in use */
} Demand;

static Demand demand_at(const Envelope *envelope, GripShare share, const PacePoint *point,
                        float speed) {
    Ability ability = pace_ability(envelope, point, speed);
    float needed = speed * speed * point->curvature + GRAVITY * point->bank;
    return (Demand){ability, fabsf(needed) / (ability.cornering * share.cornering)};
}

/* The part of the lengthwise grip that the friction ellipse leaves. */
static float spare_grip(const Demand *demand) {
    return sqrtf(maxf(1 - demand->sideways * demand->sideways, 0));
}

static float speed_after(float speed, float acceleration, float distance_m) {
    float square = speed * speed + 2 * acceleration * distance_m;
    return clampf(sqrtf(maxf(square, 0)), PACE_MIN_MPS, PACE_MAX_MPS);
}

float pace_accelerate(const Envelope *envelope, GripShare share, const PacePoint *point,
                      float speed_mps) {
    Demand demand = demand_at(envelope, share, point, speed_mps);
    float push = minf(demand.ability.drive, demand.ability.traction * spare_grip(&demand));
    return speed_after(speed_mps, push - demand.ability.drag - GRAVITY * point->grade,
                       point->step_m);
}

float pace_before_braking(const Envelope *envelope, GripShare share, const PacePoint *point,
                          float speed_mps) {
    Demand demand = demand_at(envelope, share, point, speed_mps);
    float brakes = demand.ability.braking * share.braking * spare_grip(&demand) *
                   (1 - share.turning_in * minf(demand.sideways, 1));
    return speed_after(speed_mps, brakes + demand.ability.drag + GRAVITY * point->grade,
                       point->step_m);
}

/* The highest speed up to `most_mps` at which the tyres hold. */
static float corner_speed(const Envelope *envelope, GripShare share, const PacePoint *point,
                          float most_mps) {
    if (demand_at(envelope, share, point, most_mps).sideways <= 1)
        return most_mps;
    float low = PACE_MIN_MPS, high = most_mps;
    for (int i = 0; i < 12; i++) {
        float middle = (low + high) / 2;
        if (demand_at(envelope, share, point, middle).sideways <= 1)
            low = middle;
        else
            high = middle;
    }
    return low;
}

float pace_plan(const Envelope *envelope, GripShare share, PacePoint *points, int count) {
    /* Each pass goes on into a second lap, until it meets what it found the first time. */
    float speed = PACE_MAX_MPS;
    for (int n = 2 * count - 1; n >= 0; n--) {
        PacePoint *point = &points[n % count];
        speed = corner_speed(envelope, share, point,
                             pace_before_braking(envelope, share, point, speed));
        if (n < count && speed >= point->limit_mps)
            break;
        point->limit_mps = speed;
    }
    speed = points[0].limit_mps;
    for (int n = 0; n < 2 * count; n++) {
        PacePoint *point = &points[n % count];
        speed = minf(speed, point->limit_mps);
        if (n >= count && speed >= point->speed_mps)
            break;
        point->speed_mps = speed;
        speed = pace_accelerate(envelope, share, point, speed);
    }
    double lap_s = 0;
    for (int i = 0; i < count; i++)
        lap_s += 2 * points[i].step_m / (points[i].speed_mps + points[(i + 1) % count].speed_mps);
    return (float)lap_s;
}
