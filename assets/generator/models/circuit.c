/* The furniture of a racing circuit. */
#include "assets/generator/models/props.h"

static const Finish crowd = {"crowd", "crowd", .emissive = 0x8c8c8c}; /* lit under its roof */
static const Finish boards = {"boards", "boards"};
static const Finish chequer = {"chequer", "chequer"};
static const Finish start_lights[] = {
    {"light0", .color = 0x4a1214}, {"light1", .color = 0x4a1214}, {"light2", .color = 0x4a1214},
    {"light3", .color = 0x4a1214}, {"light4", .color = 0x4a1214},
};

enum { CANOPY_BAYS = 5 };

/* One arched bay of fabric, rising towards the track. Daylight comes through it, so its underside
 * is lit as if it faced outwards. */
static void draw_canopy_bay(Pen pen, float from_y, float width) {
    int strips = pen_count(pen, 3, 2, 2);
    for (int i = 0; i < strips; i++) {
        Vertex top[4], under[4];
        for (int k = 0; k < 4; k++) {
            float u = k == 1 || k == 2, v = (float)(i + (k >= 2)) / strips;
            Vec2 arch = vec2_from_angle(PI * v);
            Vec3 point = {lerpf(-6, 6, u), from_y + width * v, 9.2f + 1.3f * u + 0.6f * arch.y};
            top[k] = (Vertex){point, {0, -0.5f * arch.x, 1}, .color = grey(0.9f)};
            under[3 - k] =
                (Vertex){point, {0.3f, 0.3f * arch.x, 1}, .color = grey(0.62f + 0.14f * u)};
        }
        draw_polygon(pen, top, 4);
        draw_polygon(pen, under, 4);
    }
}

/* People are round, and so catch light from above as a flat picture of them would not. */
static void draw_crowd(Pen pen, int row, float x, float z) {
    Vertex corners[4];
    for (int k = 0; k < 4; k++) {
        float right = k == 1 || k == 2, up = k >= 2;
        corners[k] = (Vertex){{x, lerpf(-14.7f, 14.7f, right), z + up},
                              {0.6f, 0, 0.8f},
                              {0.37f * row + 1.75f * right, (row % 4 + 1 - up) / 4},
                              grey(0.95f)};
    }
    draw_polygon(pen_finish(pen, &crowd, 0xffffff), corners, 4);
}

static void grandstand(Pen pen, int variant) {
    (void)variant;
    enum { ROWS = 7 };
    Pen concrete = pen_color(pen, CONCRETE), steel = pen_color(pen, WHITE);
    draw_box(concrete, -6, -15, -1.5f, 5.6f, 15, 1.5f);
    for (int row = 0; row < ROWS; row++) {
        float x = 5 - 1.5f * row, z = 1.5f + 0.85f * row;
        draw_crowd(pen, row, x, z);
        draw_face(pen_color(pen, 0x596274),
                  POINTS(Vec3, {x, -14.7f, z + 1}, {x, 14.7f, z + 1}, {x - 2, 14.7f, z + 0.8f},
                         {x - 2, -14.7f, z + 0.8f}));
    }
    draw_box(concrete, -6, -15, 1.5f, -5.7f, 15, 8.2f);
    for (int side = -1; side <= 1; side += 2)
        draw_prism(
            pen_color(pen, BLUE),
            POINTS(Vec2, {-6.05f, 1.5f}, {5.6f, 1.5f}, {5.6f, 2.6f}, {-4.5f, 8.3f}, {-6.05f, 8.3f}),
            side * 14.9f - 0.2f, side * 14.9f + 0.2f);
    for (int side = -1; side <= 1; side += 2)
        for (int i = 0; i < 2; i++)
            draw_banner(pen_turn(pen, 0, 0, 90 * side),
                        (Vec3){15.3f, side * (1 + 1.4f * i), 2.3f + 1.4f * i}, 9.5f - 3 * i,
                        2 + 5 * i);
    for (int i = 0; i < 3; i++)
        draw_banner(pen, (Vec3){5.72f, 10.0f * (i - 1), 0.87f}, 10, 2 * i + 1);
    for (int i = 0; i <= CANOPY_BAYS; i += pen_count(pen, 1, 1, CANOPY_BAYS)) {
        float y = lerpf(-14.8f, 14.8f, (float)i / CANOPY_BAYS);
        draw_rod(steel, (Vec3){-5.8f, y, 8}, (Vec3){-5.8f, y, 9.3f}, 0.22f, 0.22f, 3);
        draw_rod(steel, (Vec3){-5.6f, y, 7.6f}, (Vec3){5.5f, y, 10.4f}, 0.22f, 0.1f, 3);
    }
    for (int i = 0; i < CANOPY_BAYS; i++)
        draw_canopy_bay(pen_color(pen, i % 2 ? 0xe8484a : WHITE), 6 * i - 15, 6);
    draw_box(pen_color(pen, RED), 5.9f, -15, 10.35f, 6.1f, 15, 11.1f);
}

