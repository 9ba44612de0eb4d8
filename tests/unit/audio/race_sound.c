#include "client/audio/race_sound.h"

#include <complex.h>

#include "tests/support/test.h"

enum {
    TICK_FRAMES = SOUND_HZ / TICK_HZ,
    HEARD_TICKS = 30,
    HEARD_FRAMES = HEARD_TICKS * TICK_FRAMES
};

typedef struct {
    Audio *audio;
    RaceSetup setup;
    RaceSound *sound;
    Moment moment;
    Listener listener;
    RaceEvent events[64];
    int event_count;
    int16_t heard[HEARD_FRAMES][2];
} Studio;

static Studio *studio_create(const char *car, int car_count) {
    Studio *studio = memory_alloc(1, sizeof *studio);
    Error error;
    studio->setup = (RaceSetup){
        .models = {car_model_load(car, &error)}, .model_count = 1, .car_count = car_count};
    assert_ok(studio->setup.models[0], error);
    studio->audio = audio_open_capture();
    studio->sound = race_sound_create(studio->audio, &studio->setup);
    require(studio->sound);
    studio->moment = (Moment){10, car_count};
    for (int i = 0; i < car_count; i++)
        studio->moment.cars[i] = (CarView){.throttle = 1, .rpm = 4000};
    studio->listener = (Listener){.forward = {1, 0, 0}, .up = {0, 0, 1}, .rides = true, .rate = 1};
    return studio;
}

static void studio_free(Studio *studio) {
    race_sound_free(studio->sound);
    audio_close(studio->audio);
    race_setup_free(&studio->setup);
    free(studio);
}

static void listen(Studio *studio) {
    for (int tick = 0; tick < HEARD_TICKS; tick++) {
        studio->moment.time_s += TICK_S;
        race_sound_update(studio->sound, &studio->moment, studio->events, studio->event_count,
                          &studio->listener);
        audio_capture(studio->audio, studio->heard[tick * TICK_FRAMES], TICK_FRAMES);
    }
}

/* The strongest frequency in the last half of what was heard, by a Fourier transform. */
static double strongest_hz(const Studio *studio) {
    double best_hz = 0, best = 0;
    for (int hz = 40; hz < 1400; hz += 2) {
        double complex sum = 0, turn = 1, step = cexp(2 * I * M_PI * 8 * hz / SOUND_HZ);
        for (int i = HEARD_FRAMES / 2; i < HEARD_FRAMES; i += 8, turn *= step)
            sum += turn * (studio->heard[i][0] + studio->heard[i][1]);
        if (cabs(sum) > best) {
            best = cabs(sum);
            best_hz = hz;
        }
    }
    return best_hz;
}

static int peak(const Studio *studio, int side, int first_frame) {
    int largest = 0;
    for (int i = first_frame; i < HEARD_FRAMES; i++)
        largest = maxi(largest, abs(studio->heard[i][side]));
    return largest;
}

TEST(the_pitch_is_each_engines_firing_rate) {
    const struct {
        const char *car;
        int cylinders;
    } cars[] = {{"hatch", 4}, {"coupe", 8}, {"gt", 10}};
    for (int i = 0; i < COUNT_OF(cars); i++) {
        Studio *studio = studio_create(cars[i].car, 1);
        for (int rpm = 1800; rpm <= 5400; rpm += 1800) {
            studio->moment.cars[0].rpm = rpm;
            listen(studio);
            assert_near(strongest_hz(studio), rpm / 60.0 * cars[i].cylinders / 2, 3);
        }
        studio_free(studio);
    }
}

TEST(a_passing_car_has_a_side_and_a_doppler_shift) {
    Studio *studio = studio_create("coupe", 1);
    studio->listener.rides = false;
    for (int way = -1; way <= 1; way += 2) {
        studio->moment.cars[0] = (CarView){
            .position = {0, 20 * way, 0}, .velocity = {0, -50, 0}, .throttle = 1, .rpm = 4500};
        listen(studio);
        assert_near(strongest_hz(studio), 300 * 343.3 / (343.3 - 50 * way), 3);
        assert_true(peak(studio, way < 0, HEARD_FRAMES / 2) >
                    2 * peak(studio, way > 0, HEARD_FRAMES / 2));
    }
    studio_free(studio);
}

