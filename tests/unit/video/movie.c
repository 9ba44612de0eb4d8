#include "client/video/movie.h"

#include <sys/wait.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

enum { WIDTH = 97, HEIGHT = 64, RATE = 30, PICTURES = 75, PICTURE_FRAMES = MOVIE_SOUND_HZ / RATE };

static const MovieFormat format = {WIDTH, HEIGHT, RATE, 18};

/* Pictures that redden as they go, over a steady 500 Hz. */
static MovieWriter *write_movie(const char *path) {
    Error error;
    MovieWriter *writer = movie_writer_open(path, format, &error);
    assert_ok(writer, error);
    static uint8_t pixels[WIDTH * HEIGHT + 16][4];
    static int16_t tone[PICTURE_FRAMES][2];
    for (int picture = 0; picture < PICTURES; picture++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            memcpy(pixels[i], (uint8_t[]){3 * picture, 90, 200, 255}, 4);
        for (int i = 0; i < PICTURE_FRAMES; i++)
            tone[i][0] = tone[i][1] =
                (int16_t)(9000 *
                          sin(2 * M_PI * 500 * (picture * PICTURE_FRAMES + i) / MOVIE_SOUND_HZ));
        assert_ok(movie_writer_picture(writer, pixels, &error), error);
        assert_ok(movie_writer_sound(writer, tone[0], PICTURE_FRAMES, &error), error);
    }
    return writer;
}

static void check_pictures(const char *path) {
    Error error;
    MovieReader *reader = movie_reader_open(path, MOVIE_PICTURES, &error);
    assert_ok(reader, error);
    int count = 0;
    for (MoviePiece piece; movie_reader_next(reader, &piece); count++) {
        const uint8_t *pixel = piece.data;
        assert_true(piece.width == WIDTH - 1 && piece.height == HEIGHT);
        assert_near(pixel[0], 3 * count, 10);
        assert_near(pixel[2], 200, 10);
    }
    assert_int_equal(count, PICTURES);
    movie_reader_free(reader);
}

static void check_sound(const char *path) {
    Error error;
    MovieReader *reader = movie_reader_open(path, MOVIE_SOUND, &error);
    assert_ok(reader, error);
    int frames = 0, cycles = 0;
    bool high = false;
    for (MoviePiece piece; movie_reader_next(reader, &piece); frames += piece.frames) {
        for (int i = 0; i < piece.frames; i++) {
            int sample = ((const int16_t *)piece.data)[2 * i];
            cycles += !high && sample > 4000;
            high = high ? sample > -4000 : sample > 4000;
        }
    }
    assert_near((double)frames / MOVIE_SOUND_HZ, 2.5, 0.08);
    assert_near(cycles, 2.5 * 500, 12);
    movie_reader_free(reader);
}

TEST(each_format_plays_back_what_was_written) {
    const char *const names[] = {"a: b.mp4", "race.avi", "race.mkv", "race.m3u8"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Path path = test_path(names[i]);
        MovieWriter *writer = write_movie(path.text);
        Error error;
        assert_ok(movie_writer_finish(writer, &error), error);
        movie_writer_free(writer);
        check_pictures(path.text);
        check_sound(path.text);
    }
}

TEST(a_playlist_in_a_missing_folder_is_refused) {
    Error error;
    assert_null(movie_writer_open(test_path("missing/race.m3u8").text,
                                  (MovieFormat){64, 64, 30, 21}, &error));
    assert_non_null(strstr(error.text, "No such file"));
}

TEST(an_unfinished_movie_leaves_the_old_file) {
    Path path = test_write("old.mp4", "precious");
    movie_writer_free(write_movie(path.text));
    Buffer text = {0};
    Error error;
    assert_ok(file_read(path.text, 100, &text, &error), error);
    assert_string_equal(buffer_text(&text), "precious");
    buffer_free(&text);
}

TEST(bad_names_and_files_are_refused_with_the_cause) {
    Error error;
    assert_null(movie_writer_open(test_path("race.mp5").text, format, &error));
    assert_contains(error.text, "race.mp5: not a kind of video");
    assert_null(movie_writer_open(test_path("none/race.mp4").text, format, &error));
    assert_contains(error.text, "No such file");
    assert_null(movie_reader_open(test_write("notes.ogg", "no music").text, MOVIE_SOUND, &error));
    assert_contains(error.text, "notes.ogg: ");
}

TEST(the_theme_is_music_that_does_not_clip) {
    Error error;
    MovieReader *reader = movie_reader_open(path_join(path_assets().text, "music/theme.ogg").text,
                                            MOVIE_SOUND, &error);
    assert_ok(reader, error);
    int frames = 0, peak = 0;
    for (MoviePiece piece; movie_reader_next(reader, &piece); frames += piece.frames)
        for (int i = 0; i < 2 * piece.frames; i++)
            peak = (int)fmax(peak, abs(((const int16_t *)piece.data)[i]));
    assert_true(frames > 30 * MOVIE_SOUND_HZ);
    assert_in_range(peak, INT16_MAX / 4, INT16_MAX - 1);
    movie_reader_free(reader);
}

/* It must run before any test that writes a movie. */
TEST(reading_leaves_no_library_and_no_process_behind) {
    Error error;
    MovieReader *reader = movie_reader_open(path_join(path_assets().text, "video/intro.avi").text,
                                            MOVIE_PICTURES, &error);
    assert_ok(reader, error);
    assert_true(movie_reader_next(reader, &(MoviePiece){0}));
    movie_reader_free(reader);
    Buffer maps = {0};
    assert_ok(file_read("/proc/self/maps", 1 << 20, &maps, &error), error);
    assert_contains(buffer_text(&maps), "libc.so");
    assert_null(strstr(buffer_text(&maps), "libavcodec"));
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    buffer_free(&maps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_leaves_no_library_and_no_process_behind),
        cmocka_unit_test(each_format_plays_back_what_was_written),
        cmocka_unit_test(a_playlist_in_a_missing_folder_is_refused),
        cmocka_unit_test(an_unfinished_movie_leaves_the_old_file),
        cmocka_unit_test(bad_names_and_files_are_refused_with_the_cause),
        cmocka_unit_test(the_theme_is_music_that_does_not_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
