/* What the ground is made of. Each has fine grain and few large features, because those are what
 * gives tiling away; `detail`, laid over them at a much larger scale, supplies the large ones. */
#include "assets/generator/textures/canvas.h"
#include "common/base/memory.h"

static float asphalt_height(Vec2 at) {
    return 0.7f * tile_noise(1, at, 128, 2);
}

static Vec3 asphalt(Vec2 at) {
    Cell stone = tile_cell(2, at, 150);
    float chip =
        stone.shade > 0.55f ? 0.2f * stone.shade * smoothstepf(0.55f, 0.25f, stone.centre) : 0;
    return vec3_scale(rgb(0x585a60),
                      1 + 0.17f * asphalt_height(at) + 0.05f * tile_noise(3, at, 16, 2) + chip);
}

static Vec3 soil(Vec2 at) {
    return vec3_lerp(rgb(0x437a28), rgb(0x578a2c), 0.5f + 0.5f * tile_noise(4, at, 12, 2));
}

static void grass_blades(Canvas *canvas) {
    Random random = {5};
    for (int i = 0; i < 26000; i++) {
        float x = random_between(&random, 0, 1), y = random_between(&random, 0, 1);
        float light =
            random_between(&random, 0.1f, 0.9f) + 0.3f * tile_noise(6, (Vec2){x, y}, 14, 2);
        Vec2 root = {x * canvas->width, y * canvas->height};
        Vec2 tip = vec2_add_scaled(root, vec2_from_angle(random_between(&random, -PI, PI)), 7);
        canvas_stroke(canvas, root, tip, 1, 0.3f, vec3_lerp(rgb(0x467f2a), rgb(0x7fae42), light));
    }
}

/* The same grass with its colour taken out, for ground that is coloured by its vertices. */
static void turf(Canvas *canvas) {
    grass_blades(canvas);
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i].color = grey(0.17f + 1.2f * canvas->pixels[i].color.y);
}

static float pebble_height(Cell pebble) {
    return 3 * smoothstepf(0, 0.3f, pebble.edge);
}

static float gravel_height(Vec2 at) {
    return pebble_height(tile_cell(7, at, 40));
}

static Vec3 gravel(Vec2 at) {
    Cell pebble = tile_cell(7, at, 40);
    return vec3_scale(rgb(0xd2b98f), 0.8f + 0.07f * pebble_height(pebble) + 0.09f * pebble.shade);
}

static Cell rock_slab(Vec2 at) {
    float warp = 0.05f * tile_noise(10, at, 6, 4);
    return tile_cell(11, (Vec2){at.x + warp, 2 * at.y + warp}, 5);
}

static float rock_height(Vec2 at) {
    return 3 * smoothstepf(0, 0.12f, rock_slab(at).edge) + 9 * tile_noise(12, at, 8, 5);
}

static Vec3 rock(Vec2 at) {
    Cell slab = rock_slab(at);
    Vec3 stone = vec3_lerp(rgb(0x9c9da1), rgb(0xada292), 0.5f + 0.5f * tile_noise(13, at, 4, 2));
    return vec3_scale(stone, 0.82f + 0.18f * smoothstepf(0, 0.05f, slab.edge) + 0.06f * slab.shade +
                                 0.18f * tile_noise(12, at, 8, 5));
}

static Vec3 concrete(Vec2 at) {
    float joint = minf(at.x, at.y) < 0.008f ? 0.14f : 0;
    return vec3_scale(rgb(0xb9b8b3), 1 + 0.06f * tile_noise(15, at, 5, 4) +
                                         0.03f * tile_noise(16, at, 96, 1) - joint);
}

static Vec3 paving(Vec2 at) {
    float row = floorf(at.y * 8), across = at.x * 4 + 0.5f * row, column = floorf(across);
    bool joint = at.y * 8 - row < 0.06f || across - column < 0.03f;
    float slab = noise_at(17, column - floorf(0.5f * row), row, 4, 1);
    return vec3_scale(rgb(0xa9a49b),
                      joint ? 0.74f : 1 + 0.06f * slab + 0.04f * tile_noise(18, at, 48, 2));
}

static Vec3 detail(Vec2 at) {
    float warmth = 0.03f * tile_noise(19, at, 5, 3);
    return vec3_add(grey(0.5f + 0.11f * tile_noise(20, at, 6, 5)), (Vec3){warmth, 0, -warmth});
}

static float water_height(Vec2 at) {
    /* Whole numbers of waves across the tile, and noise to bend their crests. */
    static const Vec2 waves[] = {{3, 1}, {-2, 5}, {7, 3}, {5, -8}, {-11, 4}, {13, 9}, {2, 17}};
    float height = 0;
    for (int i = 0; i < COUNT_OF(waves); i++)
        height += 16 / vec2_length(waves[i]) *
                  sinf(2 * PI * vec2_dot(waves[i], at) + 3 * tile_noise(21 + i, at, 4, 1)) / 2;
    return height;
}

/* Treetops or crags from a long way off; as grey as the turf that it carries on from. */
static Vec3 canopy(Vec2 at) {
    float crown = 0.5f - tile_cell(26, at, 26).centre;
    return grey(0.83f + 0.11f * crown + 0.12f * tile_noise(27, at, 7, 3));
}

static Vec3 ripples(Vec2 at) {
    float crest = smoothstepf(0, 5, water_height(at)) + 0.4f * tile_noise(28, at, 3, 2);
    return vec3_lerp((Vec3){0.6f, 0.76f, 0.84f}, grey(1), 0.25f + 0.5f * crest);
}

const Recipe ground_recipes[] = {
    {"asphalt", 512, 512, asphalt},
    {"asphalt_normal", 512, 512, .height_at = asphalt_height},
    {"grass", 512, 512, soil, .paint = grass_blades},
    {"turf", 512, 512, soil, .paint = turf},
    {"gravel", 256, 256, gravel},
    {"gravel_normal", 256, 256, .height_at = gravel_height},
    {"rock", 256, 256, rock},
    {"rock_normal", 256, 256, .height_at = rock_height},
    {"concrete", 256, 256, concrete},
    {"paving", 256, 256, paving},
    {"detail", 256, 256, detail},
    {"canopy", 256, 256, canopy},
    {"ripples", 256, 256, ripples},
    {"water_normal", 256, 256, .height_at = water_height},
    {0},
};
