#include "client/render/lamps.h"

typedef struct {
    Lamp lamp;
    float remoteness_m;
} Candidate;

static Lamp lamp_place(const Lamp *lamp, const Lens *camera) {
    Lamp placed = *lamp;
    if (lamp->values.mount == MOUNT_CAMERA) {
        Transform pose = {{camera->forward, vec3_cross(camera->up, camera->forward), camera->up},
                          camera->eye};
        placed.position = transform_apply(&pose, lamp->position);
        placed.direction = mat3_apply(&pose.basis, lamp->direction);
    }
    return placed;
}

bool lamp_is_baked(const Stage *stage, const Lamp *lamp) {
    return lamp->values.baked && lamp->values.mount == MOUNT_SCENE && lamp->values.intensity > 0 &&
           stage_lamp_is_lit(stage, lamp);
}

Bounds lamp_bounds(const Lamp *lamp) {
    Vec3 reach = vec3_scale((Vec3){1, 1, 1}, lamp->values.range_m);
    return (Bounds){vec3_sub(lamp->position, reach), vec3_add(lamp->position, reach)};
}

bool lamp_reaches(const Lamp *lamp, Bounds bounds) {
    if (bounds_distance(bounds, lamp->position) >= lamp->values.range_m)
        return false;
    Vec3 way = vec3_sub(bounds_centre(bounds), lamp->position);
    float along = vec3_dot(way, lamp->direction), half = lamp->values.cone_deg * DEGREE / 2;
    float beside = vec3_length(vec3_cross(way, lamp->direction));
    return lamp->values.kind == LIGHT_POINT ||
           beside * cosf(half) - along * sinf(half) < bounds_radius(bounds);
}

LampUniforms lamp_uniforms(const Lamp *lamp) {
    const Light *light = &lamp->values;
    LampUniforms uniforms = {
        vec4_from(lamp->position, 1 / (light->range_m * light->range_m)),
        vec4_from(vec3_scale(vec3_mul(light->color, light->color), light->intensity), 1),
        {{0, 0, 0, 1}}};
    if (light->kind == LIGHT_SPOT) {
        float half = light->cone_deg * DEGREE / 2, rim = cosf(half);
        float steepness = 1 / maxf(cosf(half * (1 - light->softness)) - rim, 1e-5f);
        uniforms.cone = vec4_from(vec3_scale(lamp->direction, steepness), -rim * steepness);
    }
    return uniforms;
}

static bool is_in_light_map(const Pass *pass, const Lamp *lamp) {
    return pass->light_map && lamp_is_baked(pass->stage, lamp);
}

/* Keeps `best` in order, with at most `capacity` of them. */
static void consider(Candidate *best, int *count, int capacity, Candidate candidate) {
    int place = *count;
    for (; place > 0 && best[place - 1].remoteness_m > candidate.remoteness_m; place--)
        if (place < capacity)
            best[place] = best[place - 1];
    if (place < capacity)
        best[place] = candidate;
    *count = mini(*count + 1, capacity);
}

static void put_in_quad(LampQuad *quad, int place, const LampUniforms *lamp) {
    for (int axis = 0; axis < 4; axis++) {
        quad->position[axis][place] = lamp->position.raw[axis];
        quad->light[axis][place] = lamp->light.raw[axis];
        quad->cone[axis][place] = lamp->cone.raw[axis];
    }
}

void lamps_choose(Pass *pass) {
    const float fade_m = 3;
    Candidate best[GRAPHICS_MAX_LIGHTS + 1] = {0};
    int count = 0, wanted = pass->graphics.lights;
    for (int kept = 0; kept < KEPT_KINDS; kept++)
        for (int i = 0; i < pass->stage->lamps[kept].count; i++) {
            Lamp lamp = lamp_place(&pass->stage->lamps[kept].items[i], &pass->lens);
            /* All that a baked lamp can add is its highlights. */
            if (lamp.values.intensity <= 0 || !stage_lamp_is_lit(pass->stage, &lamp) ||
                (is_in_light_map(pass, &lamp) && pass->graphics.pixel_lighting == SWITCH_OFF) ||
                !lens_sees(&pass->lens, lamp_bounds(&lamp)))
                continue;
            float remoteness_m =
                vec3_distance(lamp.position, pass->focus) - 0.15f * lamp.values.range_m;
            consider(best, &count, wanted + 1, (Candidate){lamp, remoteness_m});
        }
    pass->lamp_count = mini(count, wanted);
    for (int i = 0; i < pass->lamp_count; i++) {
        Lamp *lamp = &pass->lamps[i];
        *lamp = best[i].lamp;
        /* The nearest is never dimmed, or lamps at equal distances would all go out. */
        if (count > wanted && i > 0)
            lamp->values.intensity *=
                smoothstepf(0, fade_m, best[wanted].remoteness_m - best[i].remoteness_m);
        pass->uniforms.lamps[i] = lamp_uniforms(lamp);
        pass->uniforms.lamps[i].light.w = !is_in_light_map(pass, lamp);
        put_in_quad(&pass->lamp_quads[i / 4], i % 4, &pass->uniforms.lamps[i]);
    }
}

/* max(value, 0) with no branch, so that the compiler can work on several at once. */
static float positive(float value) {
    return 0.5f * (value + fabsf(value));
}

/* Four lamps at a time. lamp_light in assets/shaders/lighting.glsl is the same law. */
Vec3 lamps_light_at(const Pass *pass, Vec3 point) {
    Vec3 sum = {0};
    for (int first = 0; first < pass->lamp_count; first += 4) {
        const LampQuad *lamps = &pass->lamp_quads[first / 4];
        float shares[4];
        for (int i = 0; i < 4; i++) {
            Vec3 way = {point.x - lamps->position[0][i], point.y - lamps->position[1][i],
                        point.z - lamps->position[2][i]};
            float square = vec3_dot(way, way) + 1e-6f, reach = square * lamps->position[3][i];
            float along =
                vec3_dot(way, (Vec3){lamps->cone[0][i], lamps->cone[1][i], lamps->cone[2][i]});
            float share = positive(1 - reach) *
                          (1 - positive(1 - positive(along / sqrtf(square) + lamps->cone[3][i])));
            shares[i] = share * share / (0.2f + 3 * reach);
        }
        for (int i = 0; i < 4; i++)
            sum = vec3_add_scaled(
                sum, (Vec3){lamps->light[0][i], lamps->light[1][i], lamps->light[2][i]}, shares[i]);
    }
    return sum;
}
