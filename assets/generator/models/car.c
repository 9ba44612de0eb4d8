/* Puts a car together: the shell, with its livery, windows and wheel arches cut into it. */
#include "assets/generator/models/car.h"

const Finish paint = {"paint", .color = 0xd8232a, .metallic = 0.1f, .gloss = 0.8f};
const Finish accent = {"accent", .color = 0xf1f0ea, .metallic = 0.1f, .gloss = 0.8f};
static const Finish liveries[] = {
    {"livery0", .color = 0xf1f0ea, .metallic = 0.1f, .gloss = 0.8f},
    {"livery1", .color = 0xd8232a, .metallic = 0.1f, .gloss = 0.8f},
    {"livery2", .color = 0xd8232a, .metallic = 0.1f, .gloss = 0.8f},
    {"livery3", .color = 0xd8232a, .metallic = 0.1f, .gloss = 0.8f},
};
static const Finish number_plate = {"number", "numbers", .gloss = 0.5f};
static const Finish glass = {"glass", .color = 0x141d28, .gloss = 0.95f, .transparency = 0.13f};
const Finish headlight = {"headlight", .color = 0xe6eef6, .gloss = 0.9f};
const Finish brakelight = {"brakelight", .color = 0xc4121c, .gloss = 0.9f};
const Finish trim = {"trim", .gloss = 0.3f};
const Finish metal = {"metal", .metallic = 0.6f, .gloss = 0.7f};

#define ARCH_GAP_M 0.045f

static const Cut stripes = {VIEW_TOP, &liveries[0], OUTLINE({-3, 0.035f}, {3, 0.2f}),
                            .from = 0.42f};

static void cut_livery(Skin *body, const Car *car) {
    float half = car->spec->size.x / 2, door_z = car_curve_at(car, car->style->shoulder, 0) - 0.3f;
    float plate_z = car->style->plate_z;
    const Cut cuts[] = {
        {VIEW_SIDE, &trim, BLACK, OUTLINE({-3, 0}, {3, 0.2f}), .from = 0.001f},
        {VIEW_SIDE, &liveries[2], OUTLINE({-3, 0.2f}, {0.07f, 0.2f}, {-1.1f, 1.2f}, {-3, 1.2f}),
         .from = 0.001f},
        {VIEW_TOP, &liveries[3],
         OUTLINE({3, 0}, {3, 0.72f}, {half, 0.66f}, {half - 1.35f, 0.28f}, {half - 1.35f, 0}),
         .from = 0.3f},
        stripes,
        {VIEW_SIDE, &accent, OUTLINE({-1, 0.22f}, {1, 0.28f}), .last_detail = 2},
        {VIEW_SIDE, &number_plate, OUTLINE({0.05f, door_z - 0.18f}, {0.45f, door_z + 0.18f}),
         .last_detail = 2},
        {VIEW_REAR, &trim, BLACK, OUTLINE({-0.21f, plate_z - 0.13f}, {0.21f, plate_z + 0.13f}),
         .last_detail = 1},
        {VIEW_REAR, &number_plate, OUTLINE({-0.16f, plate_z - 0.11f}, {0.16f, plate_z + 0.11f})},
    };
    for (int i = 0; i < COUNT_OF(cuts); i++)
        skin_cut(body, &cuts[i]);
}

/* The body is dark under the cabin, and close up it is open there, to show the cockpit. */
static void cut_cabin_floor(Skin *body, const Car *car) {
    static const Vec2 rim[] = {{0.05f, 1},     {0.05f, 0.8f}, {0.06f, 0.56f}, {0.2f, 0.06f},
                               {0.45f, 0.04f}, {0.7f, 0.06f}, {0.95f, 0.5f},  {0.95f, 1}};
    float eye_x = car->spec->cockpit_camera.x;
    skin_cut(body, &(Cut){VIEW_TOP, NULL,
                          OUTLINE({eye_x - 0.4f, -1},
                                  {eye_x + 0.72f, car->style->cabin_half_width - 0.12f}),
                          .last_detail = 1});
    Cut cut = {VIEW_TOP, &trim, BLACK, .count = COUNT_OF(rim), .last_detail = 2};
    for (int i = 0; i < cut.count; i++)
        cut.outline[i] = vec3_xy(car_cabin_point(rim[i].x, rim[i].y, car).position);
    skin_cut(body, &cut);
}

typedef struct {
    const Car *car;
    float axle_x, inner_y;
} Arch;

static Vec3 arch_edge(const Arch *arch, float u, float extra_radius, float proud) {
    float radius = arch->car->spec->wheel_radius_m;
    Vec2 way = vec2_scale(vec2_from_angle(lerpf(-0.48f, PI + 0.48f, u)),
                          radius + ARCH_GAP_M + extra_radius);
    float x = arch->axle_x + way.x, z = radius + way.y;
    return (Vec3){x, car_side_y(arch->car, x, z) + proud, z};
}

