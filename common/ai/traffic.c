#include "common/ai/traffic.h"

#define CRAWL_MPS 5.f

RoadCar road_car(const Track *track, const CarModel *model, TrackPlace place, Vec2 forward,
                 Vec2 velocity) {
    const RoadSample *before = &track->samples[place.sample];
    float t = clampf(place.distance_m / track->spacing_m - (float)place.sample, 0, 1);
    Vec2 road = vec2_normalize(vec2_lerp(before[0].direction, before[1].direction, t));
    Vec2 facing = {vec2_dot(road, forward), vec2_cross(road, forward)};
    Vec3 half = model->box_half;
    return (RoadCar){place,
                     road,
                     vec2_dot(road, velocity),
                     vec2_cross(road, velocity),
                     facing,
                     half.x * fabsf(facing.x) + half.y * fabsf(facing.y),
                     half.x * fabsf(facing.y) + half.y * fabsf(facing.x)};
}

float road_curvature(const Track *track, float distance_m, float offset_m) {
    float curvature = track_sample(track, (int)(distance_m / track->spacing_m))->curvature;
    return curvature / maxf(1 - curvature * offset_m, 0.3f);
}

Traffic *traffic_create(const RaceSetup *setup) {
    Traffic *traffic = memory_alloc(1, sizeof *traffic);
    traffic->setup = setup;
    traffic->tick = -1;
    for (int car = 0; car < setup->car_count; car++) {
        traffic->order[car] = traffic->cars[car].rank = car;
        traffic->cars[car].on_road.place.sample = TRACK_NO_HINT;
    }
    return traffic;
}

void traffic_free(Traffic *traffic) {
    free(traffic);
}

static void observe_car(Traffic *traffic, const Frame *frame, int index, float elapsed_s) {
    const Track *track = traffic->setup->track;
    TrafficCar *car = &traffic->cars[index];
    Vec3 position = frame_position(frame, index);
    Vec2 velocity = vec2_scale(vec3_xy(vec3_sub(position, car->position)), 1 / elapsed_s);
    float speed = vec2_length(velocity);
    bool jumped = traffic->tick < 0 || speed > CAR_SPEED_MAX;
    bool lost = jumped || elapsed_s > 1;
    TrackPlace place =
        track_locate(track, position, lost ? TRACK_NO_HINT : car->on_road.place.sample);
    float yaw = frame_value(frame, index, CHANNEL_YAW) * DEGREE;
    car->turning = jumped ? 0 : lerpf(car->turning, wrap_angle(yaw - car->yaw) / elapsed_s, 0.4f);
    car->yaw = yaw;
    car->on_road = road_car(track, race_setup_model(traffic->setup, index), place,
                            vec2_from_angle(yaw), jumped ? (Vec2){0} : velocity);
    car->position = position;
    car->progress_m = frame_value(frame, index, CHANNEL_PROGRESS);
    car->braking = (float)frame->cars[index].values[CHANNEL_BRAKE] / PEDAL_MAX;
    bool crawling = speed < CRAWL_MPS && frame->tick > RACE_COUNTDOWN_TICKS;
    car->crawled_s = crawling ? car->crawled_s + elapsed_s : 0;
    car->solid = !frame_has_status(frame, index, STATUS_GHOST);
}

static float distance_of(const Traffic *traffic, int car) {
    return traffic->cars[car].on_road.place.distance_m;
}

void traffic_observe(Traffic *traffic, const Frame *frame) {
    if (traffic->tick >= 0 && frame->tick / DECISION_TICKS <= traffic->tick / DECISION_TICKS)
        return;
    int count = traffic->setup->car_count;
    for (int car = 0; car < count; car++)
        observe_car(traffic, frame, car, (float)(frame->tick - traffic->tick) * TICK_S);
    traffic->tick = frame->tick;

    for (int i = 1; i < count; i++) {
        int car = traffic->order[i], j = i;
        for (; j > 0 && distance_of(traffic, traffic->order[j - 1]) > distance_of(traffic, car);
             j--)
            traffic->order[j] = traffic->order[j - 1];
        traffic->order[j] = car;
    }
    for (int i = 0; i < count; i++)
        traffic->cars[traffic->order[i]].rank = i;
}
