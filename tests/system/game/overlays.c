/* The frame-rate display and the collision shapes, off and on, in the game's own screenshots. */
#include "client/content/image.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { WIDTH = 480, HEIGHT = 360 };

static Image shoot(const char *assignment) {
    Path race = path_join(CHICANE_SOURCE_DIR, "replays/lakeside.chr"), path = test_path("shot.png");
    process_free(process_run(0, ARGUMENTS("chicane", "replay", race.text, "--at", "5", "--camera",
                                          "chase", "--size", "480x360", "--quality", "low", "--set",
                                          "Graphics.LightMap=off", "--set", "Graphics.Hud=off",
                                          "--set", assignment, "--screenshot", path.text)));
    Image image;
    Error error;
    assert_ok(image_load(path.text, &image, &error), error);
    return image;
}

static int changed_pixels(const Image *a, const Image *b, int first_row, int end_row) {
    int count = 0;
    for (int i = first_row * WIDTH; i < end_row * WIDTH; i++)
        count += memcmp(&a->pixels[i], &b->pixels[i], sizeof(Rgba)) != 0;
    return count;
}

TEST(each_overlay_changes_its_own_part_of_the_picture) {
    enum { STRIP = 12 };
    Image plain = shoot("Graphics.FrameRate=off"), rate = shoot("Graphics.FrameRate=on"),
          shapes = shoot("Graphics.CollisionShapes=on");
    assert_true(changed_pixels(&plain, &rate, 0, STRIP) > 1000);
    assert_int_equal(changed_pixels(&plain, &rate, STRIP, HEIGHT), 0);
    assert_in_range(changed_pixels(&plain, &shapes, HEIGHT / 2, HEIGHT), 300, WIDTH * HEIGHT / 10);
    image_free(&plain);
    image_free(&rate);
    image_free(&shapes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlay_changes_its_own_part_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