static Vertex arch_lip_point(float u, float v, const void *arch) {
    return (Vertex){arch_edge(arch, u, 0.062f * v - 0.014f, 0.016f - 0.026f * v * v),
                    .color = grey(1)};
}

static Vertex arch_well_point(float u, float v, const void *context) {
    const Arch *arch = context;
    Vec3 point = arch_edge(arch, u, -0.014f, 0.016f);
    point.y = lerpf(arch->inner_y, point.y, v);
    return (Vertex){point, .color = grey(1)};
}

static void cut_arch(Pen pen, Skin *body, const Car *car, float axle_x) {
    float centre_z = car->spec->wheel_radius_m, radius = centre_z + ARCH_GAP_M + 0.008f;
    Arch arch = {car, axle_x, (car->spec->track_m - car->style->tyre_width) / 2 - 0.04f};
    skin_cut(body, &(Cut){VIEW_SIDE, NULL,
                          OUTLINE({axle_x - radius, centre_z - radius},
                                  {axle_x + radius, centre_z + radius}),
                          .oval = true, .from = arch.inner_y});
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scale(pen, 1, side, 1), dark = pen_finish(half, &trim, 0x0b0b0d);
        int segments = pen_count(pen, 12, 8, 5);
        if (pen.detail < 2)
            draw_sheet(pen_finish(half, axle_x > 0 ? &paint : &liveries[2], 0xffffff),
                       arch_lip_point, &arch, segments, pen_count(pen, 2, 1, 1));
        draw_sheet(dark, arch_well_point, &arch, segments, 1);
        draw_sign(pen_turn(dark, 0, 0, 90), (Vec3){arch.inner_y, -axle_x, centre_z + 0.08f},
                  2 * radius, 2 * radius - 0.2f, (Vec2){0}, (Vec2){0});
    }
}

static void cut_windows(Skin *cabin, const Car *car) {
    const CarStyle *style = car->style;
    float back = style->side_window_back_x, pillar = style->pillar_x;
    /* The side window, in the sheet's coordinates. */
    float length = style->cabin_front_x - style->cabin_back_x;
    float end = (style->cabin_front_x - back) / length,
          post = (style->cabin_front_x - pillar) / length;
    const Cut cuts[] = {
        {VIEW_SHEET, &liveries[1], OUTLINE({0, 0.395f}, {1, 1})},
        stripes,
        {VIEW_SHEET, &trim, BLACK, OUTLINE({0, 0.445f}, {style->windscreen_end + 0.008f, 1}),
         .last_detail = 1},
        {VIEW_SHEET, &glass, OUTLINE({0, 0.46f}, {style->windscreen_end, 1})},
        {VIEW_SHEET, &glass,
         OUTLINE({style->back_window_start, 0.63f}, {style->back_window_end, 1})},
        {VIEW_SHEET, &glass,
         OUTLINE({0.04f, 0}, {end, 0}, {end, 0.14f}, {end - 0.07f, 0.37f}, {0.04f, 0.37f})},
        {VIEW_SHEET, &trim, BLACK,
         OUTLINE({post, 0}, {post + 0.025f, 0}, {post + 0.035f, 0.37f}, {post + 0.015f, 0.37f}),
         .last_detail = 2},
    };
    for (int i = 0; i < COUNT_OF(cuts); i++)
        skin_cut(cabin, &cuts[i]);
}

void car_draw(Pen pen, const Car *car) {
    Pen painted = pen_finish(pen, &paint, 0xffffff);
    Skin body = skin_create(painted, car_body_point, car, pen_count(pen, 25, 15, 7),
                            pen_count(pen, 16, 8, 5));
    Skin cabin = skin_create(painted, car_cabin_point, car, pen_count(pen, 16, 8, 5),
                             pen_count(pen, 10, 5, 3));
    cut_livery(&body, car);
    for (const Cut *cut = car->style->cuts; cut->count; cut++)
        skin_cut(&body, cut);
    cut_cabin_floor(&body, car);
    cut_arch(pen, &body, car, car->spec->wheelbase_m / 2);
    cut_arch(pen, &body, car, -car->spec->wheelbase_m / 2);
    cut_windows(&cabin, car);
    Patch body_half = skin_finish(&body), cabin_half = skin_finish(&cabin);
    skin_draw(pen, &body_half);
    skin_draw(pen, &cabin_half);
    car_draw_fittings(pen, car);
    car_draw_wheels(pen, car);
    car_draw_cockpit(pen, car, &cabin_half);
    free(body_half.items);
    free(cabin_half.items);
}