static void pits(Pen pen, int variant) {
    (void)variant;
    static const uint32_t teams[] = {RED, BLUE, YELLOW, 0x0d7a4a, ORANGE, 0x35a8e0};
    Pen white = pen_color(pen, WHITE);
    draw_box(white, -6, -18, -1.5f, 4.6f, 18, 4.1f);
    draw_box(pen_color(pen, 0x6c6e74), 4.6f, -18, -1.5f, 12.5f, 18, 0.2f); /* the pit lane */
    for (int i = 0; i < COUNT_OF(teams); i++) {
        float y = 6.0f * i - 15;
        draw_box(pen_color(pen, teams[i]), 4.5f, y - 2.6f, 3.1f, 4.85f, y + 2.6f, 3.8f);
        Pen door =
            i % 3 == 1 ? pen_texture(pen, &corrugated, 0xc4c9cf, 2) : pen_color(pen, 0x23262c);
        draw_face(door, POINTS(Vec3, {4.72f, y + 2.4f, 0}, {4.72f, y + 2.4f, 3.1f},
                               {4.72f, y - 2.4f, 3.1f}, {4.72f, y - 2.4f, 0}));
    }
    draw_box(pen_color(pen, CONCRETE), -6, -18, 4.1f, 6, 18, 4.35f);
    for (int i = 0; i < 4; i++)
        draw_banner(pen, (Vec3){6.1f, 9.0f * i - 13.5f, 4.7f}, 9, 2 * i);
    draw_box(white, 5.8f, -18, 4.35f, 5.98f, 18, 5.25f);
    draw_storeys(pen_move(pen_finish(pen, &curtain_wall, 0xffffff), -1.2f, 0, 0), (Vec2){9, 35},
                 4.35f, 1, 3.2f);
    draw_prism(white, POINTS(Vec2, {-6, 7.5f}, {3.4f, 7.5f}, {5.6f, 7.8f}, {5.6f, 8}, {-6, 7.8f}),
               -18, 18);
}

static void tower(Pen pen, int variant) {
    (void)variant;
    Pen white = pen_color(pen, WHITE);
    draw_box(white, -2.6f, -2.6f, -1.5f, 2.6f, 2.6f, 10.6f);
    draw_box(pen_color(pen, RED), -0.8f, -2.75f, 0, 0.8f, 2.75f, 10.5f);
    draw_sign(pen_finish(pen, &chequer, 0xffffff), (Vec3){2.72f, 0, 7}, 2.4f, 6, (Vec2){0},
              (Vec2){0.5f, 1.25f});
    draw_box(white, -4, -4, 10.6f, 4, 4, 11);
    draw_storeys(pen_finish(pen, &curtain_wall, 0xffffff), (Vec2){7.4f, 7.4f}, 11, 2, 2.8f);
    draw_box(pen_color(pen, RED), -4.2f, -4.2f, 16.6f, 4.2f, 4.2f, 17.2f);
    draw_rod(pen_color(pen, STEEL), (Vec3){-2, 2, 17.2f}, (Vec3){-2, 2, 21}, 0.1f, 0.04f, 4);
}

