/* Foliage, pale so that each kind of tree can give it its colour. */
#include "assets/generator/textures/canvas.h"

static Vec3 leaf_color(float light) {
    return vec3_lerp((Vec3){0.5f, 0.58f, 0.56f}, (Vec3){1, 1, 0.86f}, light);
}

static void draw_leaf(Canvas *canvas, Vec2 at, float size, float light, Random *random) {
    Vec2 along = vec2_scale(vec2_from_angle(random_between(random, 0, PI)), size);
    canvas_stroke(canvas, at, vec2_add(at, along), size / 2, 0.5f, leaf_color(light));
}

/* Clumps of leaves, each lit from above, that fill the tile. */
static void foliage(Canvas *canvas) {
    Random random = {40};
    canvas_clear(canvas, leaf_color(0.1f), 1);
    for (int clump = 0; clump < 110; clump++) {
        float x = random_between(&random, 0, canvas->width);
        Vec2 centre = {x, random_between(&random, 0, canvas->height)};
        for (int leaf = 0; leaf < 36; leaf++) {
            Vec2 way = vec2_from_angle(random_between(&random, -PI, PI));
            Vec2 offset = vec2_scale(way, sqrtf(random_between(&random, 0, 1)));
            float light = 0.55f - 0.35f * offset.y + random_between(&random, -0.15f, 0.15f);
            draw_leaf(canvas, vec2_add_scaled(centre, offset, 18), 7, light, &random);
        }
    }
}

/* One ragged clump on a clear ground. */
static void leaves(Canvas *canvas) {
    Random random = {41};
    Vec2 centre = {canvas->width / 2.0f, canvas->height / 2.0f};
    canvas_clear(canvas, leaf_color(0.6f), 0);
    for (int leaf = 0; leaf < 230; leaf++) {
        float angle = random_between(&random, -PI, PI);
        float reach = sqrtf(random_between(&random, 0, 1)) * (0.72f + 0.14f * sinf(5 * angle));
        Vec2 at = vec2_add_scaled(centre, vec2_from_angle(angle), reach * centre.x);
        draw_leaf(canvas, at, 8, random_between(&random, 0.35f, 0.95f), &random);
    }
}

/* Sprays of needles that hang down the tile. */
static void needles(Canvas *canvas) {
    Random random = {42};
    canvas_clear(canvas, leaf_color(0.1f), 1);
    for (int spray = 0; spray < 260; spray++) {
        float x = random_between(&random, 0, canvas->width);
        Vec2 top = {x, random_between(&random, 0, canvas->height)};
        for (int needle = 0; needle < 9; needle++) {
            Vec2 tip = vec2_add_scaled(
                top, vec2_from_angle(PI / 2 + random_between(&random, -0.6f, 0.6f)), 17);
            canvas_stroke(canvas, top, tip, 0.6f, 1.1f,
                          leaf_color(random_between(&random, 0.25f, 1)));
        }
    }
}

static void frond(Canvas *canvas) {
    float middle = canvas->width / 2.0f;
    canvas_clear(canvas, leaf_color(0.6f), 0);
    for (int i = 0; i < 20; i++) {
        float along = i / 20.0f, y = 4 + along * (canvas->height - 24);
        float reach = (middle - 3) * sqrtf(sinf(PI * (0.08f + 0.88f * along)));
        for (int side = -1; side <= 1; side += 2)
            canvas_stroke(canvas, (Vec2){middle, y}, (Vec2){middle + side * reach, y + 16}, 4, 1.6f,
                          leaf_color(0.5f + 0.2f * (i % 3)));
    }
}

const Recipe plant_recipes[] = {
    {"foliage", 256, 256, .paint = foliage},
    {"leaves", 128, 128, .paint = leaves},
    {"needles", 128, 128, .paint = needles},
    {"frond", 64, 128, .paint = frond},
    {0},
};
