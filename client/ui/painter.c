#include "client/ui/painter.h"

#include <assert.h>

enum { LEAST_WIDTH = 960, LEAST_HEIGHT = 720, STACK_DEPTH = 16, MOST_CORNERS = 64 };

/* All in pixels. */
typedef struct {
    Rect clip;
    Vec2 origin;
    float scale, opacity;
} Brush;

typedef struct {
    Rect clip;
    int first;
} Run;

struct Painter {
    Fonts *fonts;
    Brush stack[STACK_DEPTH], *brush;
    ARRAY(CanvasVertex) vertices;
    ARRAY(Run) runs;
};

Painter *painter_create(Error *error) {
    Fonts *fonts = fonts_open(error);
    if (!fonts)
        return NULL;
    Painter *painter = memory_alloc(1, sizeof *painter);
    painter->fonts = fonts;
    painter_begin(painter, LEAST_WIDTH, LEAST_HEIGHT);
    return painter;
}

void painter_free(Painter *painter) {
    if (!painter)
        return;
    fonts_close(painter->fonts);
    free(painter->vertices.items);
    free(painter->runs.items);
    free(painter);
}

static void start_run(Painter *painter) {
    *ARRAY_PUSH(painter->runs) = (Run){painter->brush->clip, painter->vertices.count};
}

