#include "client/render/painted.h"

#include "common/base/memory.h"
#include "common/base/random.h"

enum { SPRITE_PIXELS = 64, COARSE_PIXELS = 256, CLOUD_PIXELS = 2 * COARSE_PIXELS };

static float sprite_cover(SpriteCell cell, float x, float y) {
    float radius = sqrtf(x * x + y * y), edge = smoothstepf(0.96f, 0.2f, radius);
    switch (cell) {
    case SPRITE_PUFF:
        return clampf(edge * (0.75f + 0.6f * noise_at(3, 2 * x, 2 * y, 0, 3)), 0, 1);
    case SPRITE_GLOW:
        return edge / (1 + 22 * radius * radius);
    case SPRITE_DISC:
        return smoothstepf(0.95f, 0.7f, radius);
    case SPRITE_RING:
        return smoothstepf(0.95f, 0.85f, radius) * (0.35f + 0.65f * radius * radius * radius);
    case SPRITE_STAR:
        return edge * edge / (1 + 60 * radius * radius + 260 * fabsf(x * y));
    case SPRITE_PATCH:
        return smoothstepf(0.96f, 0.45f, fabsf(x)) * smoothstepf(0.96f, 0.62f, fabsf(y));
    default:
        return 0;
    }
}

Image paint_sprites(void) {
    Image image = image_create(SPRITE_CELLS * SPRITE_PIXELS, SPRITE_PIXELS);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            float cover = sprite_cover(x / SPRITE_PIXELS,
                                       (2 * (x % SPRITE_PIXELS) + 1.0f) / SPRITE_PIXELS - 1,
                                       (2 * y + 1.0f) / SPRITE_PIXELS - 1);
            image.pixels[y * image.width + x] = rgba_from((Vec3){cover, cover, cover}, cover);
        }
    return image;
}

Vec2 sprite_uv(SpriteCell cell, float x, float y) {
    return (Vec2){((float)cell + 0.5f + 0.5f * x) / SPRITE_CELLS, 0.5f + 0.5f * y};
}

static float coarse_at(const float *coarse, int x, int y) {
    return coarse[y % COARSE_PIXELS * COARSE_PIXELS + x % COARSE_PIXELS];
}

/* Noise is slow enough to delay the launch, so one small field serves twice: enlarged for the
 * clouds' shapes, and repeated for their ragged edges. */
static float cloud_density(const float *coarse, int x, int y) {
    float shape = coarse_at(coarse, x / 2, y / 2) + coarse_at(coarse, (x + 1) / 2, y / 2) +
                  coarse_at(coarse, x / 2, (y + 1) / 2) +
                  coarse_at(coarse, (x + 1) / 2, (y + 1) / 2);
    return 0.5f + 0.15f * shape + 0.1f * coarse_at(coarse, 2 * y, 2 * x);
}

Image paint_clouds(void) {
    enum { PERIOD = 6 };
    float *coarse = memory_alloc(COARSE_PIXELS * COARSE_PIXELS, sizeof *coarse);
    float scale = (float)PERIOD / COARSE_PIXELS;
    for (int y = 0; y < COARSE_PIXELS; y++)
        for (int x = 0; x < COARSE_PIXELS; x++)
            coarse[y * COARSE_PIXELS + x] = noise_at(11, x * scale, y * scale, PERIOD, 4);
    Image image = image_create(CLOUD_PIXELS, CLOUD_PIXELS);
    for (int y = 0; y < CLOUD_PIXELS; y++) {
        float density[CLOUD_PIXELS];
        for (int x = 0; x < CLOUD_PIXELS; x++)
            density[x] = cloud_density(coarse, x, y);
        for (int x = 0; x < CLOUD_PIXELS; x++) {
            float sunward = density[(x + 4) % CLOUD_PIXELS] + density[(x + 11) % CLOUD_PIXELS];
            float lit = 0.5f + 1.2f * (2 * density[x] - sunward);
            image.pixels[y * CLOUD_PIXELS + x] = rgba_from((Vec3){density[x], lit, 0}, 1);
        }
    }
    free(coarse);
    return image;
}
