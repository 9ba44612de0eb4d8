/* The waterfront. Boats float with their waterline at the origin. */
#include "assets/generator/models/props.h"
#include "common/base/random.h"

static const uint32_t container_colors[] = {0xd2452f, 0x2a6cc0, 0xf0a828, 0x2f9268, 0xd9dadb};

static void container(Pen pen, int variant) {
    draw_box(pen_texture(pen, &corrugated, container_colors[variant], 2.6f), -1.16f, -5.96f, 0,
             1.16f, 5.96f, 2.56f);
    Pen frame = pen_color(pen, container_colors[variant]);
    for (int side = -1; pen.detail == 0 && side <= 1; side += 2)
        draw_box(frame, -1.2f, 5.9f * side - 0.1f, 0, 1.2f, 5.9f * side + 0.1f, 2.6f);
}

static void crane(Pen pen, int variant) {
    (void)variant;
    Pen red = pen_color(pen, 0xe04a2a), white = pen_color(pen, WHITE);
    for (int side = -1; side <= 1; side += 2) {
        Pen half = pen_scale(red, 1, side, 1);
        for (int x = -7; x <= 7; x += 14)
            draw_box(half, x - 0.7f, 8.3f, -1, x + 0.7f, 9.7f, 30);
        draw_box(half, -6.3f, 8.5f, 11, 6.3f, 9.5f, 12.4f);
        draw_box(half, -6.3f, 8.5f, 28.6f, 6.3f, 9.5f, 30);
        draw_rod(half, (Vec3){-7, 9, 12}, (Vec3){7, 9, 29}, 0.45f, 0.45f, 4);
        draw_rod(half, (Vec3){7, 9, 30}, (Vec3){3, 0, 45}, 0.55f, 0.4f, 4);
        draw_box(red, 7 * side - 0.6f, -8.3f, 28.6f, 7 * side + 0.6f, 8.3f, 30);
        draw_rod(white, (Vec3){3, 0, 45}, (Vec3){6 + 19 * side, 0, 33}, 0.16f, 0.16f, 3);
    }
    draw_truss(white, (Vec3){-15, 0, 31.5f}, (Vec3){28, 0, 31.5f}, 3, 14);
    draw_box(white, -12, -3, 33, -4, 3, 37);
    draw_box(pen_finish(pen, &lamp_glass, WHITE), 12, -1, 28.6f, 14, 1, 30);
}

typedef struct {
    float length, beam, deck;
} Hull;

static float half_beam(const Hull *hull, float u) {
    return hull->beam / 2 * (1 - powf(maxf(0, 2.5f * u - 1.5f), 2.2f)) *
           lerpf(0.8f, 1, smoothstepf(0, 0.3f, u));
}

/* From stern to bow along u, and from the port rail under the keel to starboard along v. */
static Vertex hull_point(float u, float v, const void *context) {
    const Hull *hull = context;
    Vec2 round = vec2_from_angle(PI * v);
    float depth = fabsf(round.y),
          y = copysignf(sqrtf(fabsf(round.x)), round.x) * half_beam(hull, u);
    return (Vertex){{hull->length * (u - 0.5f) * (1 - 0.08f * depth), y,
                     hull->deck * (1 - 1.4f * depth * depth)},
                    {0},
                    {0},
                    grey(1)};
}

static void draw_hull(Pen sides, Pen deck, const Hull *hull) {
    enum { ROWS = 6 };
    int stations = pen_count(sides, 10, 5, 5);
    draw_sheet(sides, hull_point, hull, stations, ROWS);
    Vec3 stern[ROWS + 1];
    for (int i = 0; i <= ROWS; i++)
        stern[i] = hull_point(0, (float)i / ROWS, hull).position;
    draw_face(sides, stern, ROWS + 1);
    for (int i = 0; i < stations; i++) {
        float aft = (float)i / stations, fore = (float)(i + 1) / stations;
        draw_face(deck,
                  POINTS(Vec3, hull_point(aft, 0, hull).position, hull_point(aft, 1, hull).position,
                         hull_point(fore, 1, hull).position, hull_point(fore, 0, hull).position));
    }
}