void painter_begin(Painter *painter, int width, int height) {
    painter->brush = painter->stack;
    *painter->brush =
        (Brush){{0, 0, width, height},
                .scale = minf((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT),
                .opacity = 1};
    fonts_tidy(painter->fonts, painter->brush->scale);
    painter->vertices.count = painter->runs.count = 0;
    start_run(painter);
}

void painter_flush(Painter *painter, Renderer *renderer) {
    assert(painter->brush == painter->stack);
    for (int i = 0; i < painter->runs.count; i++) {
        const Run *run = &painter->runs.items[i];
        int end = i + 1 < painter->runs.count ? run[1].first : painter->vertices.count;
        if (end == run->first)
            continue;
        canvas_clip(renderer, &run->clip);
        canvas_triangles(renderer, fonts_texture(painter->fonts),
                         painter->vertices.items + run->first, end - run->first);
    }
    canvas_clip(renderer, NULL);
}

static Vec2 to_pixel(const Painter *painter, Vec2 point) {
    return vec2_add_scaled(painter->brush->origin, point, painter->brush->scale);
}

static Rect to_units(const Brush *brush, Rect pixels) {
    return (Rect){(pixels.x - brush->origin.x) / brush->scale,
                  (pixels.y - brush->origin.y) / brush->scale, pixels.width / brush->scale,
                  pixels.height / brush->scale};
}

Rect painter_area(const Painter *painter) {
    return to_units(painter->stack, painter->stack->clip);
}

Rect painter_clip(const Painter *painter) {
    return to_units(painter->brush, painter->brush->clip);
}

float painter_scale(const Painter *painter) {
    return painter->brush->scale;
}

Rect painter_to_pixels(const Painter *painter, Rect rect) {
    Vec2 low = to_pixel(painter, (Vec2){rect.x, rect.y});
    Vec2 high = to_pixel(painter, (Vec2){rect.x + rect.width, rect.y + rect.height});
    float x = roundf(low.x), y = roundf(low.y);
    return (Rect){x, y, maxf(roundf(high.x) - x, rect.width > 0),
                  maxf(roundf(high.y) - y, rect.height > 0)};
}

Fonts *painter_fonts(const Painter *painter) {
    return painter->fonts;
}

static Brush *push(Painter *painter) {
    assert(painter->brush < painter->stack + STACK_DEPTH - 1);
    painter->brush[1] = painter->brush[0];
    return ++painter->brush;
}

void painter_push_clip(Painter *painter, Rect clip) {
    Brush *brush = push(painter);
    brush->clip = rect_intersect(brush->clip, painter_to_pixels(painter, clip));
    start_run(painter);
}

void painter_push_opacity(Painter *painter, float opacity) {
    push(painter)->opacity *= opacity;
}

void painter_push_origin(Painter *painter, Vec2 origin, float zoom) {
    Brush *brush = push(painter);
    brush->origin = to_pixel(painter, origin);
    brush->scale *= zoom;
}

void painter_pop(Painter *painter) {
    assert(painter->brush > painter->stack);
    Rect inner = painter->brush->clip, outer = (--painter->brush)->clip;
    if (inner.width != outer.width || inner.height != outer.height)
        start_run(painter);
}

static CanvasVertex corner(const Painter *painter, Vec2 pixel, Colour colour) {
    float white = 1.5f / (float)fonts_texture_size(painter->fonts);
    return (CanvasVertex){
        pixel, {white, white}, colour_to_rgba(colour_fade(colour, painter->brush->opacity))};
}

static void add_triangle(Painter *painter, CanvasVertex a, CanvasVertex b, CanvasVertex c) {
    *ARRAY_PUSH(painter->vertices) = a;
    *ARRAY_PUSH(painter->vertices) = b;
    *ARRAY_PUSH(painter->vertices) = c;
}

static void add_quad(Painter *painter, CanvasVertex a, CanvasVertex b, CanvasVertex c,
                     CanvasVertex d) {
    add_triangle(painter, a, b, c);
    add_triangle(painter, a, c, d);
}

void paint_gradient(Painter *painter, Rect rect, bool vertical, Colour from, Colour to) {
    Rect area = painter_to_pixels(painter, rect);
    float right = area.x + area.width, bottom = area.y + area.height;
    add_quad(painter, corner(painter, (Vec2){area.x, area.y}, from),
             corner(painter, (Vec2){right, area.y}, vertical ? from : to),
             corner(painter, (Vec2){right, bottom}, to),
             corner(painter, (Vec2){area.x, bottom}, vertical ? to : from));
}

void paint_rect(Painter *painter, Rect rect, Colour colour) {
    paint_gradient(painter, rect, false, colour, colour);
}

void paint_outline(Painter *painter, Rect rect, float width, Colour colour) {
    paint_rect(painter, rect_cut_top(&rect, width, 0), colour);
    paint_rect(painter, rect_cut_bottom(&rect, width, 0), colour);
    paint_rect(painter, rect_cut_left(&rect, width, 0), colour);
    paint_rect(painter, rect_cut_right(&rect, width, 0), colour);
}

/* The way from a corner to where its two sides meet when each is moved one unit to its left. */
static Vec2 mitre(Vec2 before, Vec2 at, Vec2 after) {
    Vec2 in = vec2_normalize(vec2_sub(at, before)), out = vec2_normalize(vec2_sub(after, at));
    if (vec2_length(in) == 0 || vec2_length(out) == 0)
        return vec2_left(vec2_add(in, out));
    return vec2_scale(vec2_left(vec2_add(in, out)), 1 / maxf(1 + vec2_dot(in, out), 0.4f));
}

/* Edges are smoothed by a fringe one pixel wide that fades to nothing. */
static void add_polygon(Painter *painter, const Vec2 *pixels, int count, Colour colour) {
    float area = 0;
    for (int i = 1; i + 1 < count; i++)
        area += vec2_cross(vec2_sub(pixels[i], pixels[0]), vec2_sub(pixels[i + 1], pixels[0]));
    CanvasVertex inner[MOST_CORNERS], outer[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        Vec2 inwards =
            vec2_scale(mitre(pixels[(i + count - 1) % count], pixels[i], pixels[(i + 1) % count]),
                       copysignf(0.5f, area));
        inner[i] = corner(painter, vec2_add(pixels[i], inwards), colour);
        outer[i] = corner(painter, vec2_sub(pixels[i], inwards), colour_fade(colour, 0));
    }
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        add_quad(painter, inner[i], inner[next], outer[next], outer[i]);
        if (i > 0 && next > 0)
            add_triangle(painter, inner[0], inner[i], inner[next]);
    }
}

