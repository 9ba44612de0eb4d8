/* Scenery: what the scene places by hand, and then the automatic dressing round it. */
#include "common/scene/visual_types.h"
#include "common/track/site.h"

typedef ARRAY(Collider) Colliders;

/* By way of Euler angles, which a rotation's columns give directly. */
static Quat orientation_of(const Mat3 *basis) {
    Vec3 x = vec3_normalize(basis->x), z = vec3_normalize(vec3_cross(x, basis->y));
    Vec3 y = vec3_cross(z, x);
    float level = vec2_length(vec3_xy(x)), pitch = det_atan2(-x.z, level);
    if (level < 1e-3f) /* x is upright, so roll and yaw are the same turn */
        return quat_from_euler((Vec3){0, pitch, det_atan2(-y.x, y.y)});
    return quat_from_euler((Vec3){det_atan2(y.z, z.z), pitch, det_atan2(x.y, x.x)});
}

static void collect_solid(const Entity *entity, const Transform *parent, void *context) {
    const Solid *solid = entity->values;
    if (solid->shape == SHAPE_NONE)
        return;
    Transform own = placement_transform(&solid->placement), world = transform_mul(parent, &own);
    Vec3 size = solid->size;
    if (solid->shape == SHAPE_SPHERE)
        size.y = size.z = size.x;
    Vec3 half =
        vec3_scale(vec3_mul(size, (Vec3){vec3_length(world.basis.x), vec3_length(world.basis.y),
                                         vec3_length(world.basis.z)}),
                   0.5f);
    Vec3 centre = transform_apply(&world, solid->centre);
    if (!(vec3_length(half) + vec3_length(centre) < 1e6f)) /* nested scales can overflow */
        return;
    bool round =
        solid->shape == SHAPE_SPHERE && fabsf(half.x - half.y) + fabsf(half.x - half.z) < 1e-3f;
    *ARRAY_PUSH(*(Colliders *)context) = (Collider){solid->shape == SHAPE_BOX ? COLLIDER_BOX
                                                    : round                   ? COLLIDER_SPHERE
                                                                              : COLLIDER_ELLIPSOID,
                                                    centre, orientation_of(&world.basis),
                                                    round ? (Vec3){half.x, half.x, half.x} : half};
}

static void collect_colliders(Site *site, Track *track, const Scene *scene) {
    Colliders colliders = {0};
    scene_visit(scene, &solid_type, collect_solid, &colliders);
    track->colliders = colliders.items;
    track->collider_count = colliders.count;
    for (int i = 0; i < colliders.count; i++) {
        const Collider *solid = &colliders.items[i];
        float radius_m = minf(vec2_length(vec3_xy(solid->half_size_m)), 40);
        Vec2 centre = vec3_xy(solid->centre), half = {radius_m, 0};
        site_reserve(site, vec2_sub(centre, half), vec2_add(centre, half), radius_m);
    }
}

static void place_landmark(const Entity *entity, const Transform *parent, void *context) {
    const Landmark *landmark = entity->values;
    Site *site = context;
    for (int i = 0; i < landmark->count; i++) {
        Vec2 place = vec2_add_scaled(landmark->position, landmark->step, (float)i);
        Vec3 facing = mat3_apply(&parent->basis,
                                 vec3_from_xy(vec2_from_angle(landmark->heading_deg * DEGREE), 0));
        Vec3 position = transform_apply(parent, vec3_from_xy(place, 0));
        if (!(vec3_length(position) + vec3_length(facing) < 1e5f))
            return;
        Prop prop = {(int)landmark->kind, position, det_atan2(facing.y, facing.x), landmark->scale};
        prop.position.z = site_footing(site, &prop);
        site_put(site, prop);
    }
}

/* Inside a tight corner the barrier cuts across; the ground that it gives up must stay clear. */
static void reserve_apexes(Site *site) {
    for (int i = 0; i < site->draft->corners.count; i++) {
        const Corner *corner = &site->draft->corners.items[i];
        int most = corner->radius_m <= BARRIER_CUT_RADIUS_M ? samples_in(BARRIER_CUT_M) : 0;
        for (int reach = 1; reach <= most; reach++)
            site_reserve(site, site_beside(site, corner->apex - reach, corner->inside, 0),
                         site_beside(site, corner->apex + reach, corner->inside, 0), 1.5f);
    }
}

bool scenery_build(Draft *draft, const Scene *scene, Error *error) {
    Site site = site_open(draft);
    collect_colliders(&site, draft->track, scene);
    scene_visit(scene, &landmark_type, place_landmark, &site);
    if (draft->spec->dressing) {
        reserve_apexes(&site);
        dress_circuit(&site);
    }
    bool ok = place_cameras(&site, error);
    if (ok && draft->spec->dressing)
        dress_country(&site);
    site_close(&site, draft->track);
    return ok;
}
