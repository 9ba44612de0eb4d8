#include <string.h>

#include "client/render/contents.h"
#include "client/render/light_map.h"

Stage *stage_create(Renderer *renderer, const char *folder) {
    Stage *stage = memory_alloc(1, sizeof *stage);
    stage->renderer = renderer;
    stage->device = renderer_device(renderer);
    stage->folder = folder ? arena_text(&stage->arena, folder, strlen(folder)) : NULL;
    stage->light_map = light_map_create();
    stage->last_detail = 1;
    Environment environment;
    properties_init(&environment_type, &environment, &stage->arena);
    stage_set_sky(stage, &environment, SKY_DAY, false);
    return stage;
}

void stage_free(Stage *stage) {
    if (!stage)
        return;
    for (int i = 0; i < stage->meshes.count; i++)
        geometry_free(stage->meshes.items[i]);
    for (int kept = 0; kept < KEPT_KINDS; kept++) {
        free(stage->objects[kept].items);
        free(stage->lamps[kept].items);
    }
    void *arrays[] = {stage->emitters.items, stage->meshes.items, stage->parts.items,
                      stage->changes.items,  stage->glows.items,  stage->ribbons.items,
                      stage->sprites.items,  stage->chosen.items, stage->lines.items,
                      stage->clusters.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    mesh_store_free(&stage->mesh_store);
    ranking_free(&stage->sprite_order);
    name_map_free(&stage->models);
    name_map_free(&stage->materials);
    light_map_free(stage->light_map);
    arena_free(&stage->arena);
    free(stage);
}

/* Notes a change to what stays, after which nothing baked or reflected can be trusted. */
static void stage_touch(Stage *stage) {
    stage->revision = ++stage->device->revisions;
    light_map_invalidate(stage->light_map);
}

static Vec3 greyed(Vec3 color, float amount, float brightness) {
    float grey = vec3_dot(color, (Vec3){0.3f, 0.55f, 0.15f});
    Vec3 slate = vec3_scale((Vec3){0.94f, 1, 1.1f}, grey);
    return vec3_scale(vec3_lerp(color, slate, amount), brightness);
}

static Sky overcast(Sky sky) {
    sky.sun_intensity *= 0.22f;
    sky.zenith = greyed(vec3_lerp(sky.zenith, sky.horizon, 0.3f), 0.7f, 0.9f);
    sky.horizon = greyed(sky.horizon, 0.55f, 0.85f);
    sky.glow = greyed(sky.glow, 0.4f, 0.82f);
    sky.cloud_color = greyed(sky.cloud_color, 0.6f, 0.7f);
    sky.ambient = greyed(sky.ambient, 0.45f, 1.15f);
    sky.cloud_cover = maxf(sky.cloud_cover, 0.9f);
    sky.visibility_m *= 0.35f;
    return sky;
}

void stage_set_sky(Stage *stage, const Environment *environment, SkyTime time, bool wet) {
    const Sky *sky = &environment->skies[time];
    stage->sky = wet ? overcast(*sky) : *sky;
    stage->time_of_day = time;
    stage->wet = wet;
    stage->panorama =
        *sky->panorama ? library_image(stage->device->library, sky->panorama, stage->folder) : 0;
    float elevation = sky->sun_elevation_deg * DEGREE;
    stage->sun_direction =
        vec3_from_xy(vec2_scale(vec2_from_angle(sky->sun_azimuth_deg * DEGREE), det_cos(elevation)),
                     det_sin(elevation));
    stage_touch(stage);
}

static Vec3 as_light(Vec3 color, float intensity) {
    return vec3_scale(vec3_mul(color, color), intensity);
}

float stage_darkness(const Stage *stage) {
    static const float darkness[SKY_TIMES] = {0, 0.7f, 1};
    return darkness[stage->time_of_day];
}

void stage_describe_sky(const Stage *stage, ViewUniforms *view) {
    const Sky *sky = &stage->sky;
    /* A float holds a long race's clock too coarsely; the clouds repeat in this time. */
    view->time_s = (float)fmod(stage->time_s, 1024);
    view->sun_direction = stage->sun_direction;
    view->cloud_cover = sky->cloud_cover;
    view->sun_light = as_light(sky->sun_color, sky->sun_intensity);
    view->sky_light = as_light(sky->ambient, 1);
    view->bounce_light = as_light(sky->bounce, 1);
    view->fog_density = 1 / sky->visibility_m;
    view->darkness = stage_darkness(stage);
    view->zenith = vec4_from(sky->zenith, 1);
    view->horizon = vec4_from(sky->horizon, 1);
    view->glow = vec4_from(sky->glow, 1);
    view->cloud = vec4_from(sky->cloud_color, 1);
}

void stage_set_light_area(Stage *stage, Bounds area) {
    light_map_set_area(stage->light_map, area);
}

void stage_fix(Stage *stage, Object object) {
    if (stage->objects[KEPT_FIXED].count % CLUSTER_OBJECTS == 0)
        *ARRAY_PUSH(stage->clusters) = (Cluster){BOUNDS_EMPTY};
    Cluster *cluster = &stage->clusters.items[stage->clusters.count - 1];
    cluster->bounds = bounds_union(cluster->bounds, object.bounds);
    cluster->draw_distance_m = maxf(cluster->draw_distance_m, object.draw_distance_m);
    *ARRAY_PUSH(stage->objects[KEPT_FIXED]) = object;
    stage_touch(stage);
}

void stage_add_mesh(Stage *stage, const StageMesh *mesh) {
    ModelPiece piece = {.mesh = *mesh->mesh};
    if (piece.mesh.indices.count == 0)
        return;
    piece.mesh.indices.items = memory_alloc(piece.mesh.indices.count, sizeof(uint32_t));
    Spans spans = spans_divide(mesh->mesh, piece.mesh.indices.items);
    Geometry *geometry = arena_alloc(&stage->arena, sizeof *geometry);
    *geometry =
        geometry_upload(&stage->mesh_store, &piece, 1, library_take_ids(stage->device->library, 1));
    geometry->spans = spans;
    free(piece.mesh.indices.items);
    *ARRAY_PUSH(stage->meshes) = geometry;

    Object object = object_create(geometry, &TRANSFORM_IDENTITY);
    object.draw_distance_m = mesh->draw_distance_m > 0 ? mesh->draw_distance_m : INFINITY;
    object.lowest_level = 0;
    object.material = mesh->material;
    object.casts_shadow = mesh->casts_shadow;
    stage_fix(stage, object);
}

Object object_create(const Geometry *geometry, const Transform *transform) {
    const Mat3 *axes = &transform->basis;
    Vec3 scale = {vec3_length(axes->x), vec3_length(axes->y), vec3_length(axes->z)};
    float size =
        vec3_length(vec3_mul(vec3_sub(geometry->bounds.high, geometry->bounds.low), scale));
    return (Object){.bounds = bounds_transform(geometry->bounds, transform),
                    .lod_m = {6 + 2.5f * size, 14 + 6.5f * size},
                    .draw_distance_m = 90 + 50 * size,
                    .lowest_level = LOD_LEVELS - 1,
                    .forced_level = -1,
                    .geometry = geometry,
                    .transform = *transform,
                    .tint = {1, 1, 1},
                    .casts_shadow = true,
                    .entity = -1};
}

int object_level(const Object *object, float distance_m) {
    if (object->forced_level >= 0)
        return object->forced_level;
    int level = 0;
    while (level < object->lowest_level && distance_m > object->lod_m[level])
        level++;
    return level;
}

Lamp lamp_create(const Light *light, const Transform *parent) {
    Transform local = placement_transform(&light->placement);
    Transform world = light->mount == MOUNT_CAMERA ? local : transform_mul(parent, &local);
    return (Lamp){*light, world.origin, vec3_normalize(world.basis.x)};
}

bool stage_lamp_is_lit(const Stage *stage, const Lamp *lamp) {
    return !lamp->values.night_only || stage->time_of_day != SKY_DAY;
}

void stage_add_light(Stage *stage, const Light *light) {
    *ARRAY_PUSH(stage->lamps[KEPT_FIXED]) = lamp_create(light, &TRANSFORM_IDENTITY);
    stage_touch(stage);
}
