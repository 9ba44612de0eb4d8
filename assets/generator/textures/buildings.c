/* Walls and roofs, pale so that each building can tint them. A facade is one window's bay. */
#include "assets/generator/textures/canvas.h"
#include "common/base/memory.h"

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

/* The same pane from outside at night: brightest by the lamp, behind its bars. */
static Vec3 lit_window(Vec2 at) {
    bool bar = fabsf(at.x - 0.5f) < 0.03f || fabsf(at.y - 0.32f) < 0.03f;
    return grey(bar ? 0.4f : 1 - 0.25f * at.y);
}

static void shop(Canvas *canvas, Area front, const char *name, Vec3 color, Random *random) {
    float x = front.x, w = front.width, h = front.height;
    canvas_rectangle(canvas, (Area){x + 0.04f * w, 0.03f * h, 0.92f * w, 0.22f * h}, color);
    canvas_text(canvas, name, (Area){x + 0.1f * w, 0.03f * h, 0.8f * w, 0.22f * h}, grey(1));
    for (int row = (int)(0.3f * h); row < 0.95f * h; row++)
        canvas_rectangle(canvas, (Area){x + 0.07f * w, row, 0.86f * w, 1},
                         vec3_lerp(rgb(0xf5dfb0), vec3_lerp(rgb(0x6b5540), color, 0.3f), row / h));
    for (int i = 0; i < 5; i++) { /* what is on show */
        float tall = random_between(random, 0.08f, 0.28f) * h;
        canvas_rectangle(canvas,
                         (Area){x + (0.1f + 0.11f * i) * w, 0.84f * h - tall, 0.07f * w, tall},
                         vec3_scale(color, random_between(random, 0.4f, 1)));
    }
    Vec3 frame = rgb(0x2a2c32);
    canvas_rectangle(canvas, (Area){x + 0.05f * w, 0.84f * h, 0.64f * w, 0.16f * h}, frame);
    canvas_rectangle(canvas, (Area){x + 0.67f * w, 0.3f * h, 0.035f * w, 0.7f * h}, frame);
    canvas_rectangle(canvas, (Area){x + 0.05f * w, 0.42f * h, 0.9f * w, 0.02f * h}, frame);
}

/* A street of eight. It glows at night by its own brightness, so the wall between them is dark. */
static void shops(Canvas *canvas) {
    static const struct {
        const char *name;
        uint32_t color;
    } signs[] = {{"CAFÉ", 0xc4302b},  {"MARINE", 0x1d6fb8}, {"GELATO", 0xe0589a},
                 {"BOOKS", 0x14805a}, {"HOTEL", 0x5b3aa8},  {"PIZZA", 0xe8701a},
                 {"RADIO", 0x1aa3b0}, {"BAKERY", 0xb8862a}};
    Random random = {55};
    float width = (float)canvas->width / COUNT_OF(signs);
    canvas_clear(canvas, rgb(0x45413f), 1);
    for (int i = 0; i < COUNT_OF(signs); i++)
        shop(canvas, (Area){i * width, 0, width, canvas->height}, signs[i].name,
             rgb(signs[i].color), &random);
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
    {"lit_window", 32, 32, lit_window},
    {"shops", 1024, 128, .paint = shops},
    {"curtain_wall", 64, 64, curtain_wall},
    {"corrugated", 128, 64, corrugated},
    {"tiles", 128, 128, tiles},
    {"planks", 128, 128, planks},
    {0},
};
