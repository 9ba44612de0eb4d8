#include "common/ai/lookout.h"

#define ANTICIPATION_S 0.8f
#define CURVED_GAP_M 50.f /* within this, the road is taken to turn by less than a half circle */

static bool is_stranded(const Situation *situation, const TrafficCar *car) {
    enum { LAUNCHED_TICK = RACE_COUNTDOWN_TICKS + 12 * TICK_HZ };
    const RoadCar *on_road = &car->on_road;
    const LinePoint *line = &situation->line->points[on_road->place.sample];
    /* On the grid everyone is slow for a while. */
    if (situation->tick < LAUNCHED_TICK)
        return on_road->facing.x < 0.6f || (car->crawled_s > 1 && on_road->onward_mps < 0.5f);
    return on_road->facing.x < 0.5f || on_road->onward_mps < minf(0.25f * line->speed_mps, 7);
}

/* A car against the racing line, which is smooth where the centre line may weave. */
typedef struct {
    float left_m, angle; /* the angle is the line's, to the road */
    float onward_mps, left_mps;
} OnLine;

static OnLine against_line(const RacingLine *line, const RoadCar *car) {
    LinePoint point = racing_line_lane(line, car->place.distance_m, 0);
    float square = point.angle * point.angle;
    Vec2 along = {1 - square / 2 + square * square / 24, point.angle * (1 - square / 6)};
    Vec2 velocity = {car->onward_mps, car->left_mps};
    return (OnLine){(car->place.offset_m - point.offset_m) * along.x, point.angle,
                    vec2_dot(along, velocity), vec2_cross(along, velocity)};
}

/* From centre to centre: the way round the inside of a bend is shorter than the centre line. */
static float distance_ahead_m(const RoadCar *own, const RoadCar *other, float along_m) {
    if (fabsf(along_m) > CURVED_GAP_M)
        return along_m;
    float turn = det_atan2(vec2_cross(own->road, other->road), vec2_dot(own->road, other->road));
    return along_m - turn * (own->place.offset_m + other->place.offset_m) / 2;
}

/* A stranded car is a fixed spot on the road. */
static void place_stranded(const Situation *situation, Sighting *seen) {
    TrackPlace own = situation->on_road.place;
    seen->left_m = seen->on_road.place.offset_m - own.offset_m;
    seen->left_mps = seen->on_road.left_mps;
    seen->curvature = road_curvature(situation->line->track, own.distance_m, own.offset_m);
    seen->span_m = situation->model->box_half.y + seen->on_road.half_width_m;
}

/* A racing one is measured along and across the racing line, at whatever angle that runs. */
static void place_racing(const Situation *situation, const OnLine *own_line, const OnLine *line,
                         Vec3 half_size, Sighting *seen) {
    const RoadCar *own = &situation->on_road, *other = &seen->on_road;
    float across_m = other->place.offset_m - own->place.offset_m;
    seen->ahead_m += across_m * (own_line->angle + line->angle) / 2;
    seen->ahead_m *= 1 - own_line->angle * line->angle / 2;
    /* Staggered cars that both point across the line are nearer than their offsets say. */
    float heading = (own->facing.y - own_line->angle + other->facing.y - line->angle) / 2;
    float stagger_m = clampf(seen->ahead_m, -2 * half_size.x, 2 * half_size.x);
    seen->left_m = line->left_m - own_line->left_m - stagger_m * heading;
    seen->left_mps = own->left_mps + line->left_mps - own_line->left_mps;
    if (stagger_m == seen->ahead_m)
        seen->left_mps -= heading * (line->onward_mps - own_line->onward_mps);
    float skew = vec2_cross(own->facing, other->facing) + own_line->angle - line->angle;
    seen->span_m = situation->model->box_half.y + half_size.y + half_size.x * minf(fabsf(skew), 1);
}

static bool is_alongside(const Sighting *seen) {
    float soon_m = (seen->stranded ? 0 : 1) + ANTICIPATION_S * maxf(seen->closing_mps, 0);
    return seen->gap_m < soon_m &&
           fabsf(seen->left_m) > (seen->gap_m < 0 ? 0.3f : 0.75f) * seen->span_m;
}

static Sighting see(const Situation *situation, const OnLine *own_line, const Traffic *traffic,
                    int index, float along_m) {
    const TrafficCar *car = &traffic->cars[index];
    const CarModel *model = race_setup_model(traffic->setup, index);
    Sighting seen = {car->on_road, .stranded = is_stranded(situation, car)};
    RoadCar *other = &seen.on_road;
    OnLine line = against_line(situation->line, other);

    /* A client's frames are older than its own car, so the other is carried forward. */
    float age_s = clampf((float)(situation->tick - traffic->tick) * TICK_S, 0, 0.5f);
    seen.ahead_m =
        distance_ahead_m(&situation->on_road, other, along_m) + other->onward_mps * age_s;
    other->place.distance_m += other->onward_mps * age_s;
    other->place.offset_m += other->left_mps * age_s;
    line.left_m += line.left_mps * age_s;

    if (seen.stranded) {
        place_stranded(situation, &seen);
    } else {
        place_racing(situation, own_line, &line, model->box_half, &seen);
        seen.curvature = car->turning / maxf(line.onward_mps, 5);
    }
    seen.gap_m = fabsf(seen.ahead_m) - situation->model->box_half.x -
                 maxf(other->half_length_m, model->box_half.y);
    float faster_mps = own_line->onward_mps - line.onward_mps;
    seen.closing_mps = seen.ahead_m > 0 ? faster_mps : -faster_mps;
    if (other->onward_mps > 1)
        seen.slowing = minf(car->braking * brake_deceleration(&model->spec),
                            0.9f * situation->ability.braking);
    float lead_m = car->progress_m - traffic->cars[situation->index].progress_m - along_m;
    seen.laps_ahead = round_to_int(lead_m / situation->line->track->length_m);
    seen.alongside = is_alongside(&seen);
    return seen;
}

static void insert(Lookout *lookout, Sighting seen) {
    int at = lookout->count++;
    for (; at > 0 && lookout->cars[at - 1].ahead_m > seen.ahead_m; at--)
        lookout->cars[at] = lookout->cars[at - 1];
    lookout->cars[at] = seen;
}

/* Walks along the order of cars round the lap. Returns how many it went past. */
static int look(const Situation *situation, const Traffic *traffic, int direction, int most_cars,
                int most_seen, float reach_m, Lookout *lookout) {
    int count = traffic->setup->car_count, rank = traffic->cars[situation->index].rank, passed = 0;
    OnLine own = against_line(situation->line, &situation->on_road);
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
        /* A ghost can drive on through what it was stuck behind. */
        bool ghost = situation->car->progress.status & STATUS_GHOST;
        if (!car->solid || (ghost && is_stranded(situation, car)))
            continue;
        insert(lookout, see(situation, &own, traffic, traffic->order[rank], along_m));
        most_seen--;
    }
    return passed;
}

void lookout_scan(const Situation *situation, const Traffic *traffic, Lookout *lookout) {
    lookout->count = 0;
    if (traffic->tick < 0 || situation->car->progress.status & STATUS_FINISHED)
        return;
    float speed = situation->speed_mps;
    float stopping_m = speed * speed / situation->line->par.envelope.at[0].braking;
    int others = traffic->setup->car_count - 1;
    others -= look(situation, traffic, -1, others, SIGHTINGS_BEHIND, 30, lookout);
    look(situation, traffic, 1, others, SIGHTINGS_AHEAD, 40 + stopping_m, lookout);
}
