/* The look of every screen: ink panels, white italic capitals, and the yellow of a chevron board
 * for whatever matters most. */
#pragma once

#include "client/content/image.h"
#include "common/base/vector.h"

typedef uint32_t Colour; /* sRGB, 0xRRGGBBAA */

#define COLOUR_INK 0x0b0e16ffu
#define COLOUR_PANEL 0x0b0e16f0u /* behind menus */
#define COLOUR_SHADE 0x0b0e16d2u /* behind the HUD */
#define COLOUR_DIALOGUE 0x141a28ffu
#define COLOUR_PLOT COLOUR_DIALOGUE /* behind charts and their tables */
#define COLOUR_RAISED 0xffffff16u
#define COLOUR_BUTTON 0x2a3244e8u
#define COLOUR_RULE 0xffffff38u
#define COLOUR_TEXT 0xf5f7faffu
#define COLOUR_MUTED 0xa3aec2ffu
#define COLOUR_ACCENT 0xffcf1fffu
#define COLOUR_GOOD 0x3ddc84ffu
#define COLOUR_BAD 0xff4d42ffu
#define COLOUR_BEST 0xc77dffffu
#define COLOUR_NITRO 0x38c8ffffu

/* In painter units. */
enum { ROW_HEIGHT = 38, GAP = 4, PADDING = 14, TEXT_SMALL = 15, TEXT_BODY = 19, TEXT_LARGE = 26 };

/* How far the top of a slanted shape leans right, for each unit of its height: that of italics. */
#define SLANT 0.21f

/* An opaque colour from 0xRRGGBB. */
static inline Colour colour_from_rgb(uint32_t rgb) {
    return rgb << 8 | 0xff;
}

/* From a colour property. */
static inline Colour colour_from_vector(Vec3 srgb) {
    return colour_from_rgb((uint32_t)(round_to_int(clampf(srgb.x, 0, 1) * 255) << 16 |
                                      round_to_int(clampf(srgb.y, 0, 1) * 255) << 8 |
                                      round_to_int(clampf(srgb.z, 0, 1) * 255)));
}

static inline Vec3 colour_to_vector(Colour colour) {
    return vec3_scale((Vec3){colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff}, 1.0f / 255);
}

static inline Colour colour_fade(Colour colour, float opacity) {
    return (colour & ~0xffu) | (uint32_t)round_to_int((colour & 0xff) * clampf(opacity, 0, 1));
}

static inline Rgba colour_to_rgba(Colour colour) {
    return (Rgba){colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff};
}
