/* Images from BMP, TGA, PNG and JPEG files. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/vector.h"

/* sRGB, not premultiplied. */
typedef struct {
    uint8_t r, g, b, a;
} Rgba;

#define RGBA_WHITE ((Rgba){255, 255, 255, 255})

/* From channels of 0 to 1, which it clamps. */
static inline Rgba rgba_from(Vec3 color, float alpha) {
    return (Rgba){(uint8_t)(255 * clampf(color.x, 0, 1) + 0.5f),
                  (uint8_t)(255 * clampf(color.y, 0, 1) + 0.5f),
                  (uint8_t)(255 * clampf(color.z, 0, 1) + 0.5f),
                  (uint8_t)(255 * clampf(alpha, 0, 1) + 0.5f)};
}

static inline Vec3 rgba_color(Rgba rgba) {
    return (Vec3){rgba.r / 255.0f, rgba.g / 255.0f, rgba.b / 255.0f};
}

typedef struct {
    int width, height;
    Rgba *pixels; /* rows from the top; owned */
} Image;

/* Transparent black. */
Image image_create(int width, int height);
void image_free(Image *image);

/* Refuses a broken or truncated file, and one past the size limit before decoding it. */
bool image_load(const char *path, Image *image, Error *error);
/* The same from memory; the error does not say where the bytes came from. */
bool image_decode(Bytes bytes, Image *image, Error *error);
/* How many pixels it says that it has, without decoding it. */
uint64_t image_count_pixels(Bytes bytes);
/* Whether the extension is that of an image. */
bool image_is_named(const char *path);

/* Writes a JPEG if the name says so and otherwise a PNG, atomically. */
bool image_save(const Image *image, const char *path, Error *error);
