/* Walls and roofs, pale so that each building can tint them. A facade is one window's bay. */
#include "assets/generator/textures/canvas.h"

static Vec3 plaster(Vec2 at) {
    return grey(0.94f + 0.03f * tile_noise(50, at, 8, 3) - (at.y > 0.95f ? 0.14f : 0));
}

/* The pane spans 0.27 to 0.73 across and 0.2 to 0.72 down, where the models put its light. */
static void sash_window(Canvas *canvas) {
    float size = canvas->width;
    canvas_rectangle(canvas, (Area){0.23f * size, 0.16f * size, 0.54f * size, 0.6f * size},
                     grey(1));
    canvas_rectangle(canvas, (Area){0.2f * size, 0.76f * size, 0.6f * size, 0.04f * size},
                     grey(0.66f));
    for (int row = 0; row < (int)(0.52f * size); row++)
        canvas_rectangle(canvas, (Area){0.27f * size, 0.2f * size + row, 0.46f * size, 1},
                         vec3_lerp(rgb(0x1d2a3c), rgb(0x557597), row / (0.52f * size)));
    canvas_rectangle(canvas, (Area){0.49f * size, 0.2f * size, 0.02f * size, 0.52f * size},
                     grey(0.9f));
    canvas_rectangle(canvas, (Area){0.27f * size, 0.36f * size, 0.46f * size, 0.02f * size},
                     grey(0.9f));
}

static Vec3 curtain_wall(Vec2 at) {
    if (at.y > 0.74f)
        return grey(at.y > 0.97f ? 0.6f : 0.88f);
    return fmodf(at.x, 0.5f) < 0.03f ? grey(0.72f) : vec3_lerp(rgb(0x2c4d70), rgb(0x6fa0c8), at.y);
}

static Vec3 corrugated(Vec2 at) {
    return grey(0.86f + 0.12f * clampf(2 * sinf(16 * PI * at.x), -1, 1) +
                0.04f * tile_noise(51, at, 4, 3));
}

static Vec3 tiles(Vec2 at) {
    float row = floorf(at.y * 8), across = at.x * 8 + 0.5f * row;
    float tile = noise_at(52, floorf(across) - floorf(0.5f * row), row, 8, 1);
    return grey(0.66f + 0.24f * (at.y * 8 - row) + 0.06f * tile + 0.06f * fabsf(sinf(PI * across)));
}

static Vec3 planks(Vec2 at) {
    float board = at.y * 8;
    return grey(board - floorf(board) < 0.12f
                    ? 0.55f
                    : 0.9f + 0.07f * noise_at(53, at.x * 2, floorf(board) * 3, 2, 3) +
                          0.04f * tile_noise(54, at, 8, 2));
}

const Recipe building_recipes[] = {
    {"facade", 128, 128, plaster, .paint = sash_window},
    {"curtain_wall", 64, 64, curtain_wall},
    {"corrugated", 128, 64, corrugated},
    {"tiles", 128, 128, tiles},
    {"planks", 128, 128, planks},
    {0},
};