static void gantry(Pen pen, int variant) {
    (void)variant;
    Pen steel = pen_color(pen, 0xd4d8dd);
    draw_box(pen_color(pen, CHARCOAL), -0.5f, -12.5f, 6.4f, 0.5f, 12.5f, 8);
    for (int side = 0; side < 2; side++) {
        Pen half = pen_turn(pen, 0, 0, 180 * side);
        draw_truss(pen_turn(steel, 0, 0, 180 * side), (Vec3){0, 12, -1.5f}, (Vec3){0, 12, 6.4f},
                   0.9f, 8);
        draw_banner(half, (Vec3){0.6f, 0, 7.2f}, 12, 0);
        for (int end = -1; end <= 1; end += 2)
            draw_sign(pen_finish(half, &chequer, 0xffffff), (Vec3){0.6f, 9.2f * end, 7.2f}, 6, 1.5f,
                      (Vec2){0}, (Vec2){1.5f, 0.375f});
    }
    draw_box(pen_color(pen, 0x15171b), -0.2f, -2.6f, 5.3f, 0.3f, 2.6f, 6.4f);
    for (int i = 0; i < COUNT_OF(start_lights); i++) {
        Pen lens = pen_turn(
            pen_move(pen_finish(pen, &start_lights[i], 0xffffff), 0.3f, i - 2, 5.85f), 0, 90, 0);
        draw_lathe(lens, POINTS(Vec2, {0.38f, 0}, {0.3f, 0.1f}, {0, 0.16f}),
                   pen_count(pen, 12, 8, 6));
    }
}

static void footbridge(Pen pen, int variant) {
    (void)variant;
    draw_box(pen_color(pen, WHITE), -1.4f, -16, 6, 1.4f, 16, 8);
    draw_box(pen_color(pen, BLUE), -1.7f, -18.2f, 9.3f, 1.7f, 18.2f, 9.6f);
    for (int side = 0; side < 2; side++) {
        Pen half = pen_turn(pen, 0, 0, 180 * side);
        draw_box(pen_texture(half, &corrugated, WHITE, 3), -1.6f, 15, -2, 1.6f, 18, 9.3f);
        for (int i = 0; i < 2; i++)
            draw_banner(half, (Vec3){1.52f, 15 * i - 7.5f, 7}, 15, 1 + side + 4 * i);
        for (int i = -2; pen.detail < 2 && i <= 2; i++)
            draw_rod(pen_color(half, STEEL), (Vec3){1.3f, 5 * i, 8}, (Vec3){1.3f, 5 * i, 9.3f},
                     0.09f, 0.09f, 4);
    }
}

static void lamp(Pen pen, int variant) {
    (void)variant;
    Pen steel = pen_color(pen, STEEL);
    int sides = pen_count(pen, 6, 4, 3);
    draw_rod(steel, (Vec3){0, 0, -0.5f}, (Vec3){0, 0, 8.3f}, 0.14f, 0.08f, sides);
    draw_rod(steel, (Vec3){0, 0, 8.25f}, (Vec3){1.8f, 0, 9}, 0.08f, 0.06f, sides);
    draw_box(steel, 1.7f, -0.2f, 8.92f, 2.7f, 0.2f, 9.08f);
    Pen bowl =
        pen_scale(pen_move(pen_finish(pen, &lamp_glass, WHITE), 2.22f, 0, 8.92f), 2.4f, 1, 1);
    draw_lathe(bowl, POINTS(Vec2, {0, -0.18f}, {0.22f, 0}), 4);
}

static void floodlight(Pen pen, int variant) {
    (void)variant;
    draw_rod(pen_color(pen, STEEL), (Vec3){0, 0, -1}, (Vec3){0, 0, 19}, 0.38f, 0.16f,
             pen_count(pen, 8, 5, 3));
    Pen head = pen_turn(pen_move(pen, 0.3f, 0, 19), 0, 22, 0);
    draw_box(pen_color(head, CHARCOAL), -0.15f, -1.9f, -1, 0.15f, 1.9f, 1);
    for (int i = 0; i < 8; i++)
        draw_sign(pen_finish(head, &lamp_glass, WHITE),
                  (Vec3){0.25f, 0.9f * (i % 4) - 1.35f, i < 4 ? -0.46f : 0.46f}, 0.72f, 0.72f,
                  (Vec2){0}, (Vec2){0});
}

static void braking_board(Pen pen, int row) {
    draw_box(pen_color(pen, STEEL), -0.1f, -0.9f, 0.7f, 0, 0.9f, 1.7f);
    draw_sign(pen_finish(pen, &boards, 0xffffff), (Vec3){0.04f, 0, 1.2f}, 1.8f, 1,
              (Vec2){0, row / 4.0f}, (Vec2){1, (row + 1) / 4.0f});
    for (int side = -1; side <= 1; side += 2)
        draw_rod(pen_color(pen, STEEL), (Vec3){-0.05f, 0.7f * side, -0.5f},
                 (Vec3){-0.05f, 0.7f * side, 0.7f}, 0.05f, 0.05f, 3);
}

