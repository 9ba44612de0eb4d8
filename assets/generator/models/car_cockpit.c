/* A car's inside, built round its driver's eyes. */
#include "assets/generator/models/car.h"

enum { CLOTH = 0x484c56, PLASTIC = 0x3b3e47, NEEDLE = 0xff4a2a };

static const Finish backlit = {"backlit", .emissive = 0xb0b0b0};

/* A stripe in the car's colour along the dash, and the console's vents and switches. */
static void draw_console(Pen pen, float dash_x, float belt_z, float half_width) {
    static const uint32_t switches[] = {0xe23b3b, 0xffc21e, 0x35b56a, 0x35a8e0};
    Pen dash = pen_turn(pen_move(pen, dash_x - 0.002f, 0, belt_z), 0, 0, 180);
    draw_sign(pen_finish(dash, &paint, 0xffffff), (Vec3){0, 0, -0.032f}, 2 * half_width, 0.014f,
              (Vec2){0}, (Vec2){0});
    Pen console = pen_move(dash, 0.043f, 0, 0);
    for (int i = 0; i < COUNT_OF(switches); i++)
        draw_sign(pen_finish(console, &backlit, switches[i]),
                  (Vec3){0, 0.045f * (i - 1.5f), -0.12f}, 0.022f, 0.016f, (Vec2){0}, (Vec2){0});
    for (int i = 0; i < 3; i++)
        draw_sign(pen_finish(console, &trim, BLACK), (Vec3){0, 0, -0.063f - 0.015f * i}, 0.17f,
                  0.009f, (Vec2){0}, (Vec2){0});
}

/* `dash` takes what only the driver sees. */
static void draw_tub(Pen pen, Pen dash, const Car *car, float belt_z) {
    Vec3 eye = car->spec->cockpit_camera;
    float back = eye.x - 0.41f, front = eye.x + 1, side = car->style->cabin_half_width - 0.11f;
    Pen cloth = pen_finish(pen, &trim, CLOTH), plastic = pen_finish(pen, &trim, PLASTIC);
    draw_box(plastic, back, -side, 0.2f, front, side, 0.22f);
    draw_box(cloth, back - 0.02f, -side, 0.2f, back + 0.02f, side, belt_z + 0.02f);
    draw_prism(plastic,
               POINTS(Vec2, {eye.x + 0.72f, 0.2f}, {front, 0.2f}, {front, belt_z + 0.01f},
                      {eye.x + 0.7f, belt_z + 0.025f}, {eye.x + 0.62f, belt_z - 0.02f},
                      {eye.x + 0.62f, belt_z - 0.2f}),
               -side, side);
    draw_prism(cloth,
               POINTS(Vec2, {eye.x + 0.4f, 0.2f}, {eye.x + 0.7f, 0.2f},
                      {eye.x + 0.61f, belt_z - 0.05f}, {eye.x + 0.58f, belt_z - 0.05f},
                      {eye.x + 0.58f, belt_z - 0.16f}),
               -0.11f, 0.11f);
    draw_box(cloth, back, -0.1f, 0.2f, eye.x + 0.6f, 0.1f, 0.42f);
    draw_console(dash, eye.x + 0.62f, belt_z, side);
    for (int sign = -1; sign <= 1; sign += 2) {
        Pen half = pen_scale(cloth, 1, sign, 1);
        draw_box(half, back, side - 0.025f, 0.2f, front - 0.25f, side + 0.02f, belt_z + 0.005f);
        draw_prism(pen_finish(half, &trim, 0x8a1c20),
                   POINTS(Vec2, {eye.x - 0.2f, 0.25f}, {eye.x, 0.25f},
                          {eye.x - 0.24f, eye.z + 0.02f}, {eye.x - 0.32f, eye.z + 0.02f}),
                   eye.y - 0.17f, eye.y + 0.17f);
    }
}