TEST(a_pile_up_of_the_whole_field_does_not_clip) {
    Studio *studio = studio_create("gt", LIMIT_CARS);
    for (int i = 0; i < LIMIT_CARS; i++) {
        studio->moment.cars[i] = (CarView){.position = {0, 1, 0},
                                           .velocity = {80, 0, 0},
                                           .throttle = 1,
                                           .rpm = 8500,
                                           .boosting = true,
                                           .wheels = {{.slip_ratio = -1},
                                                      {.slip_ratio = -1},
                                                      {.surface = SURFACE_KERB},
                                                      {.surface = SURFACE_GRAVEL}}};
        studio->events[studio->event_count++] =
            (RaceEvent){RACE_EVENT_CONTACT, i, 10000 + 5 * i, .speed_mps = 60};
    }
    listen(studio);
    int clipped = 0;
    for (int i = 1; i < HEARD_FRAMES; i++)
        clipped +=
            abs(studio->heard[i][0]) >= INT16_MAX && abs(studio->heard[i - 1][0]) >= INT16_MAX;
    assert_int_equal(clipped, 0);
    assert_true(peak(studio, 0, 0) > INT16_MAX / 2);
    studio_free(studio);
}

TEST(the_countdown_beeps_and_a_pause_is_silent) {
    Studio *studio = studio_create("gt", 1);
    audio_set_volumes(studio->audio, (Volumes){.master = 1, .effects = 1});
    studio->moment.time_s = -1.3;
    listen(studio);
    assert_near(strongest_hz(studio), 587, 3);
    studio->moment.time_s = -0.2;
    listen(studio);
    assert_near(strongest_hz(studio), 1175, 3);

    audio_set_volumes(studio->audio, (Volumes){1, 1, 1, 1});
    listen(studio);
    assert_true(peak(studio, 0, HEARD_FRAMES - TICK_FRAMES) > 1000);
    studio->listener.rate = 0;
    listen(studio);
    assert_true(peak(studio, 0, HEARD_FRAMES / 2) <= 2); /* dither */
    studio_free(studio);
}

TEST(the_stream_plays_what_it_is_fed) {
    Studio *studio = studio_create("gt", 0);
    studio->listener.rides = false;
    int fed = 0;
    for (; audio_stream_is_hungry(studio->audio); fed += TICK_FRAMES) {
        int16_t tone[TICK_FRAMES][2];
        for (int i = 0; i < TICK_FRAMES; i++)
            tone[i][0] = tone[i][1] = (int16_t)(9000 * sin(2 * M_PI * 440 * (fed + i) / SOUND_HZ));
        audio_stream_feed(studio->audio, tone[0], TICK_FRAMES);
    }
    listen(studio);
    assert_near(strongest_hz(studio), 440, 2);
    assert_true(audio_stream_is_hungry(studio->audio));
    studio_free(studio);
}

TEST(without_a_device_there_is_silence) {
    int16_t pair[2] = {1, 1};
    audio_play(NULL, SOUND_GO);
    audio_capture(NULL, pair, 1);
    assert_true(pair[0] == 0 && pair[1] == 0 && !audio_stream_is_hungry(NULL));
    assert_null(race_sound_create(NULL, &(RaceSetup){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pitch_is_each_engines_firing_rate),
        cmocka_unit_test(a_passing_car_has_a_side_and_a_doppler_shift),
        cmocka_unit_test(a_pile_up_of_the_whole_field_does_not_clip),
        cmocka_unit_test(the_countdown_beeps_and_a_pause_is_silent),
        cmocka_unit_test(the_stream_plays_what_it_is_fed),
        cmocka_unit_test(without_a_device_there_is_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
