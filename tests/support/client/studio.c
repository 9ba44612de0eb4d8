#include "tests/support/client/studio.h"

#include "tests/support/test.h"

void studio_reset_graphics(Studio *studio) {
    studio->graphics = graphics_defaults();
    studio->graphics.quality = QUALITY_LOW;
}

Studio *studio_open(int width, int height) {
    Error error;
    Studio *studio = memory_alloc(1, sizeof *studio);
    *studio = (Studio){.width = width, .height = height};
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    studio->display =
        display_open(&(DisplayOptions){"", width, height, .hidden = true, .debug = true}, &error);
    assert_ok(studio->display, error);
    studio->renderer = renderer_create(studio->display, &error);
    assert_ok(studio->renderer, error);
    studio_reset_graphics(studio);
    return studio;
}

void studio_close(Studio *studio) {
    stage_free(studio->stage);
    scene_free(studio->scene);
    renderer_free(studio->renderer);
    display_close(studio->display);
    free(studio);
}

void studio_load(Studio *studio, const char *scene_text) {
    Error error;
    stage_free(studio->stage);
    scene_free(studio->scene);
    Path path = test_write("studio.scene", scene_text);
    studio->scene = scene_create_content();
    studio->stage = stage_create(studio->renderer, path_folder(path.text).text);
    assert_ok(scene_load(studio->scene, path.text, &error), error);
    stage_set_sky(studio->stage, scene_first(studio->scene, &environment_type), SKY_DAY, false);
    stage_set_scene(studio->stage, studio->scene);
}

void studio_set(Studio *studio, const char *assignments) {
    Error error;
    Arena arena = {0};
    char *rest = arena_text(&arena, assignments, strlen(assignments));
    for (char *value; (value = strsep(&rest, " "));) {
        if (strcspn(value, ".") < strcspn(value, "=")) {
            assert_ok(scene_assign(studio->scene, value, &error), error);
            stage_set_scene(studio->stage, studio->scene);
        } else if (*value) {
            const char *name = strsep(&value, "=");
            assert_ok(
                properties_set(&graphics_type, &studio->graphics, name, value, &arena, &error),
                error);
        }
    }
    arena_free(&arena);
}

void studio_begin(Studio *studio, float elapsed_s, bool settled) {
    renderer_begin(studio->renderer, &(FrameOptions){&studio->graphics, elapsed_s, .capture = true,
                                                     studio->width, studio->height, settled});
}

Image studio_finish(Studio *studio) {
    Error error;
    Image image = {0};
    renderer_read(studio->renderer, &image);
    renderer_end(studio->renderer);
    assert_ok(!renderer_take_message(studio->renderer, &error), error);
    assert_ok(!renderer_gl_error(studio->renderer, &error), error);
    return image;
}

Image studio_shoot(Studio *studio, const Viewpoint *view) {
    studio_begin(studio, 0, true);
    renderer_draw(studio->renderer, studio->stage, view);
    return studio_finish(studio);
}

Viewpoint view_toward(Vec3 eye, Vec3 target) {
    return (Viewpoint){.eye = eye,
                       .forward = vec3_sub(target, eye),
                       .focus = {target.x, target.y, 0},
                       .focus_normal = {0, 0, 1}};
}

Vec3 studio_probe(const Studio *studio, const Image *picture, const Viewpoint *view, Vec3 point) {
    Vec2 pixel;
    require(renderer_project(studio->renderer, view, point, &pixel));
    if (pixel.x < 1 || pixel.y < 1 || pixel.x >= picture->width - 1 ||
        pixel.y >= picture->height - 1)
        test_fail(__FILE__, __LINE__, "%g %g %g is out of view", point.x, point.y, point.z);
    Vec3 sum = {0};
    for (int y = (int)pixel.y - 1; y <= (int)pixel.y + 1; y++)
        for (int x = (int)pixel.x - 1; x <= (int)pixel.x + 1; x++)
            sum = vec3_add(sum, rgba_color(picture->pixels[y * picture->width + x]));
    return vec3_scale(sum, 1.0f / 9);
}

float picture_difference(const Image *a, const Image *b, Rect area) {
    double sum = 0;
    int count = 0;
    for (int y = (int)(area.y * a->height); y < (area.y + area.height) * a->height && y < a->height;
         y++)
        for (int x = (int)(area.x * a->width); x < (area.x + area.width) * a->width && x < a->width;
             x++) {
            Rgba p = a->pixels[y * a->width + x], q = b->pixels[y * a->width + x];
            sum += abs(p.r - q.r) + abs(p.g - q.g) + abs(p.b - q.b);
            count++;
        }
    require(count > 0);
    return (float)(sum / (3 * 255.0 * count));
}
