#include "client/ui/font.h"

#include <SDL_ttf.h>
#include <string.h>

#include "common/base/path.h"

enum {
    FIRST_SIZE = 1024,
    LARGEST_SIZE = 4096,
    TEXELS_PER_SCALE = 600, /* along a side: ample for any one screen's text */
    SLOT_BITS = 13,
    SLOTS = 1 << SLOT_BITS,
    WHITE_TEXELS = 3,
};

static const char *const face_files[FACE_COUNT] = {
    "RobotoCondensed-Regular.ttf", "RobotoCondensed-Bold.ttf", "RobotoCondensed-BoldItalic.ttf"};

typedef struct {
    uint64_t key; /* 0 while free */
    Glyph glyph;
} Slot;

/* A row of the texture, for glyphs of about one height. */
typedef struct {
    int y, height, used;
} Shelf;

struct Fonts {
    TTF_Font *faces[FACE_COUNT];
    CanvasTexture *texture;
    int size;
    ARRAY(Shelf) shelves;
    bool full;
    int slots_used;
    Slot slots[SLOTS];
};

static void start_texture(Fonts *fonts, int size) {
    canvas_texture_free(fonts->texture);
    fonts->texture = canvas_mask_create(size);
    Rgba white[WHITE_TEXELS * WHITE_TEXELS];
    memset(white, 255, sizeof white);
    canvas_texture_update(fonts->texture, 0, 0, &(Image){WHITE_TEXELS, WHITE_TEXELS, white});
    fonts->size = size;
    fonts->shelves.count = 0;
    *ARRAY_PUSH(fonts->shelves) = (Shelf){0, WHITE_TEXELS + 1, size};
    fonts->full = false;
    fonts->slots_used = 0;
    memset(fonts->slots, 0, sizeof fonts->slots);
}

Fonts *fonts_open(Error *error) {
    if (TTF_Init() != 0) {
        error_format(error, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = memory_alloc(1, sizeof *fonts);
    for (int face = 0; face < FACE_COUNT; face++) {
        Path path = path_join(CHICANE_FONT_FOLDER, face_files[face]);
        fonts->faces[face] = TTF_OpenFont(path.text, 16);
        if (!fonts->faces[face]) {
            error_format(error, "%s: cannot load the font: %s", path.text, TTF_GetError());
            fonts_close(fonts);
            return NULL;
        }
        TTF_SetFontHinting(fonts->faces[face], TTF_HINTING_LIGHT);
    }
    start_texture(fonts, FIRST_SIZE);
    return fonts;
}

void fonts_close(Fonts *fonts) {
    if (!fonts)
        return;
    for (int face = 0; face < FACE_COUNT; face++)
        TTF_CloseFont(fonts->faces[face]);
    TTF_Quit();
    canvas_texture_free(fonts->texture);
    free(fonts->shelves.items);
    free(fonts);
}

void fonts_tidy(Fonts *fonts, float scale) {
    Shelf last = fonts->shelves.items[fonts->shelves.count - 1];
    bool crowded = fonts->full || last.y + last.height > fonts->size * 2 / 3;
    int size = crowded ? mini(2 * fonts->size, LARGEST_SIZE) : fonts->size;
    while (size < LARGEST_SIZE && (float)size < TEXELS_PER_SCALE * scale)
        size *= 2;
    if (fonts->full || size != fonts->size)
        start_texture(fonts, size);
}

/* Leaves a texel between neighbours. */
static bool find_room(Fonts *fonts, Glyph *glyph) {
    int width = glyph->width + 1, height = (glyph->height + 8) / 8 * 8;
    Shelf *shelf = NULL;
    for (int i = 0; i < fonts->shelves.count && !shelf; i++)
        if (fonts->shelves.items[i].height == height &&
            fonts->shelves.items[i].used + width <= fonts->size)
            shelf = &fonts->shelves.items[i];
    if (!shelf) {
        Shelf last = fonts->shelves.items[fonts->shelves.count - 1];
        if (last.y + last.height + height > fonts->size || width > fonts->size)
            return false;
        shelf = ARRAY_PUSH(fonts->shelves);
        *shelf = (Shelf){last.y + last.height, height};
    }
    glyph->x = (int16_t)shelf->used;
    glyph->y = (int16_t)shelf->y;
    shelf->used += width;
    return true;
}

static uint8_t coverage_at(const SDL_Surface *picture, int x, int y) {
    const uint8_t *row = (const uint8_t *)picture->pixels + (size_t)y * (size_t)picture->pitch;
    return (uint8_t)(((const uint32_t *)row)[x] >> 24);
}

static SDL_Rect inked_part(const SDL_Surface *picture) {
    int left = picture->w, right = 0, top = picture->h, bottom = 0;
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++)
            if (coverage_at(picture, x, y)) {
                left = mini(left, x);
                right = maxi(right, x + 1);
                top = mini(top, y);
                bottom = y + 1;
            }
    return right ? (SDL_Rect){left, top, right - left, bottom - top} : (SDL_Rect){0};
}

static void upload(Fonts *fonts, const Glyph *glyph, const SDL_Surface *picture, SDL_Rect ink) {
    Image image = image_create(ink.w, ink.h);
    for (int y = 0; y < ink.h; y++)
        for (int x = 0; x < ink.w; x++)
            image.pixels[y * ink.w + x].r = coverage_at(picture, ink.x + x, ink.y + y);
    canvas_texture_update(fonts->texture, glyph->x, glyph->y, &image);
    image_free(&image);
}

static Glyph draw_glyph(Fonts *fonts, TTF_Font *font, int pixels, uint32_t codepoint) {
    int left = 0, advance = 0;
    TTF_SetFontSize(font, pixels);
    TTF_GlyphMetrics32(font, codepoint, &left, NULL, NULL, NULL, &advance);
    Glyph glyph = {.advance = (int16_t)advance};
    SDL_Surface *picture = TTF_RenderGlyph32_Blended(font, codepoint, (SDL_Color){0, 0, 0, 255});
    if (!picture)
        return glyph;
    SDL_Rect ink = inked_part(picture);
    glyph.width = (int16_t)ink.w;
    glyph.height = (int16_t)ink.h;
    glyph.left = (int16_t)(ink.x + mini(left, 0));
    glyph.top = (int16_t)(ink.y - TTF_FontAscent(font));
    if (ink.w && find_room(fonts, &glyph)) {
        upload(fonts, &glyph, picture, ink);
    } else if (ink.w) {
        fonts->full = true;
        glyph.width = 0;
    }
    SDL_FreeSurface(picture);
    return glyph;
}

Glyph fonts_glyph(Fonts *fonts, Face face, int pixels, int32_t codepoint) {
    uint64_t key = (uint64_t)codepoint << 32 | (uint64_t)pixels << 8 | (uint64_t)(face + 1);
    size_t index = (key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - SLOT_BITS);
    while (fonts->slots[index].key && fonts->slots[index].key != key)
        index = (index + 1) % SLOTS;
    Slot *slot = &fonts->slots[index];
    if (slot->key)
        return slot->glyph;
    Glyph glyph = draw_glyph(fonts, fonts->faces[face], pixels, (uint32_t)codepoint);
    if (fonts->slots_used < SLOTS / 2) {
        *slot = (Slot){key, glyph};
        fonts->slots_used++;
    } else {
        fonts->full = true;
    }
    return glyph;
}

CanvasTexture *fonts_texture(const Fonts *fonts) {
    return fonts->texture;
}

int fonts_texture_size(const Fonts *fonts) {
    return fonts->size;
}
