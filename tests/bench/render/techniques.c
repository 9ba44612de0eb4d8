/* What each rendering technique adds to a frame of its exhibit. Given a folder, it instead writes
 * each exhibit there, without and with its technique, as docs/rendering.md shows them. */
#include <stdio.h>

#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/client/exhibits.h"
#include "tests/support/test.h"

enum { FRAMES = 9, GAP_PX = 4 };

static double frame_ms(Studio *studio, Exhibit exhibit, const char *settings) {
    double times_ms[FRAMES];
    exhibit.frames_per_s = 0;
    Image picture = exhibit_shoot(studio, &exhibit, settings);
    image_free(&picture);
    Viewpoint view = exhibit_view(&exhibit);
    for (int i = 0; i < FRAMES; i++) {
        double start_s = clock_now_s();
        view.focus.x += 0.001f; /* so that the cube map is kept up */
        studio_begin(studio, 1.0f / 60, false);
        renderer_draw(studio->renderer, studio->stage, &view);
        renderer_end(studio->renderer);
        times_ms[i] = 1000 * (clock_now_s() - start_s);
    }
    return bench_percentile(times_ms, FRAMES, 0.5);
}

static void measure(Studio *studio, const Exhibit *exhibit) {
    double without_ms = frame_ms(studio, *exhibit, exhibit->off);
    double with_ms = frame_ms(studio, *exhibit, exhibit->on);
    bench_figure(path_format("Added by %s", exhibit->name).text, with_ms - without_ms, "ms");
}

static void illustrate(Studio *studio, const Exhibit *exhibit, const char *folder) {
    Image pair = image_create(2 * studio->width + GAP_PX, studio->height);
    for (int side = 0; side < 2; side++) {
        Image picture = exhibit_shoot(studio, exhibit, side ? exhibit->on : exhibit->off);
        for (int y = 0; y < picture.height; y++)
            memcpy(&pair.pixels[y * pair.width + side * (picture.width + GAP_PX)],
                   &picture.pixels[y * picture.width], picture.width * sizeof(Rgba));
        image_free(&picture);
    }
    Error error;
    assert_ok(image_save(&pair, path_format("%s/%s.jpg", folder, exhibit->name).text, &error),
              error);
    image_free(&pair);
}

int main(int argc, char **argv) {
    Studio *studio = argc > 1 ? studio_open(400, 225) : studio_open(1280, 720);
    printf("%s, %d x %d\n", renderer_name(studio->renderer), studio->width, studio->height);
    for (int i = 0; i < exhibit_count; i++) {
        exhibit_load(studio, &exhibits[i]);
        if (argc > 1)
            illustrate(studio, &exhibits[i], argv[1]);
        else
            measure(studio, &exhibits[i]);
    }
    studio_close(studio);
    return 0;
}