void paint_polygon(Painter *painter, const Vec2 *points, int count, Colour colour) {
    assert(count <= MOST_CORNERS);
    Vec2 pixels[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        pixels[i] = to_pixel(painter, points[i]);
    add_polygon(painter, pixels, count, colour);
}

void paint_slant(Painter *painter, Rect rect, Colour colour) {
    Rect area = painter_to_pixels(painter, rect);
    float lean = area.height * SLANT / 2, right = area.x + area.width,
          bottom = area.y + area.height;
    Vec2 pixels[] = {{area.x + lean, area.y},
                     {right + lean, area.y},
                     {right - lean, bottom},
                     {area.x - lean, bottom}};
    if (rect.width > 0)
        add_polygon(painter, pixels, COUNT_OF(pixels), colour);
}

static Vec2 on_circle(Vec2 centre, float radius, float angle) {
    return (Vec2){centre.x + radius * sinf(angle), centre.y - radius * cosf(angle)};
}

/* Enough for no side to stray a third of a pixel from the circle. */
static int sides_for(const Painter *painter, float radius, float angle) {
    float sides = fabsf(angle) * sqrtf(0.4f * radius * painter->brush->scale);
    return clampi((int)sides + 2, 2, MOST_CORNERS - 1);
}

void paint_disc(Painter *painter, Vec2 centre, float radius, Colour colour) {
    Vec2 points[MOST_CORNERS];
    int count = sides_for(painter, radius, 2 * PI);
    for (int i = 0; i < count; i++)
        points[i] = on_circle(centre, radius, 2 * PI * (float)i / (float)count);
    paint_polygon(painter, points, count, colour);
}

void paint_polyline(Painter *painter, const Vec2 *points, int count, float width, Colour colour) {
    float core = maxf(width * painter->brush->scale - 1, 0) / 2;
    const float offsets[4] = {-core - 1, -core, core, core + 1};
    CanvasVertex sections[2][4];
    for (int i = 0; i < count; i++) {
        Vec2 side = mitre(points[maxi(i - 1, 0)], points[i], points[mini(i + 1, count - 1)]);
        CanvasVertex *now = sections[i % 2], *before = sections[1 - i % 2];
        for (int k = 0; k < 4; k++)
            now[k] =
                corner(painter, vec2_add_scaled(to_pixel(painter, points[i]), side, offsets[k]),
                       k == 1 || k == 2 ? colour : colour_fade(colour, 0));
        for (int k = 0; k < 3 && i > 0; k++)
            add_quad(painter, before[k], before[k + 1], now[k + 1], now[k]);
    }
}

void paint_line(Painter *painter, Vec2 from, Vec2 to, float width, Colour colour) {
    paint_polyline(painter, (Vec2[]){from, to}, 2, width, colour);
}

void paint_arc(Painter *painter, Vec2 centre, float radius, float from, float to, float width,
               Colour colour) {
    Vec2 points[MOST_CORNERS];
    int sides = sides_for(painter, radius, to - from);
    for (int i = 0; i <= sides; i++)
        points[i] = on_circle(centre, radius, lerpf(from, to, (float)i / (float)sides));
    paint_polyline(painter, points, sides + 1, width, colour);
}

void paint_chevron(Painter *painter, Vec2 centre, Vec2 direction, float size, Colour colour) {
    Vec2 back = vec2_add_scaled(centre, direction, -size / 4), side = vec2_left(direction);
    Vec2 points[] = {vec2_add_scaled(back, side, size / 2),
                     vec2_add_scaled(centre, direction, size / 4),
                     vec2_add_scaled(back, side, -size / 2)};
    paint_polyline(painter, points, COUNT_OF(points), size / 4.5f, colour);
}

void paint_glyph(Painter *painter, const Glyph *glyph, int pen_x, int pen_y, Colour colour) {
    float texel = 1 / (float)fonts_texture_size(painter->fonts);
    CanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        int x = i == 1 || i == 2 ? glyph->width : 0, y = i >= 2 ? glyph->height : 0;
        corners[i] =
            corner(painter, (Vec2){pen_x + glyph->left + x, pen_y + glyph->top + y}, colour);
        corners[i].uv = vec2_scale((Vec2){glyph->x + x, glyph->y + y}, texel);
    }
    add_quad(painter, corners[0], corners[1], corners[2], corners[3]);
}
