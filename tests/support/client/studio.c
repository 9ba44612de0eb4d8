#include "tests/support/client/studio.h"

#include "tests/support/test.h"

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
    Arena arena = {0};
    properties_init(&graphics_type, &studio->graphics, &arena);
    arena_free(&arena);
    studio->graphics.quality = QUALITY_LOW;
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
        const char *name = strsep(&value, "=");
        if (value)
            assert_ok(
                properties_set(&graphics_type, &studio->graphics, name, value, &arena, &error),
                error);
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