static void billboard(Pen pen, int variant) {
    draw_box(pen_color(pen, CHARCOAL), -0.15f, -5, 2.3f, 0.05f, 5, 5);
    for (int i = 0; i < 2; i++)
        draw_banner(pen, (Vec3){0.15f, 0, 4.28f - 1.26f * i}, 9.8f, 2 * variant + 3 * i);
    for (int i = -1; i <= 1; i++)
        draw_rod(pen_color(pen, STEEL), (Vec3){-0.05f, 4 * i, -1}, (Vec3){-0.05f, 4 * i, 2.3f},
                 0.13f, 0.13f, 4);
}

static void marshal_post(Pen pen, int variant) {
    (void)variant;
    Pen steel = pen_color(pen, STEEL);
    for (int i = 0; i < 4; i++)
        draw_rod(pen_turn(steel, 0, 0, 90 * i), (Vec3){1.05f, 1.05f, -0.8f},
                 (Vec3){1.05f, 1.05f, 3.6f}, 0.07f, 0.07f, pen_count(pen, 4, 3, 3));
    draw_box(pen_color(pen, WHITE), -1.15f, -1.15f, 1.3f, 1.15f, 1.15f, 2.3f);
    draw_lathe(pen_color(pen, ORANGE), POINTS(Vec2, {0, 3.55f}, {1.9f, 3.55f}, {0, 4.1f}), 4);
    if (pen.detail == 2)
        return;
    draw_ball(pen_color(pen, ORANGE), (Vec3){0.6f, 0, 2.45f}, (Vec3){0.18f, 0.28f, 0.42f}, 6);
    draw_ball(pen_color(pen, 0xdba77a), (Vec3){0.6f, 0, 2.97f}, grey(0.13f), 6);
}

static void cone(Pen pen, int variant) {
    (void)variant;
    int sides = pen_count(pen, 10, 6, 4);
    draw_box(pen_color(pen, CHARCOAL), -0.2f, -0.2f, 0, 0.2f, 0.2f, 0.04f);
    draw_lathe(pen_color(pen, ORANGE), POINTS(Vec2, {0.16f, 0.04f}, {0.11f, 0.3f}), sides);
    draw_lathe(pen_color(pen, WHITE), POINTS(Vec2, {0.11f, 0.3f}, {0.08f, 0.45f}), sides);
    draw_lathe(pen_color(pen, ORANGE), POINTS(Vec2, {0.08f, 0.45f}, {0.03f, 0.7f}, {0, 0.7f}),
               sides);
}

static void tent(Pen pen, int variant) {
    (void)variant;
    draw_lathe(pen_color(pen, WHITE),
               POINTS(Vec2, {0, 2.5f}, {4.24f, 2.5f}, {1.5f, 3.2f}, {0, 4.2f}), 4);
    draw_box(pen_color(pen, RED), -3.03f, -3.03f, 2.15f, 3.03f, 3.03f, 2.48f);
    draw_box(pen_color(pen, WHITE), -3, -3, -0.5f, -0.5f, 3, 2.15f);
    for (int side = -1; side <= 1; side += 2)
        draw_rod(pen_color(pen, STEEL), (Vec3){2.9f, 2.9f * side, -0.5f},
                 (Vec3){2.9f, 2.9f * side, 2.2f}, 0.06f, 0.06f, 3);
}

const Prop circuit_props[] = {
    {"grandstand", grandstand},
    {"pits", pits},
    {"tower", tower},
    {"gantry", gantry},
    {"footbridge", footbridge},
    {"lamp", lamp},
    {"floodlight", floodlight},
    {"board_50", braking_board, 0},
    {"board_100", braking_board, 1},
    {"board_150", braking_board, 2},
    {"billboard_a", billboard, 0},
    {"billboard_b", billboard, 1},
    {"billboard_c", billboard, 2},
    {"marshal", marshal_post},
    {"cone", cone},
    {"tent", tent},
    {0},
};
