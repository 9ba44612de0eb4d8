#include "client/view/world.h"

#include "client/view/world_parts.h"
#include "common/race/race.h"

#define LIGHT_MAP_MARGIN_M 70.0f
#define SHAPES_REACH_M 160.0f

enum { START_LIGHTS = 5 };

struct Scenery {
    Stage *stage;
    const Track *track;
    Scene *looks; /* the materials, and how props are drawn */
    SkyTime time;
    bool wet;
    uint64_t sky_hash; /* a new sky is costly, for the light map is baked again */
};

static const struct {
    const char *material;
    float square_m;        /* the size of its meshes */
    float draw_distance_m; /* 0 is no limit */
    bool casts_shadow;
} styles[FINISH_COUNT] = {
    [FINISH_ROAD] = {"Road", 160},
    [FINISH_PAINT] = {"RoadPaint", 160},
    [FINISH_MARKING] = {"RoadMarking", 80, 200},
    [FINISH_CHEQUER] = {"StartLine", 80, 400},
    [FINISH_KERB] = {"Kerb", 160},
    [FINISH_TURF] = {"Turf", 200},
    [FINISH_GRAVEL] = {"Gravel", 200},
    [FINISH_PAVING] = {"Paving", 200},
    [FINISH_FAR_LAND] = {"FarLand", 700},
    [FINISH_WATER] = {"Water", 400},
    [FINISH_RAIL] = {"GuardRail", 160, 800, true},
    [FINISH_TYRES] = {"TyreWall", 160, 800, true},
    [FINISH_CONCRETE] = {"Concrete", 160, 1200, true},
    [FINISH_BANNER] = {"Banners", 160, 1200, true},
    [FINISH_FENCE] = {"Fence", 60, 110},
    [FINISH_STEEL] = {"Steel", 80, 300, true},
};

void world_build_meshes(const Track *track, float *footings_m, BatchVisitor *visit, void *context) {
    float squares_m[FINISH_COUNT];
    for (int i = 0; i < FINISH_COUNT; i++)
        squares_m[i] = styles[i].square_m;
    Batch *batch = batch_create(squares_m);
    Ribs ribs = world_choose_ribs(track);
    world_build_road(batch, track, &ribs);
    world_build_markings(batch, track);
    world_build_barriers(batch, track);
    world_build_bridges(batch, track, &ribs);
    world_build_terrain(batch, track, &ribs, footings_m);
    free(ribs.items);
    batch_finish(batch, visit, context);
}

static void stage_mesh(Finish finish, const Mesh *mesh, void *context) {
    const Scenery *world = context;
    const char *name = styles[finish].material;
    const Scene *own = world->track->scene,
                *source = scene_values(own, &material_type, name) ? own : world->looks;
    stage_add_mesh(world->stage, &(StageMesh){stage_find_material(world->stage, source, name), mesh,
                                              .draw_distance_m = styles[finish].draw_distance_m,
                                              .casts_shadow = styles[finish].casts_shadow});
}

static Bounds light_area(const Track *track) {
    Bounds area = BOUNDS_EMPTY;
    for (int i = 0; i < track->sample_count; i++)
        area = bounds_add_point(area, track->samples[i].position);
    Vec3 margin = {LIGHT_MAP_MARGIN_M, LIGHT_MAP_MARGIN_M, LIGHT_MAP_MARGIN_M};
    return (Bounds){vec3_sub(area.low, margin), vec3_add(area.high, margin)};
}

static void set_sky(Scenery *world, const Scene *scene) {
    const Environment *environment = scene_first(scene, &environment_type);
    uint64_t hash = hash_bytes(HASH_START, &environment->skies[world->time], sizeof(Sky));
    if (hash != world->sky_hash)
        stage_set_sky(world->stage, environment, world->time, world->wet);
    world->sky_hash = hash;
}

void world_set_scene(Scenery *world, const Scene *scene) {
    set_sky(world, scene);
    stage_set_materials(world->stage, world->looks);
    stage_set_scene(world->stage, scene);
}

