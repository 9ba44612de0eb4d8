#include "common/ai/lookout.h"

#define CURVED_GAP_M 50.f /* within this, the road is taken to turn by less than a half circle */

static bool is_stranded(const Situation *situation, const TrafficCar *car) {
    enum { LAUNCHED_TICK = RACE_COUNTDOWN_TICKS + 12 * TICK_HZ };
    const RoadCar *on_road = &car->on_road;
    const LinePoint *line = &situation->line->points[on_road->place.sample];
    /* On the grid everyone is slow for a while. */
    if (situation->tick < LAUNCHED_TICK)
        return on_road->facing.x < 0.6f || (car->crawled_s > 1 && on_road->onward_mps < 0.5f);
    return on_road->facing.x < 0.5f || on_road->onward_mps < 0.3f * line->speed_mps;
}

static Sighting see(const Situation *situation, const Traffic *traffic, int index, float along_m) {
    const TrafficCar *car = &traffic->cars[index];
    const RoadCar *own = &situation->on_road;
    Sighting seen = {car->on_road, along_m, .stranded = is_stranded(situation, car)};
    RoadCar *other = &seen.on_road;
    if (fabsf(along_m) < CURVED_GAP_M) {
        /* The way round the inside of a bend is shorter than the centre line. */
        float turn =
            det_atan2(vec2_cross(own->road, other->road), vec2_dot(own->road, other->road));
        seen.ahead_m -= turn * (own->place.offset_m + other->place.offset_m) / 2;
    }
    float age_s = clampf((float)(situation->tick - traffic->tick) * TICK_S, 0, 0.5f);
    seen.ahead_m += other->onward_mps * age_s;
    other->place.distance_m += other->onward_mps * age_s;
    other->place.offset_m += other->left_mps * age_s;

    seen.left_m = other->place.offset_m - own->place.offset_m;
    const Vec3 *own_half = &situation->model->box_half;
    const Vec3 *half = &race_setup_model(traffic->setup, index)->box_half;
    seen.gap_m = fabsf(seen.ahead_m) - own_half->x - maxf(other->half_length_m, half->y);
    /* Two cars at the same angle to the road take no more room than two that run along it. */
    float skew = fabsf(vec2_cross(own->facing, other->facing));
    seen.span_m = own_half->y + (seen.stranded ? other->half_width_m : half->y + skew * half->x);
    float faster_mps = own->onward_mps - other->onward_mps;
    seen.closing_mps = seen.ahead_m > 0 ? faster_mps : -faster_mps;
    if (other->onward_mps > 1)
        seen.slowing = minf(car->braking * 1.5f, 1) * situation->ability.braking * 0.85f;
    return seen;
}

/* Walks along the order of cars round the lap. Returns how many it went past. */
static int look(const Situation *situation, const Traffic *traffic, int direction, int most_cars,
                int most_seen, float reach_m, Lookout *lookout) {
    int count = traffic->setup->car_count, rank = traffic->cars[situation->index].rank, passed = 0;
    for (; passed < most_cars && most_seen; passed++) {
        rank += direction;
        rank = rank < 0 ? count - 1 : rank == count ? 0 : rank;
        const TrafficCar *car = &traffic->cars[traffic->order[rank]];
        float along_m = track_gap(situation->line->track, situation->on_road.place.distance_m,
                                  car->on_road.place.distance_m);
        /* The order is that of an older frame, in which this car was further back. */
        float towards_m = along_m * (float)direction;
        if (towards_m > reach_m || towards_m < -CURVED_GAP_M)
            break;
        if (!car->solid)
            continue;
        lookout->cars[lookout->count++] = see(situation, traffic, traffic->order[rank], along_m);
        most_seen--;
    }
    return passed;
}

void lookout_scan(const Situation *situation, const Traffic *traffic, Lookout *lookout) {
    lookout->count = 0;
    if (traffic->tick < 0)
        return;
    float speed = situation->speed_mps;
    float stopping_m = speed * speed / situation->line->envelope.at[0].braking;
    int others = traffic->setup->car_count - 1;
    others -= look(situation, traffic, -1, others, SIGHTINGS_BEHIND, 30, lookout);
    look(situation, traffic, 1, others, SIGHTINGS_AHEAD, 40 + stopping_m, lookout);
}
