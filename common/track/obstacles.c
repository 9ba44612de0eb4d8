/* Finding the barriers and colliders near a place. */
#include <string.h>

#include "common/track/index.h"

#define BARRIER_MARGIN_M 1.0f
#define MAX_CLEAR_M 16.0f

static Collider pier_collider(const Track *track, const Pier *pier) {
    const RoadSample *deck = &track->samples[pier->sample];
    return (Collider){
        COLLIDER_BOX,
        vec3_from_xy(vec3_xy(deck->position), (pier->foot_m + pier->top_m) / 2),
        quat_from_axis((Vec3){0, 0, 1}, det_atan2(deck->direction.y, deck->direction.x)),
        {pier->half_thickness_m, pier->half_width_m, (pier->top_m - pier->foot_m) / 2}};
}

static void add_colliders(Track *track) {
    int most = track->collider_count + 2 * track->prop_count + track->pier_count;
    Collider *colliders = memory_alloc((size_t)most, sizeof(Collider));
    int count = track->collider_count;
    memcpy(colliders, track->colliders, (size_t)count * sizeof(Collider));
    for (const Prop *prop = track->props; prop < track->props + track->prop_count; prop++) {
        const PropModel *model = &track->prop_models[prop->model];
        Vec3 half = vec3_scale(model->solid_m, prop->scale / 2);
        Quat turn = quat_from_axis((Vec3){0, 0, 1}, prop->heading_rad);
        int boxes = minf(half.x, minf(half.y, half.z)) <= 0 ? 0 : model->legs_m > 0 ? 2 : 1;
        for (int leg = 0; leg < boxes; leg++) {
            Vec3 centre = {0, side_sign(leg) * model->legs_m * prop->scale, half.z};
            colliders[count++] = (Collider){
                COLLIDER_BOX, vec3_add(prop->position, quat_apply(turn, centre)), turn, half};
        }
    }
    for (int i = 0; i < track->pier_count; i++)
        colliders[count++] = pier_collider(track, &track->piers[i]);
    free(track->colliders);
    track->colliders = colliders;
    track->collider_count = count;
}

static Box2 collider_bounds(const Collider *collider) {
    Mat3 axes = mat3_from_quat(collider->orientation);
    Vec3 half = collider->half_size_m;
    Vec2 reach = {vec3_dot(half, (Vec3){fabsf(axes.x.x), fabsf(axes.y.x), fabsf(axes.z.x)}),
                  vec3_dot(half, (Vec3){fabsf(axes.x.y), fabsf(axes.y.y), fabsf(axes.z.y)})};
    Vec2 centre = vec3_xy(collider->centre);
    return (Box2){vec2_sub(centre, reach), vec2_add(centre, reach)};
}

/* The point of a barrier's foot that is nearest in plan. */
static Vec3 nearest_on_barrier(const Barrier *barrier, Vec2 position) {
    Vec2 along = vec3_xy(vec3_sub(barrier->to, barrier->from));
    float t = vec2_dot(vec2_sub(position, vec3_xy(barrier->from)), along) / vec2_dot(along, along);
    return vec3_lerp(barrier->from, barrier->to, clampf(t, 0, 1));
}

static bool barrier_is_near(const Barrier *barrier, Vec3 centre, float radius_m) {
    Vec3 apart = vec3_sub(centre, nearest_on_barrier(barrier, vec3_xy(centre)));
    return vec2_dot(vec3_xy(apart), vec3_xy(apart)) <= radius_m * radius_m &&
           apart.z >= -BARRIER_MARGIN_M - radius_m &&
           apart.z <= barrier->height_m + BARRIER_MARGIN_M + radius_m;
}

/* Judged by the box that holds it. */
static bool collider_is_near(const Collider *collider, Vec3 centre, float radius_m) {
    Vec3 local =
        quat_apply(quat_inverse(collider->orientation), vec3_sub(centre, collider->centre));
    Vec3 outside = {maxf(0, fabsf(local.x) - collider->half_size_m.x),
                    maxf(0, fabsf(local.y) - collider->half_size_m.y),
                    maxf(0, fabsf(local.z) - collider->half_size_m.z)};
    return vec3_dot(outside, outside) <= radius_m * radius_m;
}

static float clearance(const Track *track, const Box2 *boxes, const RoadSample *sample) {
    Vec2 centre = vec3_xy(sample->position);
    float runoff_m = minf(sample->sides[SIDE_LEFT].runoff_m, sample->sides[SIDE_RIGHT].runoff_m);
    float clear_m = minf(runoff_m, maxf(MAX_CLEAR_M, sample->sides[SIDE_LEFT].edge_m));
    CellSearch search = cell_search(&track->index->obstacles, box2_around(centre, clear_m));
    for (int i; cell_search_next(&search, &i);) {
        Vec2 nearest = i < track->barrier_count
                           ? vec3_xy(nearest_on_barrier(&track->barriers[i], centre))
                           : (Vec2){clampf(centre.x, boxes[i].low.x, boxes[i].high.x),
                                    clampf(centre.y, boxes[i].low.y, boxes[i].high.y)};
        clear_m = minf(clear_m, vec2_distance(centre, nearest));
    }
    return clear_m;
}

bool obstacles_index(Track *track, Error *error) {
    add_colliders(track);
    int count = track->barrier_count + track->collider_count;
    Box2 *boxes = memory_alloc((size_t)count, sizeof(Box2));
    for (int i = 0; i < track->barrier_count; i++)
        boxes[i] = box2_including(box2_around(vec3_xy(track->barriers[i].from), 0),
                                  vec3_xy(track->barriers[i].to));
    for (int i = 0; i < track->collider_count; i++)
        boxes[track->barrier_count + i] = collider_bounds(&track->colliders[i]);
    bool ok = cell_grid_build(&track->index->obstacles, boxes, count, 10);
    for (int i = 0; ok && i <= track->sample_count; i++)
        track->samples[i].clear_m = clearance(track, boxes, &track->samples[i]);
    free(boxes);
    return ok || error_set(error, "the solid scenery is too large or too crowded");
}

bool track_nearby(const Track *track, Vec3 centre, float radius_m, int hint, Nearby *nearby) {
    nearby->barrier_count = nearby->collider_count = 0;
    if (hint >= 0 && hint < track->sample_count) {
        const RoadSample *sample = &track->samples[hint];
        Vec2 apart = vec3_xy(vec3_sub(centre, sample->position));
        float room_m = sample->clear_m - radius_m;
        if (room_m > 0 && vec2_dot(apart, apart) < room_m * room_m)
            return false;
    }
    CellSearch search =
        cell_search(&track->index->obstacles, box2_around(vec3_xy(centre), radius_m));
    for (int i; cell_search_next(&search, &i);) {
        if (i < track->barrier_count) {
            const Barrier *barrier = &track->barriers[i];
            if (nearby->barrier_count < NEARBY_MAX && barrier_is_near(barrier, centre, radius_m))
                nearby->barriers[nearby->barrier_count++] = barrier;
        } else {
            const Collider *collider = &track->colliders[i - track->barrier_count];
            if (nearby->collider_count < NEARBY_MAX && collider_is_near(collider, centre, radius_m))
                nearby->colliders[nearby->collider_count++] = collider;
        }
    }
    return nearby->barrier_count + nearby->collider_count > 0;
}