/* The face lies across x, and the needle, a node of its own, points straight up. */
static void draw_dial(Pen pen, Vec3 centre, const char *needle_name, bool has_red_line) {
    enum { MARKS = 9 };
    Pen face = pen_move(pen, centre.x, centre.y, centre.z);
    draw_lathe(pen_turn(pen_finish(face, &trim, 0x9aa1ab), 0, -90, 0),
               POINTS(Vec2, {0.052f, 0}, {0.049f, 0}), 24);
    for (int i = 0; i < MARKS; i++) {
        Pen mark = pen_finish(face, &backlit, has_red_line && i < 2 ? NEEDLE : 0xe9ecef);
        draw_sign(pen_turn(mark, lerpf(-120, 120, (float)i / (MARKS - 1)), 0, 180),
                  (Vec3){0, 0, 0.041f}, 0.004f, 0.011f, (Vec2){0}, (Vec2){0});
    }
    Pen needle = pen_finish(pen_node(pen, needle_name, centre, QUAT_IDENTITY), &backlit, NEEDLE);
    draw_face(needle, POINTS(Vec3, {-0.003f, 0.004f, -0.01f}, {-0.003f, -0.004f, -0.01f},
                             {-0.003f, 0, 0.046f}));
}

static void draw_dials(Pen pen, Vec3 centre) {
    Pen hood =
        pen_turn(pen_scale(pen_move(pen, centre.x, centre.y, centre.z), 1, 2.3f, 1), 0, -90, 0);
    draw_lathe(
        pen_finish(hood, &trim, BLACK),
        POINTS(Vec2, {0.02f, -0.25f}, {0.072f, -0.06f}, {0.072f, 0.03f}, {0.066f, 0}, {0, 0}), 20);
    draw_dial(pen, vec3_add(centre, (Vec3){-0.005f, 0.06f, 0}), "needle_rpm", true);
    draw_dial(pen, vec3_add(centre, (Vec3){-0.005f, -0.06f, 0}), "needle_speed", false);
}

/* A ring about x, flattened at the bottom. */
static Vertex rim_point(float u, float v, const void *context) {
    (void)context;
    Vec2 round = vec2_from_angle(2 * PI * u), tube = vec2_from_angle(2 * PI * v);
    Vec3 out = {0, round.y, round.x}, normal = vec3_add_scaled((Vec3){-tube.y, 0, 0}, out, tube.x);
    Vec3 centre = {0, 0.15f * round.y, maxf(0.15f * round.x, -0.115f)};
    return (Vertex){vec3_add_scaled(centre, normal, 0.016f), normal, .color = grey(1)};
}

static void draw_steering_wheel(Pen pen) {
    draw_sheet(pen_finish(pen, &trim, BLACK), rim_point, NULL, 32, 5);
    draw_box(pen_finish(pen, &trim, 0xffc21e), -0.018f, -0.008f, 0.132f, 0.018f, 0.008f, 0.168f);
    Pen spokes = pen_finish(pen, &trim, 0x70757d);
    draw_box(spokes, 0, -0.14f, -0.02f, 0.012f, 0.14f, 0.014f);
    draw_box(spokes, 0.001f, -0.016f, -0.11f, 0.011f, 0.016f, -0.02f);
    draw_ball(pen_finish(pen, &trim, BLACK), (Vec3){0}, (Vec3){0.025f, 0.052f, 0.046f}, 12);
}

/* From inside, the helmet shows only its back faces, and so does not show. */
static void draw_driver(Pen pen, Vec3 eye) {
    int sides = pen_count(pen, 8, 5, 4);
    draw_ball(pen_finish(pen, &accent, 0xffffff), eye, (Vec3){0.135f, 0.12f, 0.13f}, sides);
    draw_ball(pen_finish(pen, &trim, 0xdadde2), vec3_add(eye, (Vec3){-0.06f, 0, -0.36f}),
              (Vec3){0.13f, 0.24f, 0.25f}, sides);
}

/* From outside, the glass is too dark to show more than the driver and the seats. */
void car_draw_cockpit(Pen pen, const Car *car, const Patch *cabin) {
    Vec3 eye = car->spec->cockpit_camera;
    if (pen.detail < 2)
        draw_driver(pen, eye);
    if (pen.detail > 0)
        return;
    Pen cockpit = pen_node(pen, "cockpit", (Vec3){0}, QUAT_IDENTITY);
    draw_tub(pen, cockpit, car, car_curve_at(car, car->style->spine, eye.x + 0.7f));
    skin_draw_lining(pen_finish(cockpit, &trim, CLOTH), cabin);
    draw_dials(cockpit, (Vec3){eye.x + 0.6f, eye.y, eye.z - 0.2f});
    Quat rake = quat_from_axis((Vec3){0, 1, 0}, 16 * DEGREE);
    draw_steering_wheel(
        pen_node(pen, "steering_wheel", (Vec3){eye.x + 0.46f, eye.y, eye.z - 0.25f}, rake));
    pen_node(pen, "eye", eye, QUAT_IDENTITY);
}
