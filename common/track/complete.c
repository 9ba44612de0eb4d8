/* The last step of both building and unpacking, after which every query is safe. */
#include <string.h>

#include "common/track/index.h"

#define MAX_BARRIER_M 400.0f
#define MAX_BARRIERS_M (8.0f * LIMIT_TRACK_M)

static bool complete_road(Track *track, Error *error) {
    road_derive(track);
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *at = &track->samples[i];
        Vec3 step = vec3_sub(at[1].position, at->position);
        bool ok = fabsf(vec2_length(vec3_xy(step)) / track->spacing_m - 1) < 0.25f &&
                  fabsf(step.z) < 2 * track->spacing_m &&
                  vec2_dot(at->direction, at[1].direction) > 0.5f;
        for (const RoadSide *side = at->sides; side < at->sides + SIDE_COUNT; side++)
            ok = ok && side->edge_m <= side->kerb_m && side->kerb_m <= side->runoff_m;
        if (!ok)
            return error_set(error, "the road is broken near x = %.0f, y = %.0f", at->position.x,
                             at->position.y);
    }
    road_shape_traps(track);
    return road_index(track, error);
}

/* Each barrier ends where the next on its side begins. */
static bool complete_barriers(Track *track, Error *error) {
    Barrier *end = track->barriers + track->barrier_count, *first = track->barriers;
    float total_m = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Barrier *next = first;
        while (next < end && next->side == side)
            next++;
        if (next - first < 3 || (side == SIDE_COUNT - 1 && next < end))
            return error_set(error, "the barriers are not two closed chains");
        for (Barrier *barrier = first; barrier < next; barrier++) {
            barrier->to = (barrier + 1 < next ? barrier + 1 : first)->from;
            Vec2 along = vec3_xy(vec3_sub(barrier->to, barrier->from));
            float length_m = vec3_distance(barrier->from, barrier->to);
            total_m += length_m;
            if (vec2_length(along) == 0 || length_m > MAX_BARRIER_M || total_m > MAX_BARRIERS_M)
                return error_set(error, "the barriers are broken near x = %.0f, y = %.0f",
                                 barrier->from.x, barrier->from.y);
            barrier->normal = vec2_scale(vec2_left(vec2_normalize(along)), -side_sign(side));
        }
        first = next;
    }
    return true;
}

static bool complete_gates(Track *track, Error *error) {
    bool ok = track->gates[0].sample == 0 && track->sector_gates[0] == 0 &&
              track->gates[track->gate_count - 1].sample < track->sample_count &&
              track->sector_gates[TRACK_SECTORS - 1] < track->gate_count;
    for (int i = 1; i < track->gate_count; i++)
        ok = ok && track->gates[i].sample > track->gates[i - 1].sample;
    for (int i = 1; i < TRACK_SECTORS; i++)
        ok = ok && track->sector_gates[i] > track->sector_gates[i - 1];
    return ok ? gates_derive(track, error) : error_set(error, "the checkpoints are out of order");
}

static bool complete_scenery(Track *track, Error *error) {
    for (int i = 0; i < track->prop_model_count; i++) {
        const char *name = track->prop_models[i].name;
        if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
            return error_set(error, "\"%s\" is not the name of a model", name);
    }
    for (int i = 0; i < track->prop_count; i++)
        if (track->props[i].model >= track->prop_model_count)
            return error_set(error, "a prop has no model");
    for (int i = 0; i < track->camera_count; i++)
        if (track->cameras[i].from_m >= track->length_m ||
            (i && track->cameras[i].from_m < track->cameras[i - 1].from_m))
            return error_set(error, "the cameras are out of order");
    for (int i = 0; i < track->collider_count; i++)
        track->colliders[i].orientation = quat_normalize(track->colliders[i].orientation);
    piers_derive(track);
    return obstacles_index(track, error);
}

bool track_complete(Track *track, Error *error) {
    return complete_road(track, error) && complete_barriers(track, error) &&
           complete_gates(track, error) && complete_scenery(track, error);
}
