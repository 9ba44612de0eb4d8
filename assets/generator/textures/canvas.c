#include "assets/generator/textures/canvas.h"

#include <SDL_ttf.h>
#include <png.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/path.h"

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

static Pixel *pixel_at(const Canvas *canvas, int x, int y) {
    return &canvas->pixels[wrap(y, canvas->height) * canvas->width + wrap(x, canvas->width)];
}

static void cover(Canvas *canvas, int x, int y, Vec3 color, float coverage) {
    if (coverage <= 0)
        return;
    Pixel *pixel = pixel_at(canvas, x, y);
    pixel->alpha = lerpf(pixel->alpha, 1, coverage);
    pixel->color = vec3_lerp(pixel->color, color, coverage / pixel->alpha);
}

void canvas_clear(Canvas *canvas, Vec3 color, float alpha) {
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i] = (Pixel){color, alpha};
}

void canvas_rectangle(Canvas *canvas, Area area, Vec3 color) {
    for (int y = round_to_int(area.y); y < round_to_int(area.y + area.height); y++)
        for (int x = round_to_int(area.x); x < round_to_int(area.x + area.width); x++)
            cover(canvas, x, y, color, 1);
}

void canvas_stroke(Canvas *canvas, Vec2 from, Vec2 to, float from_radius, float to_radius,
                   Vec3 color) {
    float reach = maxf(from_radius, to_radius) + 2;
    Vec2 along = vec2_sub(to, from);
    for (int y = (int)(minf(from.y, to.y) - reach); y < maxf(from.y, to.y) + reach; y++) {
        for (int x = (int)(minf(from.x, to.x) - reach); x < maxf(from.x, to.x) + reach; x++) {
            Vec2 offset = {x + 0.5f - from.x, y + 0.5f - from.y};
            float t = clampf(vec2_dot(offset, along) / (vec2_dot(along, along) + 1e-6f), 0, 1);
            float inside =
                lerpf(from_radius, to_radius, t) - vec2_distance(offset, vec2_scale(along, t));
            cover(canvas, x, y, color, clampf(inside + 0.5f, 0, 1));
        }
    }
}

void canvas_disc(Canvas *canvas, Vec2 centre, float radius, Vec3 color) {
    canvas_stroke(canvas, centre, centre, radius, radius, color);
}

void canvas_text(Canvas *canvas, const char *text, Area area, Vec3 color) {
    enum { SAMPLES = 3 };
    TTF_Font *font = TTF_OpenFont(canvas->font, (int)(area.height * SAMPLES));
    SDL_Surface *ink = TTF_RenderUTF8_Shaded(font, text, (SDL_Color){255}, (SDL_Color){0});
    float scale_y = (float)ink->h / area.height,
          scale_x = maxf(scale_y, (float)ink->w / area.width);
    int left = (int)(area.x + (area.width - (float)ink->w / scale_x) / 2);
    for (int y = 0; y < (int)area.height; y++) {
        for (int x = 0; x < (int)((float)ink->w / scale_x); x++) {
            int sum = 0;
            for (int i = 0; i < SAMPLES * SAMPLES; i++) {
                div_t part = div(i, SAMPLES);
                int column = (int)((x + (float)part.rem / SAMPLES) * scale_x);
                int row = (int)((y + (float)part.quot / SAMPLES) * scale_y);
                sum += ((const uint8_t *)ink->pixels)[row * ink->pitch + column];
            }
            cover(canvas, left + x, (int)area.y + y, color, (float)sum / (255 * SAMPLES * SAMPLES));
        }
    }
    SDL_FreeSurface(ink);
    TTF_CloseFont(font);
}

float tile_noise(int seed, Vec2 at, int count, int octaves) {
    return noise_at((uint64_t)seed, at.x * count, at.y * count, count, octaves);
}

Cell tile_cell(int seed, Vec2 at, int count) {
    Vec2 point = vec2_scale(at, count);
    float nearest = 9, second = 9, shade = 0;
    for (int i = 0; i < 9; i++) {
        int x = (int)floorf(point.x) + i % 3 - 1, y = (int)floorf(point.y) + i / 3 - 1;
        Random random = {(uint64_t)seed << 32 |
                         (uint32_t)(wrap(y, count) * count + wrap(x, count))};
        float east = x + random_between(&random, 0.1f, 0.9f);
        float distance =
            vec2_distance(point, (Vec2){east, y + random_between(&random, 0.1f, 0.9f)});
        second = minf(second, maxf(nearest, distance));
        if (distance < nearest) {
            nearest = distance;
            shade = random_between(&random, -1, 1);
        }
    }
    return (Cell){nearest, (second - nearest) / 2, shade};
}

static Vec2 pixel_centre(const Canvas *canvas, int index) {
    div_t place = div(index, canvas->width);
    return (Vec2){(place.rem + 0.5f) / canvas->width, (place.quot + 0.5f) / canvas->height};
}

/* Heights are in pixels. Green points up the image, as OpenGL's normal maps have it. */
static void paint_normals(Canvas *canvas, float (*height_at)(Vec2 at)) {
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i].alpha = height_at(pixel_centre(canvas, i));
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            Vec3 normal = {pixel_at(canvas, x - 1, y)->alpha - pixel_at(canvas, x + 1, y)->alpha,
                           pixel_at(canvas, x, y + 1)->alpha - pixel_at(canvas, x, y - 1)->alpha,
                           2};
            pixel_at(canvas, x, y)->color =
                vec3_add_scaled(grey(0.5f), vec3_normalize(normal), 0.5f);
        }
    }
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->pixels[i].alpha = 1;
}

/* Stored without compression: unpacking them all would take a tenth of a second at each launch. */
static bool write_png(const Canvas *canvas, const uint8_t *bytes, FILE *file) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info || setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_init_io(png, file);
    png_set_compression_level(png, 0);
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_IHDR(png, info, canvas->width, canvas->height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int row = 0; row < canvas->height; row++)
        png_write_row(png, bytes + (size_t)row * canvas->width * 4);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return true;
}

static bool save(const Canvas *canvas, const char *path, Error *error) {
    FileDraft draft;
    if (!file_draft_open(&draft, path, error))
        return false;
    uint8_t *bytes = memory_alloc((size_t)canvas->width * canvas->height, 4), *byte = bytes;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Pixel pixel = canvas->pixels[i];
        const float channels[] = {pixel.color.x, pixel.color.y, pixel.color.z, pixel.alpha};
        for (int c = 0; c < 4; c++)
            *byte++ = (uint8_t)round_to_int(255 * clampf(channels[c], 0, 1));
    }
    bool written = write_png(canvas, bytes, draft.stream);
    free(bytes);
    if (written)
        return file_draft_commit(&draft, error);
    file_draft_discard(&draft);
    return error_set(error, "%s: it could not be written", path);
}

bool recipe_write(const Recipe *recipe, const char *folder, const char *font, Error *error) {
    int count = recipe->width * recipe->height;
    Canvas canvas = {recipe->width, recipe->height, memory_alloc((size_t)count, sizeof(Pixel)),
                     font};
    for (int i = 0; recipe->color_at && i < count; i++)
        canvas.pixels[i] = (Pixel){recipe->color_at(pixel_centre(&canvas, i)), 1};
    if (recipe->height_at)
        paint_normals(&canvas, recipe->height_at);
    if (recipe->paint)
        recipe->paint(&canvas);
    bool ok = save(&canvas, path_format("%s/%s.png", folder, recipe->name).text, error);
    free(canvas.pixels);
    return ok;
}
