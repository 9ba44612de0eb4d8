/* What is bolted to a car's shell. */
#include "assets/generator/models/car.h"

enum { RUBBER = 0x232428 };

static void draw_wing(Pen half, const Car *car) {
    const Wing *wing = &car->style->wing;
    Pen blade = pen_move(half, wing->x, 0, wing->z);
    float c = wing->chord, tip = wing->half_span, plate = wing->end_plate_m;
    draw_prism(pen_finish(blade, &accent, 0xffffff),
               POINTS(Vec2, {0, 0}, {-0.2f * c, 0.018f}, {-c, 0.16f * c}, {-0.55f * c, -0.012f},
                      {-0.15f * c, -0.02f}),
               0, tip);
    if (plate > 0)
        draw_prism(pen_finish(blade, &paint, 0xffffff),
                   POINTS(Vec2, {0.03f, -0.4f * plate}, {0.01f, 0.25f * plate},
                          {-c - 0.03f, 0.6f * plate}, {-c, -0.5f * plate}),
                   tip, tip + 0.015f);
    float foot = car_curve_at(car, car->style->spine, wing->x) - wing->z - 0.05f;
    if (wing->strut_y > 0)
        draw_prism(pen_finish(blade, &trim, BLACK),
                   POINTS(Vec2, {0.12f, foot}, {-0.2f * c, 0}, {-0.55f * c, 0}, {-0.06f, foot}),
                   wing->strut_y, wing->strut_y + 0.02f);
}

static void draw_mirror(Pen half, const Car *car) {
    Vec3 root = car_cabin_point(0.2f, 0.05f, car).position,
         pod = vec3_add(root, (Vec3){-0.04f, 0.2f, 0.08f});
    draw_rod(pen_finish(half, &trim, BLACK), root, pod, 0.02f, 0.014f, 4);
    Pen shell = pen_turn(pen_scale(pen_move(half, pod.x, pod.y, pod.z), 1, 1.75f, 1), 0, 90, 0);
    int sides = pen_count(half, 8, 5, 4);
    draw_lathe(pen_finish(shell, &accent, 0xffffff),
               POINTS(Vec2, {0.046f, -0.03f}, {0.054f, -0.01f}, {0.042f, 0.04f}, {0, 0.07f}),
               sides);
    draw_lathe(pen_finish(shell, &metal, 0x8fa6bd), POINTS(Vec2, {0, -0.028f}, {0.046f, -0.03f}),
               sides);
}

static void draw_splitter(Pen half, const Car *car) {
    float nose = car->spec->size.x / 2 + 0.02f, side = car->spec->size.y / 2;
    /* Turned so that the outline's x and z are the car's x and y. */
    Pen flat =
        pen_turn(pen_move(pen_finish(half, &trim, BLACK), 0, 0, car->style->floor[0]), -90, 0, 0);
    draw_prism(flat,
               POINTS(Vec2, {nose - 0.56f, 0}, {nose, 0}, {nose - 0.07f, 0.5f * side},
                      {nose - 0.28f, 0.93f * side}, {nose - 0.56f, side}),
               -0.025f, 0);
}

static void draw_tail_pipes(Pen half, const Car *car) {
    Vec3 exhaust = car->spec->exhaust;
    int sides = pen_count(half, 8, 5, 4);
    Pen pipe = pen_turn(pen_move(half, exhaust.x, exhaust.y, exhaust.z), 0, -90, 0);
    draw_lathe(pen_finish(pipe, &metal, 0xc8ccd2),
               POINTS(Vec2, {0.05f, -0.3f}, {0.056f, 0.02f}, {0.044f, 0.02f}), sides);
    draw_lathe(pen_finish(pipe, &trim, 0x050505), POINTS(Vec2, {0.044f, 0.02f}, {0, 0.015f}),
               sides);
    float tail = -car->spec->size.x / 2;
    draw_prism(pen_finish(half, &trim, BLACK),
               POINTS(Vec2, {tail + 0.1f, 0.24f}, {tail + 0.6f, 0.15f}, {tail + 0.08f, 0.42f}), 0,
               0.62f);
    for (int fin = 0; car->style->splitter && half.detail == 0 && fin < 3; fin++)
        draw_prism(pen_finish(half, &trim, 0x2b2e35),
                   POINTS(Vec2, {tail + 0.04f, 0.2f}, {tail + 0.55f, 0.15f}, {tail + 0.06f, 0.38f}),
                   0.11f + 0.24f * fin, 0.125f + 0.24f * fin);
}

