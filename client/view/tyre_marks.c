#include "client/view/tyre_marks.h"

#include "client/view/car_body.h"

#define TYRE_HALF_WIDTH_M 0.15f
#define LEAST_SPEED_MPS 1.5f
#define LONGEST_STRIDE_M 12.0f /* any more was a reset */

static const struct {
    Rgba mark;
    Vec3 dust; /* all zero where it is paved */
} surfaces[SURFACE_COUNT] = {
    [SURFACE_ASPHALT] = {{10, 10, 12, 150}},
    [SURFACE_KERB] = {{10, 10, 12, 110}},
    [SURFACE_GRASS] = {{52, 46, 24, 130}, {0.72f, 0.8f, 0.55f}},
    [SURFACE_GRAVEL] = {{92, 74, 52, 120}, {1, 1, 1}},
};

float tyre_slide(float slip_ratio, float slip_angle) {
    return maxf(smoothstepf(0.2f, 0.6f, fabsf(slip_ratio)),
                smoothstepf(9 * DEGREE, 22 * DEGREE, fabsf(slip_angle)));
}

static bool is_loose(int surface) {
    return surfaces[surface].dust.x > 0;
}

static float mark_strength(const WheelView *wheel) {
    if (wheel->surface == WHEEL_IN_AIR)
        return 0;
    float slide = tyre_slide(wheel->slip_ratio, wheel->slip_angle);
    return is_loose(wheel->surface) ? 0.6f + 0.4f * slide : slide;
}

static Vec3 contact_patch(const CarModel *model, const CarView *view, int wheel) {
    Vec3 hub = car_wheel_position(model, wheel);
    hub.z += view->wheels[wheel].travel_m - model->spec.wheel_radius_m;
    Transform place = car_transform(view);
    return transform_apply(&place, hub);
}

/* Square to the car's course, which neighbouring strides agree on, so that their ends meet. */
static RibbonEdge mark_edge(const CarView *view, Vec3 patch, Rgba colour, float strength) {
    Vec3 up = quat_apply(view->orientation, (Vec3){0, 0, 1});
    Vec3 left = vec3_scale(vec3_normalize(vec3_cross(up, view->velocity)), TYRE_HALF_WIDTH_M);
    colour.a = (uint8_t)((float)colour.a * strength);
    return (RibbonEdge){vec3_add(patch, left), vec3_sub(patch, left), colour};
}

static void throw_up(TyreMarks *marks, const Stride *stride, int wheel, Vec3 patch, bool wet) {
    const WheelView *tyre = &stride->from->wheels[wheel];
    float speed = vec3_length(stride->from->velocity);
    ParticleEffect effect = EFFECT_SMOKE;
    float strength = smoothstepf(0.3f, 1, tyre_slide(tyre->slip_ratio, tyre->slip_angle));
    if (wet || is_loose(tyre->surface)) {
        effect = wet ? EFFECT_SPRAY : EFFECT_DUST;
        strength = wheel < WHEEL_RL ? 0
                   : wet            ? smoothstepf(6, 36, speed)
                                    : smoothstepf(2, 22, speed);
    }
    Vec3 back = vec3_scale(vec3_normalize(stride->from->velocity), -1);
    if (strength > 0.02f)
        particles_emit(&marks->smoke,
                       &(Emission){particles_effect(effect), stride->time_s, stride->duration_s,
                                   vec3_add(patch, (Vec3){0, 0, 0.2f}), stride->from->velocity,
                                   vec3_normalize(vec3_add(back, (Vec3){0, 0, 0.7f})), strength,
                                   effect == EFFECT_DUST ? surfaces[tyre->surface].dust : (Vec3){0},
                                   (uint64_t)(stride->car * WHEELS + wheel)});
}

void tyre_marks_add(TyreMarks *marks, const RaceSetup *setup, const Stride *stride) {
    const CarView *from = stride->from, *to = stride->to;
    const CarModel *model = race_setup_model(setup, stride->car);
    if (vec3_length(from->velocity) < LEAST_SPEED_MPS ||
        vec3_distance(from->position, to->position) > LONGEST_STRIDE_M)
        return;
    bool wet = setup->weather == WEATHER_WET;
    for (int wheel = 0; wheel < WHEELS; wheel++) {
        int surface = from->wheels[wheel].surface;
        if (surface == WHEEL_IN_AIR)
            continue;
        Vec3 patch = contact_patch(model, from, wheel);
        if (stride->smokes)
            throw_up(marks, stride, wheel, patch, wet);
        float faint = wet && !is_loose(surface) ? 0.35f : 1;
        float start = faint * mark_strength(&from->wheels[wheel]);
        float end = faint * mark_strength(&to->wheels[wheel]);
        if (start + end > 0.08f)
            *ARRAY_PUSH(marks->skids) =
                (Skid){stride->time_s, mark_edge(from, patch, surfaces[surface].mark, start),
                       mark_edge(to, contact_patch(model, to, wheel), surfaces[surface].mark, end)};
    }
}

void tyre_marks_free(TyreMarks *marks) {
    free(marks->skids.items);
    particles_free(&marks->smoke);
    *marks = (TyreMarks){0};
}