Scenery *world_create(Renderer *renderer, const Track *track, const WorldConditions *conditions,
                      Error *error) {
    static const SkyTime skies[TIME_COUNT] = {
        [TIME_DAY] = SKY_DAY, [TIME_DUSK] = SKY_DUSK, [TIME_NIGHT] = SKY_NIGHT};
    Scene *looks = scene_create_content();
    if (!scene_load(looks, path_join(path_assets().text, "scenes/world.scene").text, error)) {
        scene_free(looks);
        return NULL;
    }
    Scenery *world = memory_alloc(1, sizeof(Scenery));
    *world = (Scenery){stage_create(renderer, conditions->folder), track, looks,
                       skies[conditions->time_of_day], conditions->weather == WEATHER_WET};
    set_sky(world, track->scene);
    stage_set_light_area(world->stage, light_area(track));
    float *footings_m = memory_alloc((size_t)track->prop_count, sizeof(float));
    world_build_meshes(track, footings_m, stage_mesh, world);
    world_place_props(world->stage, track, footings_m, looks, world->time != SKY_DAY);
    free(footings_m);
    stage_set_scene(world->stage, track->scene);
    return world;
}

void world_free(Scenery *world) {
    if (!world)
        return;
    stage_free(world->stage);
    scene_free(world->looks);
    free(world);
}

Stage *world_stage(const Scenery *world) {
    return world->stage;
}

/* The lights come on red one by one through the countdown, and then all show green for a while. */
void world_draw(Scenery *world, double race_time_s) {
    const double countdown_s = (double)RACE_COUNTDOWN_TICKS / TICK_HZ, green_s = 6;
    stage_begin(world->stage, race_time_s + countdown_s);
    for (int i = 0; i < START_LIGHTS && race_time_s < green_s; i++) {
        char material[] = {'l', 'i', 'g', 'h', 't', (char)('0' + i), '\0'};
        if (race_time_s >= 0)
            stage_draw_emissive(world->stage, material, (Vec3){0.1f, 2, 0.25f});
        else if (race_time_s >= countdown_s * ((double)i / START_LIGHTS - 1))
            stage_draw_emissive(world->stage, material, (Vec3){2, 0.08f, 0.05f});
    }
}

static void outline_upright(Stage *stage, Vec3 from, Vec3 to, float height_m, Rgba color) {
    Vec3 up = {0, 0, height_m};
    const Vec3 corners[] = {from, to, vec3_add(to, up), vec3_add(from, up)};
    for (int i = 0; i < COUNT_OF(corners); i++)
        stage_draw_line(stage, corners[i], corners[(i + 1) % COUNT_OF(corners)], color);
}

void world_draw_shapes(Scenery *world, Vec3 eye) {
    static const CollisionShape shapes[COLLIDER_SHAPE_COUNT] = {[COLLIDER_BOX] = SHAPE_BOX,
                                                                [COLLIDER_SPHERE] = SHAPE_SPHERE,
                                                                [COLLIDER_ELLIPSOID] =
                                                                    SHAPE_ELLIPSOID};
    const Rgba solid = {255, 150, 30, 255}, checkpoint = {40, 230, 255, 255};
    const Track *track = world->track;
    for (const Gate *gate = track->gates; gate < track->gates + track->gate_count; gate++)
        if (vec3_distance(gate->position, eye) < 3 * SHAPES_REACH_M)
            outline_upright(
                world->stage, track_point(track, gate->distance_m, gate->reach_m[SIDE_LEFT]),
                track_point(track, gate->distance_m, -gate->reach_m[SIDE_RIGHT]), 5, checkpoint);
    for (const Barrier *at = track->barriers; at < track->barriers + track->barrier_count; at++)
        if (vec3_distance(at->from, eye) < SHAPES_REACH_M)
            outline_upright(world->stage, at->from, at->to, at->height_m, solid);
    for (const Collider *at = track->colliders; at < track->colliders + track->collider_count;
         at++) {
        if (vec3_distance(at->centre, eye) > SHAPES_REACH_M / 2 + vec3_length(at->half_size_m))
            continue;
        Mat3 axes = mat3_from_quat(at->orientation);
        Vec3 size = vec3_scale(at->half_size_m, 2);
        Transform transform = {
            {vec3_scale(axes.x, size.x), vec3_scale(axes.y, size.y), vec3_scale(axes.z, size.z)},
            at->centre};
        stage_draw_outline(world->stage, shapes[at->shape], &transform, solid);
    }
}
