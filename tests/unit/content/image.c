#include <SDL_image.h>

#include "client/content/image.h"
#include "common/base/file.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

static void assert_pixel(Rgba pixel, Rgba expected, int tolerance) {
    assert_near(pixel.r, expected.r, tolerance);
    assert_near(pixel.g, expected.g, tolerance);
    assert_near(pixel.b, expected.b, tolerance);
    assert_near(pixel.a, expected.a, tolerance);
}

static void assert_refused(Bytes bytes, const char *cause) {
    Image image;
    Error error;
    assert_false(image_decode(bytes, &image, &error));
    assert_contains(error.text, cause);
}

/* 2 x 2, bottom row first, as blue, green, red and alpha: a run of two, then two literals. */
static const uint8_t run_length_tga[] = {0,   0,    10, 0, 0,   0,   0,   0,    0,  0,  0,
                                         0,   2,    0,  2, 0,   32,  8,   0x81, 10, 20, 30,
                                         128, 0x01, 0,  0, 255, 255, 255, 0,    0,  0};

TEST(a_run_length_tga_keeps_its_alpha_and_comes_top_row_first) {
    Image image;
    Error error;
    assert_ok(image_decode((Bytes){run_length_tga, sizeof run_length_tga}, &image, &error), error);
    assert_pixel(image.pixels[0], (Rgba){255, 0, 0, 255}, 0);
    assert_pixel(image.pixels[1], (Rgba){0, 0, 255, 0}, 0);
    assert_pixel(image.pixels[3], (Rgba){30, 20, 10, 128}, 0);
    image_free(&image);
}

TEST(a_tga_cut_at_any_byte_is_refused) {
    for (size_t size = 0; size < sizeof run_length_tga; size++)
        assert_refused((Bytes){run_length_tga, size}, "image");
}

static Buffer saved_as(const char *name, Rgba color) {
    Error error;
    Image image = image_create(24, 16);
    for (int i = 0; i < image.width * image.height; i++)
        image.pixels[i] = color;
    Path path = test_path(name);
    if (path_has_extension(name, ".bmp")) {
        SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(image.pixels, 24, 16, 32, 96,
                                                                  SDL_PIXELFORMAT_RGBA32);
        assert_int_equal(SDL_SaveBMP(surface, path.text), 0);
        SDL_FreeSurface(surface);
    } else {
        assert_ok(image_save(&image, path.text, &error), error);
    }
    image_free(&image);
    Buffer contents = {0};
    assert_ok(file_read(path.text, 1 << 20, &contents, &error), error);
    return contents;
}

TEST(each_format_is_read_whole_and_refused_when_cut_short) {
    static const char *const names[][2] = {{"a.png", "PNG"}, {"a.jpg", "JPG"}, {"a.bmp", "BMP"}};
    Rgba color = {200, 100, 40, 255};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Buffer file = saved_as(names[i][0], color);
        Image image;
        Error error;
        assert_ok(image_decode(buffer_bytes(&file), &image, &error), error);
        assert_int_equal(image.width, 24);
        assert_int_equal(image.height, 16);
        assert_pixel(image.pixels[100], color, 3);
        assert_refused((Bytes){file.data, file.size - 20}, names[i][1]);
        image_free(&image);
        buffer_free(&file);
    }
}

TEST(an_image_past_the_limit_is_refused_from_its_header) {
    Buffer file = saved_as("wide.png", RGBA_WHITE);
    file.data[18] = 0x20; /* the width's third byte: 8192 + 24 */
    assert_refused(buffer_bytes(&file), "8216 x 16, and the limit is 8192 x 8192");
    buffer_free(&file);
}

TEST(an_error_names_the_file) {
    Image image;
    Error error;
    assert_false(
        image_load(test_write("notes.png", "These are some notes of mine.").text, &image, &error));
    assert_contains(error.text, "notes.png: not a BMP, TGA, PNG or JPEG image");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_length_tga_keeps_its_alpha_and_comes_top_row_first),
        cmocka_unit_test(a_tga_cut_at_any_byte_is_refused),
        cmocka_unit_test(each_format_is_read_whole_and_refused_when_cut_short),
        cmocka_unit_test(an_image_past_the_limit_is_refused_from_its_header),
        cmocka_unit_test(an_error_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