static void boat(Pen pen, int variant) {
    (void)variant;
    pen.shade_m = 0;
    Pen white = pen_color(pen, 0xfafafa);
    draw_hull(white, pen_color(pen, 0xc59a62), &(Hull){9, 2.8f, 0.9f});
    draw_prism(pen_color(pen, BLUE),
               POINTS(Vec2, {-1.8f, 0.9f}, {1.8f, 0.9f}, {0.9f, 1.45f}, {-1.8f, 1.5f}), -0.8f,
               0.8f);
    draw_rod(pen_color(pen, STEEL), (Vec3){0.8f, 0, 0.9f}, (Vec3){0.8f, 0, 11.5f}, 0.08f, 0.05f, 4);
    draw_prism(pen_turn(pen_move(white, 0.7f, 0, 0), 0, 0, 14),
               POINTS(Vec2, {-4.2f, 2}, {0, 2}, {0, 11.2f}, {-2.2f, 7}), -0.02f, 0.02f);
    draw_prism(pen_color(pen, RED), POINTS(Vec2, {1.1f, 1.8f}, {4.3f, 1.2f}, {0.95f, 10}), -0.02f,
               0.02f);
}

static void ship(Pen pen, int variant) {
    (void)variant;
    pen.shade_m = 0;
    draw_hull(pen_color(pen, 0x1b3557), pen_color(pen, 0x8a3a2c), &(Hull){120, 20, 8});
    Pen bridge = pen_move(pen, -47, 0, 0);
    draw_storeys(pen_finish(bridge, &curtain_wall, 0xffffff), (Vec2){10, 15}, 8, 5, 2.8f);
    draw_box(pen_color(bridge, WHITE), -5.5f, -10, 22, 5.5f, 10, 23);
    draw_rod(pen_color(bridge, RED), (Vec3){-8, 0, 8}, (Vec3){-8, 0, 27}, 2.4f, 2, 8);
    Random random = {7};
    for (int bay = 0; bay < 6; bay++) {
        for (int i = 0, boxes = 4 + random_below(&random, 5); i < boxes; i++) {
            div_t place = div(i, 2);
            Pen box =
                pen_texture(pen, &corrugated,
                            container_colors[random_below(&random, COUNT_OF(container_colors))], 5);
            float x = 12.8f * bay - 39, y = 7.5f * place.rem - 7.4f, z = 8 + 2.6f * place.quot;
            draw_box(box, x, y, z, x + 12, y + 7.3f, z + 2.6f);
        }
    }
}

static void lighthouse(Pen pen, int variant) {
    (void)variant;
    int sides = pen_count(pen, 14, 10, 6);
    draw_lathe(pen_color(pen, CONCRETE), POINTS(Vec2, {4, -3}, {3.6f, 1}, {0, 1}), sides);
    for (int band = 0; band < 5; band++)
        draw_lathe(pen_color(pen, band % 2 ? RED : WHITE),
                   POINTS(Vec2, {2.7f - 0.2f * band, 1 + 3.2f * band},
                          {2.5f - 0.2f * band, 4.2f + 3.2f * band}),
                   sides);
    draw_lathe(pen_color(pen, CHARCOAL),
               POINTS(Vec2, {1.7f, 17}, {2.6f, 17.5f}, {2.6f, 18}, {0, 18}), sides);
    draw_lathe(pen_finish(pen, &lamp_glass, 0xbfd8e8), POINTS(Vec2, {1.3f, 18}, {1.3f, 20.2f}),
               sides);
    draw_lathe(pen_color(pen, RED), POINTS(Vec2, {0, 20.2f}, {1.8f, 20.2f}, {0, 22}), sides);
}

const Prop harbour_props[] = {
    {"container_a", container, 0},
    {"container_b", container, 1},
    {"container_c", container, 2},
    {"crane", crane},
    {"boat", boat},
    {"ship", ship},
    {"lighthouse", lighthouse},
    {0},
};
