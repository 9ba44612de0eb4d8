/* What lines a circuit: kerbs, barriers, signs and the crowd; and the cars' numbers. */
#include <stdio.h>

#include "assets/generator/textures/canvas.h"
#include "common/base/memory.h"

static Vec3 kerb(Vec2 at) {
    float wear = 0.05f * tile_noise(30, at, 16, 3) + 0.025f * sinf(16 * PI * at.y);
    return vec3_scale(rgb(at.y < 0.5f ? 0xd8292b : 0xf1f0ea), 0.96f + wear);
}

/* Three corrugated rails, one above the other along x, bolted to a post at y = 0. */
static Vec3 rail(Vec2 at) {
    float rails = at.x * 3, across = rails - floorf(rails);
    if (across < 0.07f)
        return rgb(at.y < 0.05f ? 0x6b7076 : 0x2c3034);
    bool bolt = hypotf((across - 0.53f) * 0.3f, at.y - 0.025f) < 0.014f;
    float light =
        0.9f + 0.15f * sinf(4 * PI * (across - 0.1f) / 0.9f) + 0.05f * tile_noise(31, at, 8, 3);
    return vec3_scale(rgb(0xbcc3ca), bolt || at.y < 0.006f ? 0.55f : light);
}

static void fence(Canvas *canvas) {
    Vec3 wire = rgb(0x9aa1a8);
    float size = canvas->width;
    canvas_clear(canvas, wire, 0);
    for (int i = 0; i < 8; i++) {
        float x = size * i / 8;
        canvas_stroke(canvas, (Vec2){x, 0}, (Vec2){x + size, size}, 1.1f, 1.1f, wire);
        canvas_stroke(canvas, (Vec2){x, 0}, (Vec2){x - size, size}, 1.1f, 1.1f, wire);
    }
    canvas_rectangle(canvas, (Area){0, -3, size, 6}, rgb(0x767d85));
    canvas_rectangle(canvas, (Area){-3, 0, 6, size}, rgb(0x767d85));
}

/* Four stacks along y, each of four tyres along x. */
static Vec3 tyrewall(Vec2 at) {
    float up = fmodf(at.x * 4, 1), along = fmodf(at.y * 4, 1);
    float light = powf(sinf(PI * up), 0.35f) * powf(sinf(PI * along), 0.4f);
    uint32_t paint = at.x < 0.5f ? 0x34363a : at.y < 0.5f ? 0xd8292b : 0xecebe6;
    return vec3_scale(rgb(paint), light * (1 + 0.06f * tile_noise(32, at, 24, 2)));
}

static void banners(Canvas *canvas) {
    static const struct {
        const char *text;
        uint32_t ground, ink, flash;
    } signs[] = {
        {"CHICANE", 0xd8232a, 0xffffff, 0x1b1d24},
        {"LATE APEX", 0x153a8a, 0xffffff, 0x35c4f0},
        {"FULL THROTTLE", 0xffc81e, 0x1b1d24, 0xd8232a},
        {"SLIPSTREAM", 0xf4f4f0, 0x0f7fc4, 0x153a8a},
        {"NITRO", 0x1b1d24, 0x8cf03c, 0xffffff},
        {"POLE POSITION", 0x0d7a4a, 0xffffff, 0xffc81e},
        {"MORE GRIP", 0xf26a1b, 0xffffff, 0x1b1d24},
        {"FLAT OUT", 0xf4f4f0, 0xd8232a, 0x1b1d24},
    };
    float width = canvas->width, height = (float)canvas->height / COUNT_OF(signs);
    for (int i = 0; i < COUNT_OF(signs); i++) {
        float top = i * height;
        canvas_rectangle(canvas, (Area){0, top, width, height}, rgb(signs[i].ground));
        for (int stripe = 0; stripe < 6; stripe++) {
            float x = width * ((stripe < 3 ? 0.06f : 0.8f) + 0.025f * stripe);
            canvas_stroke(canvas, (Vec2){x, top + 0.25f * height},
                          (Vec2){x - 0.2f * height, top + 0.75f * height}, 0.05f * height,
                          0.05f * height, rgb(signs[i].flash));
        }
        canvas_text(canvas, signs[i].text, (Area){0.15f * width, top, 0.68f * width, height},
                    rgb(signs[i].ink));
    }
}

