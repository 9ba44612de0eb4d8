#include "client/view/car_body.h"

#include <stdio.h>

#include "client/ui/theme.h"

#define STEERING_RATIO 7.0f
#define FASTEST_SPIN 24.0f /* rad/s; any faster, and spokes strobe and seem to stand still */
#define DIAL_SWEEP (240 * DEGREE)
#define DIAL_TOP_MPS (320 / KMH_PER_MPS)

enum { NUMBER_COLUMNS = 10, REAR_HALF = 1 << 2, MOVING_PARTS = WHEELS + 4 };

static float brightness(Vec3 srgb) {
    return vec3_dot(srgb, (Vec3){0.3f, 0.59f, 0.11f});
}

Livery livery_of(const Entrant *entrant) {
    static const uint32_t on_dark[] = {0xf4f4f0, 0xffcf1f, 0x8fe3ff, 0xff8a2a, 0x14161c};
    static const uint32_t on_light[] = {0x14161c, 0x12307a, 0xb3121b, 0x0c5a3c, 0x5b2a9d};
    static const uint8_t patterns[] = {0, 1, 8, 2, 3, 10, 9, 11};
    Vec3 paint = colour_to_vector(colour_from_rgb(entrant->colour));
    const uint32_t *accents = brightness(paint) < 0.5f ? on_dark : on_light;
    uint32_t accent = accents[entrant->number % COUNT_OF(on_dark)];
    /* The rear half hides the main colour from behind, so it waits until the other designs have
     * run out. */
    unsigned pattern = patterns[entrant->number % COUNT_OF(patterns)] |
                       (entrant->number > COUNT_OF(patterns) * COUNT_OF(on_dark) ? REAR_HALF : 0);
    return (Livery){paint, colour_to_vector(colour_from_rgb(accent)), pattern, entrant->number};
}

CarBody car_body_create(Renderer *renderer, const CarModel *car, const Entrant *entrant,
                        const char *folder) {
    static const char *const wheel_names[WHEELS] = {"wheel_fl", "wheel_fr", "wheel_rl", "wheel_rr"};
    const Model *file =
        car->spec.model[0] ? renderer_model(renderer, car->spec.model, folder) : NULL;
    const Model *model = file ? file : renderer_shape(renderer, SHAPE_BOX);
    int eye = model_find_part(model, "eye");
    CarBody body = {car,
                    model,
                    !file,
                    livery_of(entrant),
                    eye >= 0 ? model_part_rest(model, eye).origin : car->spec.cockpit_camera,
                    .cockpit = model_find_part(model, "cockpit"),
                    .steering_wheel = model_find_part(model, "steering_wheel"),
                    .rpm_needle = model_find_part(model, "needle_rpm"),
                    .speed_needle = model_find_part(model, "needle_speed"),
                    .paint = file ? model_find_material(model, "paint") : 0,
                    .accent = model_find_material(model, "accent"),
                    .number = model_find_material(model, "number"),
                    .headlight = model_find_material(model, "headlight"),
                    .brakelight = model_find_material(model, "brakelight")};
    for (int i = 0; i < WHEELS; i++)
        body.wheels[i] = model_find_part(model, wheel_names[i]);
    for (int i = 0; i < LIVERY_PANELS; i++) {
        char name[16];
        snprintf(name, sizeof name, "livery%d", i);
        body.panels[i] = model_find_material(model, name);
    }
    return body;
}

void car_body_roll(CarBody *body, const CarView *view, float elapsed_s) {
    float speed = vec3_dot(view->velocity, quat_apply(view->orientation, (Vec3){1, 0, 0}));
    for (int i = 0; i < WHEELS; i++) {
        float spin =
            (speed + view->wheels[i].slip_ratio * fabsf(speed)) / body->car->spec.wheel_radius_m;
        body->wheel_turns[i] = wrap_angle(body->wheel_turns[i] +
                                          clampf(spin, -FASTEST_SPIN, FASTEST_SPIN) * elapsed_s);
    }
}

Transform car_box_transform(const CarModel *car, const CarView *view) {
    Vec3 size = vec3_scale(car->box_half, 2);
    Transform place = car_transform(view);
    Transform box = {{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}, car->box_centre};
    return transform_mul(&place, &box);
}

static PartChange turned(int part, float clockwise) {
    return (PartChange){part, .turn = quat_from_axis((Vec3){1, 0, 0}, clockwise)};
}

static PartChange needle(int part, float share) {
    return turned(part, (clampf(share, 0, 1) - 0.5f) * DIAL_SWEEP);
}

