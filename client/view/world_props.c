/* The track's props as solids. A Solid or a Light in the world's scene that is named after a prop's
 * model ("lamp", "lamp light") says how each of those is drawn, and what light it gives. One such
 * as "building_a after dark" takes over at dusk, with a model of its own. */
#include <string.h>

#include "client/view/world_parts.h"
#include "common/base/random.h"

typedef struct {
    Solid solid;
    const Light *light;
} PropLook;

static PropLook look_of(const PropModel *model, const Scene *looks, bool dark, Arena *arena) {
    PropLook look = {
        .light = scene_values(looks, &light_type, path_format("%s light", model->name).text)};
    const Solid *given =
        dark ? scene_values(looks, &solid_type, path_format("%s after dark", model->name).text)
             : NULL;
    given = given ? given : scene_values(looks, &solid_type, model->name);
    if (given)
        look.solid = *given;
    else
        properties_init(&solid_type, &look.solid, arena);
    Path file = path_format("models/%s.glb", model->name);
    if (!look.solid.model[0])
        look.solid.model = arena_text(arena, file.text, strlen(file.text));
    if (model->solid_m.z > 0 && model->legs_m == 0) {
        look.solid.shape = SHAPE_BOX;
        look.solid.size = model->solid_m;
        look.solid.centre = (Vec3){0, 0, model->solid_m.z / 2};
    }
    return look;
}

/* A tint in the look is the strongest that any one prop gets. */
static Vec3 varied_tint(Vec3 strongest, Random *random) {
    float hue = random_between(random, 0, 1), shade = random_between(random, 0, 1);
    float darkest = minf(strongest.x, minf(strongest.y, strongest.z));
    return vec3_scale(vec3_lerp((Vec3){1, 1, 1}, strongest, hue), lerpf(1, darkest, 0.5f * shade));
}

void world_place_props(Stage *stage, const Track *track, const float *footings_m,
                       const Scene *looks, bool dark) {
    Arena arena = {0};
    PropLook *kinds = arena_alloc(&arena, (size_t)track->prop_model_count * sizeof(PropLook));
    for (int i = 0; i < track->prop_model_count; i++)
        kinds[i] = look_of(&track->prop_models[i], looks, dark, &arena);
    Random random = {track->seed};
    for (const Prop *prop = track->props; prop < track->props + track->prop_count; prop++) {
        const PropLook *look = &kinds[prop->model];
        Solid solid = look->solid;
        solid.placement =
            (Placement){vec3_from_xy(vec3_xy(prop->position), footings_m[prop - track->props]),
                        {0, 0, prop->heading_rad / DEGREE},
                        {prop->scale, prop->scale, prop->scale}};
        solid.draw_distance_m *= prop->scale * prop->scale;
        solid.tint = varied_tint(solid.tint, &random);
        stage_add_solid(stage, &solid, looks);
        if (!look->light)
            continue;
        Light light = *look->light;
        Transform transform = placement_transform(&solid.placement);
        light.placement.position = transform_apply(&transform, light.placement.position);
        light.placement.rotation_deg.z += solid.placement.rotation_deg.z;
        stage_add_light(stage, &light);
    }
    arena_free(&arena);
}