static Vec3 chequer(Vec2 at) {
    return rgb(((int)(at.x * 8) + (int)(at.y * 8)) % 2 ? 0x1b1d21 : 0xf1f0ea);
}

static void braking_boards(Canvas *canvas) {
    const char *const distances[] = {"50", "100", "150"};
    float width = canvas->width, height = canvas->height / 4.0f;
    canvas_clear(canvas, rgb(0xf6f6f2), 1);
    for (int i = 0; i < COUNT_OF(distances); i++) {
        canvas_rectangle(canvas, (Area){0, (i + 0.88f) * height, width, 0.1f * height},
                         rgb(0xd8232a));
        canvas_text(canvas, distances[i], (Area){4, i * height, width - 8, 0.92f * height},
                    rgb(0x15171b));
    }
}

static void numbers(Canvas *canvas) {
    float cell = canvas->width / 10.0f;
    canvas_clear(canvas, rgb(0xf6f6f2), 1);
    for (int number = 0; number < 100; number++) {
        char text[4];
        snprintf(text, sizeof text, "%d", number);
        div_t place = div(number, 10);
        canvas_text(canvas, text,
                    (Area){(place.rem + 0.08f) * cell, place.quot * cell, 0.84f * cell, cell},
                    rgb(0x15171b));
    }
}

/* Four rows of seated people. */
static void crowd(Canvas *canvas) {
    static const uint32_t shirts[] = {0xd8232a, 0xf4f4f0, 0x1d5bb8, 0xffc81e, 0xe86aa6, 0xf26a1b,
                                      0x2f9e5b, 0xf4f4f0, 0x56b4e9, 0xd8232a, 0x3a4050};
    static const uint32_t skins[] = {0xf0c8a0, 0xdba77a, 0xa9714b, 0x6f4630};
    static const uint32_t hairs[] = {0x241a14, 0x5a3a20, 0xc9a35a, 0x241a14, 0xd8232a, 0xf4f4f0};
    enum { SEATS = 32 };
    float row = canvas->height / 4.0f, seat = (float)canvas->width / SEATS;
    Random random = {33};
    canvas_clear(canvas, rgb(0x596274), 1);
    for (int i = 0; i < 4 * SEATS; i++) {
        div_t place = div(i, SEATS);
        float x = (place.rem + 0.5f) * seat, floor = (place.quot + 1) * row;
        canvas_rectangle(canvas,
                         (Area){x - 0.44f * seat, floor - 0.5f * row, 0.88f * seat, 0.48f * row},
                         rgb(0x3a72c8));
        if (random_below(&random, 7) == 0)
            continue;
        x += random_between(&random, -2, 2);
        float chin = floor - row * random_between(&random, 0.56f, 0.7f);
        canvas_stroke(canvas, (Vec2){x, chin + 0.2f * row}, (Vec2){x, floor - 0.2f * row},
                      0.42f * seat, 0.36f * seat,
                      rgb(shirts[random_below(&random, COUNT_OF(shirts))]));
        canvas_disc(canvas, (Vec2){x, chin - 0.14f * row}, 0.24f * seat,
                    rgb(hairs[random_below(&random, COUNT_OF(hairs))]));
        canvas_disc(canvas, (Vec2){x, chin - 0.08f * row}, 0.2f * seat,
                    rgb(skins[random_below(&random, COUNT_OF(skins))]));
    }
}

const Recipe circuit_recipes[] = {
    {"kerb", 64, 128, kerb},
    {"rail", 128, 256, rail},
    {"fence", 128, 128, .paint = fence},
    {"tyrewall", 128, 256, tyrewall},
    {"banners", 512, 512, .paint = banners},
    {"chequer", 128, 128, chequer},
    {"boards", 128, 256, .paint = braking_boards},
    {"numbers", 512, 512, .paint = numbers},
    {"crowd", 512, 128, .paint = crowd},
    {0},
};