static void pose_parts(const CarBody *body, const CarView *view, bool close,
                       PartChange parts[MOVING_PARTS]) {
    for (int i = 0; i < WHEELS; i++) {
        Quat steer = quat_from_axis((Vec3){0, 0, 1}, i <= WHEEL_FR ? view->wheel_angle : 0);
        Quat spin = quat_from_axis((Vec3){0, 1, 0}, body->wheel_turns[i]);
        parts[i] = (PartChange){body->wheels[i], .offset = {0, 0, view->wheels[i].travel_m},
                                .turn = quat_mul(steer, spin)};
    }
    parts[WHEELS] = turned(body->steering_wheel, -view->wheel_angle * STEERING_RATIO);
    parts[WHEELS + 1] = needle(body->rpm_needle, view->rpm / body->car->spec.engine.limit_rpm);
    parts[WHEELS + 2] = needle(body->speed_needle, vec3_length(view->velocity) / DIAL_TOP_MPS);
    parts[WHEELS + 3] = (PartChange){body->cockpit};
    for (int i = WHEELS; i < MOVING_PARTS; i++)
        parts[i].hidden = !close;
}

static bool is_braking(const CarView *view) {
    /* An automatic's pedals swap when it reverses. */
    return (view->gear < 0 ? view->throttle : view->brake) > 0.05f;
}

static void draw_model(const CarBody *body, Stage *stage, const CarView *view, CarShowing showing) {
    const Livery *livery = &body->livery;
    const float cell = 1.0f / NUMBER_COLUMNS;
    int column = livery->number % NUMBER_COLUMNS,
        row = livery->number / NUMBER_COLUMNS % NUMBER_COLUMNS;
    float tail = is_braking(view) ? 2.4f : showing.dark ? 0.8f : 0.2f;
    MaterialChange materials[LIVERY_PANELS + 5] = {
        [LIVERY_PANELS] = {body->paint, .has_color = true, .color = livery->paint},
        {body->accent, .has_color = true, .color = livery->accent},
        {body->number, .uv = {(float)column * cell, (float)row * cell, cell, cell}},
        {body->headlight, .has_emissive = true,
         .emissive = vec3_scale((Vec3){1, 0.96f, 0.86f}, showing.dark ? 2.5f : 0.4f)},
        {body->brakelight, .has_emissive = true,
         .emissive = vec3_scale((Vec3){1, 0.06f, 0.04f}, tail)}};
    for (int i = 0; i < LIVERY_PANELS; i++)
        materials[i] =
            (MaterialChange){body->panels[i], .has_color = true,
                             .color = livery->pattern >> i & 1 ? livery->accent : livery->paint};
    PartChange parts[MOVING_PARTS];
    pose_parts(body, view, showing.close, parts);
    stage_draw_model(
        stage, &(ModelDraw){body->model,
                            body->boxed ? car_box_transform(body->car, view) : car_transform(view),
                            materials, COUNT_OF(materials), parts, COUNT_OF(parts),
                            showing.transparency, showing.followed});
}

static Light lamp(Vec3 position, float heading_deg, Vec3 color) {
    return (Light){{position, {0, 0, heading_deg}, {1, 1, 1}},
                   LIGHT_SPOT,
                   .color = color,
                   .range_m = 1,
                   .cone_deg = 150,
                   .softness = 0.8f};
}

static void draw_lamps(const CarBody *body, Stage *stage, const CarView *view, CarShowing showing) {
    const Vec3 white = {1, 0.95f, 0.84f}, red = {1, 0.1f, 0.06f};
    Vec3 size = body->car->spec.size;
    Transform place = car_transform(view);
    /* One beam for the pair, from above them, so that it lights the road and does not graze it. */
    Light beam = lamp((Vec3){size.x / 2 - 0.2f, 0, 1.3f}, 0, white);
    beam.placement.rotation_deg.y = 8;
    beam.intensity = 1;
    beam.range_m = 75;
    beam.cone_deg = 62;
    stage_draw_light(stage, &beam, &place);
    for (int side = -1; side <= 1 && !showing.hidden; side += 2) {
        float y = (float)side * size.y * 0.34f;
        Light head = lamp((Vec3){size.x / 2 - 0.05f, y, size.z * 0.5f}, 0, white);
        Light tail = lamp((Vec3){-size.x / 2 - 0.05f, y, size.z * 0.62f}, 180, red);
        head.halo_m = 0.55f;
        tail.halo_m = is_braking(view) ? 0.5f : 0.24f;
        stage_draw_light(stage, &head, &place);
        stage_draw_light(stage, &tail, &place);
    }
}

typedef struct {
    Stage *stage;
    Transform place;
} Mounting;

static void draw_mounted_light(const Entity *entity, const Transform *parent, void *context) {
    const Mounting *mounting = context;
    Transform mount = transform_mul(&mounting->place, parent);
    stage_draw_light(mounting->stage, entity->values, &mount);
}

void car_body_draw(const CarBody *body, Stage *stage, const CarView *view, CarShowing showing) {
    if (!showing.hidden)
        draw_model(body, stage, view, showing);
    if (showing.transparency > 0 && !showing.followed)
        return;
    if (showing.dark)
        draw_lamps(body, stage, view, showing);
    scene_visit(body->car->scene, &light_type, draw_mounted_light,
                &(Mounting){stage, car_transform(view)});
}
