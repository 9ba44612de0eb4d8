#include "client/view/sight.h"

#define MARGIN_M 0.45f /* more than the near plane's reach */
#define FENCE_M 2.5f   /* that may stand on a barrier */

static float barrier_share(const Barrier *barrier, Vec3 from, Vec3 to) {
    Vec2 foot = vec3_xy(barrier->from), along = vec2_sub(vec3_xy(barrier->to), foot);
    float before = vec2_dot(vec2_sub(vec3_xy(from), foot), barrier->normal) - MARGIN_M;
    float after = vec2_dot(vec2_sub(vec3_xy(to), foot), barrier->normal) - MARGIN_M;
    if (before <= 0 || after >= 0)
        return 1;
    float share = before / (before - after), length = vec2_length(along);
    Vec3 hit = vec3_lerp(from, to, share);
    float place = vec2_dot(vec2_sub(vec3_xy(hit), foot), vec2_normalize(along));
    bool within = place > -MARGIN_M && place < length + MARGIN_M;
    return within && hit.z < barrier->from.z + barrier->height_m + FENCE_M ? share : 1;
}

/* Every shape counts as the box around it. */
static float collider_share(const Collider *collider, Vec3 from, Vec3 to) {
    Mat3 axes = mat3_from_quat(collider->orientation);
    Vec3 start = mat3_apply_transposed(&axes, vec3_sub(from, collider->centre));
    Vec3 way = mat3_apply_transposed(&axes, vec3_sub(to, from));
    Vec3 half = collider->half_size_m;
    const float slabs[3][3] = {
        {start.x, way.x, half.x}, {start.y, way.y, half.y}, {start.z, way.z, half.z}};
    float enter = -INFINITY, leave = 1;
    for (int i = 0; i < 3; i++) {
        float rate = fabsf(slabs[i][1]) > 1e-6f ? slabs[i][1] : 1e-6f;
        float middle = -slabs[i][0] / rate, spread = (slabs[i][2] + MARGIN_M) / fabsf(rate);
        enter = maxf(enter, middle - spread);
        leave = minf(leave, middle + spread);
    }
    return enter > 0 && enter < leave ? enter : 1;
}

float sight_clear_share(const Track *track, Vec3 from, Vec3 to, int hint) {
    Nearby nearby;
    float share = 1;
    if (!track_nearby(track, vec3_lerp(from, to, 0.5f), vec3_distance(from, to) / 2 + MARGIN_M,
                      hint, &nearby))
        return share;
    for (int i = 0; i < nearby.barrier_count; i++)
        share = minf(share, barrier_share(nearby.barriers[i], from, to));
    for (int i = 0; i < nearby.collider_count; i++)
        share = minf(share, collider_share(nearby.colliders[i], from, to));
    return share;
}