void car_draw_fittings(Pen pen, const Car *car) {
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scale(pen, 1, side, 1);
        draw_wing(half, car);
        if (pen.detail == 2)
            continue;
        draw_mirror(half, car);
        draw_tail_pipes(half, car);
        if (car->style->splitter)
            draw_splitter(half, car);
    }
}

/* A plain disc, with flat spokes on it until they are too small to see. */
static void draw_far_wheel(Pen pen, const Car *car) {
    const CarStyle *style = car->style;
    float r = car->spec->wheel_radius_m, rim = r * style->rim_part, w = style->tyre_width / 2;
    int sides = pen_count(pen, 0, 12, 7);
    Pen rubber = pen_finish(pen, &trim, RUBBER), alloy = pen_finish(pen, &metal, style->rim_color);
    if (pen.detail == 2) {
        draw_lathe(rubber, POINTS(Vec2, {r, -w}, {r, w}, {rim, w}), sides);
        draw_lathe(pen_finish(pen, &trim, 0x4c4d50), POINTS(Vec2, {rim, w}, {0, w}), sides);
        return;
    }
    draw_lathe(rubber, POINTS(Vec2, {0, -w}, {r, -w}, {r, w - 0.01f}, {rim, w}), sides);
    draw_lathe(alloy, POINTS(Vec2, {rim, w}, {rim - 0.02f, w - 0.006f}), sides);
    draw_lathe(pen_finish(pen, &trim, 0x26272b),
               POINTS(Vec2, {rim - 0.02f, w - 0.006f}, {0, w - 0.06f}), sides);
    for (int i = 0; i < style->spokes; i++)
        draw_face(pen_turn(alloy, 0, 0, 360.0f * i / style->spokes),
                  POINTS(Vec3, {0, -style->spoke_width, w - 0.02f}, {rim, 0, w},
                         {0, style->spoke_width, w - 0.02f}));
}

/* About z, with its outer face up. */
static void draw_wheel(Pen pen, const Car *car) {
    const CarStyle *style = car->style;
    float r = car->spec->wheel_radius_m, rim = r * style->rim_part, w = style->tyre_width / 2;
    const int sides = 18;
    Pen rubber = pen_finish(pen, &trim, RUBBER), alloy = pen_finish(pen, &metal, style->rim_color);
    draw_lathe(rubber, POINTS(Vec2, {0, -w}, {r, -w}, {r, w - 0.035f}, {r - 0.025f, w}, {rim, w}),
               sides);
    draw_lathe(alloy, POINTS(Vec2, {rim, w}, {rim - 0.02f, w - 0.006f}), sides);
    draw_lathe(pen_finish(pen, &trim, 0x0e0e10),
               POINTS(Vec2, {rim - 0.02f, w - 0.006f}, {0.7f * rim, w - 0.09f}), sides);
    draw_lathe(pen_finish(pen, &trim, 0x45474c),
               POINTS(Vec2, {0.7f * rim, w - 0.09f}, {0, w - 0.08f}), sides);
    draw_lathe(alloy, POINTS(Vec2, {0.07f, w - 0.05f}, {0.04f, w - 0.012f}, {0, w - 0.012f}), 6);
    for (int i = 0; i < style->spokes; i++)
        draw_rod(pen_turn(alloy, 0, 0, 360.0f * i / style->spokes), (Vec3){0.03f, 0, w - 0.045f},
                 (Vec3){rim - 0.012f, 0, w - 0.016f}, 0.7f * style->spoke_width,
                 0.45f * style->spoke_width, 3);
    /* Lettering on the wall, so that the eye can see it turn. */
    float inner = lerpf(rim, r - 0.025f, 0.25f), outer = lerpf(rim, r - 0.025f, 0.75f);
    for (int i = 0; i < 8; i++)
        draw_face(pen_turn(pen_finish(pen, &trim, 0xe8c53a), 0, 0, (i < 4 ? 0 : 136) + 11 * i),
                  POINTS(Vec3, {inner, -0.02f, w + 0.002f}, {outer, -0.02f, w + 0.002f},
                         {outer, 0.02f, w + 0.002f}, {inner, 0.02f, w + 0.002f}));
}

void car_draw_wheels(Pen pen, const Car *car) {
    static const char *const names[] = {"wheel_fl", "wheel_fr", "wheel_rl", "wheel_rr"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        float side = i % 2 ? -1 : 1, end = i < 2 ? 1 : -1;
        Vec3 hub = {end * car->spec->wheelbase_m / 2, side * car->spec->track_m / 2,
                    car->spec->wheel_radius_m};
        Pen wheel = pen_turn(pen_node(pen, names[i], hub, QUAT_IDENTITY), -90 * side, 0, 0);
        (pen.detail ? draw_far_wheel : draw_wheel)(wheel, car);
    }
}
