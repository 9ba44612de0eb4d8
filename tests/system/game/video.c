/* --video, checked by ffprobe and by playing the file back. */
#include "client/video/movie.h"
#include "common/base/text.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static const char sample_race[] = CHICANE_SOURCE_DIR "/replays/lakeside.chr";

static Path film(const char *name, const char *blur) {
    Path path = test_path(name);
    process_free(
        process_run(0, ARGUMENTS("chicane", "replay", sample_race, "--at", "12", "--seconds", "0.6",
                                 "--size", "192x108", "--quality", "low", "--camera", "bumper",
                                 "--set", "Graphics.Hud=off", "--set", "Video.FrameRate=10",
                                 "--set", blur, "--video", path.text)));
    return path;
}

/* How much neighbouring pixels differ, in the outer thirds, where scenery rushes by. */
static double sharpness(const char *path) {
    Error error;
    MovieReader *reader = movie_reader_open(path, MOVIE_PICTURES, &error);
    assert_ok(reader, error);
    double sum = 0;
    for (MoviePiece picture; movie_reader_next(reader, &picture);) {
        const uint8_t *green = (const uint8_t *)picture.data + 1;
        for (int i = 1; i < picture.width * picture.height; i++)
            if (i % picture.width * 3 / picture.width != 1)
                sum += pow(green[4 * i] - green[4 * (i - 1)], 2);
    }
    movie_reader_free(reader);
    return sum;
}

static int loudest(const char *path) {
    Error error;
    MovieReader *reader = movie_reader_open(path, MOVIE_SOUND, &error);
    assert_ok(reader, error);
    int peak = 0;
    for (MoviePiece sound; movie_reader_next(reader, &sound);)
        for (int i = 0; i < 2 * sound.frames; i++)
            peak = (int)fmax(peak, abs(((const int16_t *)sound.data)[i]));
    movie_reader_free(reader);
    return peak;
}

TEST(a_replay_becomes_a_video_of_the_right_length_with_sound_and_blur) {
    Path blurred = film("blurred.mp4", "Video.BlurSamples=4"),
         sharp = film("sharp.mp4", "Graphics.MotionBlur=off");
    Process *probe =
        process_run(0, ARGUMENTS("ffprobe", "-of", "json", "-show_streams", blurred.text));
    json_t *facts = process_json(probe), *streams = json_object_get(facts, "streams");
    assert_int_equal(json_array_size(streams), 2);
    assert_string_equal(member_text(json_array_get(streams, 0), "nb_frames"), "6");
    assert_true(member_number(json_array_get(streams, 0), "width") == 192);
    for (size_t i = 0; i < 2; i++) {
        double duration_s = 0;
        text_read_number(member_text(json_array_get(streams, i), "duration"), &duration_s);
        assert_near(duration_s, 0.6, 0.03);
    }
    json_decref(facts);
    process_free(probe);
    assert_in_range(loudest(blurred.text), 2000, INT16_MAX - 1);
    assert_true(sharpness(blurred.text) < 0.9 * sharpness(sharp.text));
}

TEST(a_name_that_is_no_kind_of_video_is_refused) {
    Path path = test_path("race.chr");
    Process *game =
        process_run(1, ARGUMENTS("chicane", "replay", sample_race, "--video", path.text));
    assert_contains(process_errors(game), "race.chr: not a kind of video");
    process_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_becomes_a_video_of_the_right_length_with_sound_and_blur),
        cmocka_unit_test(a_name_that_is_no_kind_of_video_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
