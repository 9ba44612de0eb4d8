/* What is shown of a recorded race: cameras, traces, liveries, timing and the ghost. */
#include "client/game/ghost.h"
#include "client/view/view.h"
#include "tests/support/client/studio.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

#define SKID_S 28.0 /* early in the second lap, the car locks its wheels */

static Recording *recording;
static const RaceSetup *setup;

static void lock_wheels(const Race *race, CarInput *inputs) {
    if (race->tick >= race_tick(SKID_S) && race->tick < race_tick(SKID_S + 1))
        inputs[0] = (CarInput){.brake = PEDAL_MAX, .buttons = BUTTON_HANDBRAKE};
}

static int record(void **state) {
    (void)state;
    Take take = take_race(bot_race_create((BotRaceOptions){.laps = 3}), lock_wheels);
    recording = agreement_open(take_save(&take, "race.chr").text);
    setup = recording_setup(recording);
    take_free(&take);
    return 0;
}

static int release(void **state) {
    (void)state;
    recording_free(recording);
    return 0;
}

static Viewpoint chase(const CarView *car) {
    Rig rig = {0};
    return rig_follow(&rig, &(Subject){setup->track, setup->models[0], car, .fov_y_deg = 60},
                      INFINITY);
}

TEST(the_chase_camera_backs_off_with_speed_and_swings_in_a_slide) {
    CarView car = {setup->track->grid[0].position,
                   quat_from_axis((Vec3){0, 0, 1}, setup->track->grid[0].heading_rad)};
    Viewpoint still = chase(&car);
    car.velocity = quat_apply(car.orientation, (Vec3){60, 0, 0});
    assert_true(vec3_distance(chase(&car).eye, car.position) >
                vec3_distance(still.eye, car.position) + 0.5f);
    car.velocity = quat_apply(car.orientation, (Vec3){20, 10, 0});
    assert_true(vec2_cross(vec3_xy(still.forward), vec3_xy(chase(&car).forward)) > 0.1f);
}

TEST(the_chase_camera_stays_this_side_of_a_barrier) {
    const Track *track = setup->track;
    for (int i = 0; i < track->barrier_count; i += 7) {
        const Barrier *barrier = &track->barriers[i];
        Vec3 normal = vec3_from_xy(barrier->normal, 0),
             foot = vec3_lerp(barrier->from, barrier->to, 0.5f);
        CarView backed_up = {vec3_add_scaled(foot, normal, 2.5f),
                             quat_from_axis((Vec3){0, 0, 1}, atan2f(normal.y, normal.x)),
                             .progress_m = track_locate(track, foot, TRACK_NO_HINT).distance_m};
        Vec3 eye = chase(&backed_up).eye;
        assert_true(vec3_dot(vec3_sub(eye, foot), normal) > 0.3f);
        assert_true(eye.z > foot.z + 0.5f);
    }
}

static Image look(Studio *studio, View *view, double time_s, const char *settings) {
    studio_set(studio, settings);
    studio_begin(studio, 0, true);
    require(recording_moment(recording, time_s, &view->moment));
    view->staged_car = -1;
    view_stage(view, renderer_graphics(studio->renderer));
    view_draw(view);
    return studio_finish(studio);
}

static float difference(const Image *before, Image after) {
    float result = picture_difference(before, &after, WHOLE_PICTURE);
    image_free(&after);
    return result;
}

TEST(skid_marks_and_smoke_are_the_same_however_the_time_was_reached) {
    Studio *studio = studio_open(160, 120);
    Error error;
    View *view = view_create(studio->renderer, setup, recording, NULL, &error);
    assert_ok(view, error);
    view->warm = true;
    view->rig.look_back = true;
    Image sought = look(studio, view, SKID_S + 0.9, "LightMap=off");
    for (int pass = 0; pass < 2; pass++) {
        for (int frame = 40; frame > 0; frame--) {
            double away_s = (pass ? 0.23 : -0.23) * frame;
            recording_moment(recording, SKID_S + 0.9 + away_s, &view->moment);
            view->staged_car = -1;
            view_stage(view, renderer_graphics(studio->renderer));
        }
        assert_true(difference(&sought, look(studio, view, SKID_S + 0.9, "")) == 0);
    }
    Image clear = look(studio, view, SKID_S + 0.9, "Particles=off");
    assert_true(picture_difference(&sought, &clear, WHOLE_PICTURE) > 0.002f);
    assert_true(difference(&clear, look(studio, view, SKID_S + 0.9, "SkidMarks=off")) > 0.0001f);
    image_free(&sought);
    image_free(&clear);
    view_free(view);
    studio_close(studio);
}

TEST(sixty_four_cars_of_one_colour_have_different_liveries) {
    Livery liveries[LIMIT_CARS];
    for (int i = 0; i < LIMIT_CARS; i++) {
        liveries[i] = livery_of(&(Entrant){.colour = 0xe02020, .number = i + 1});
        for (int k = 0; k < i; k++)
            assert_true(liveries[i].pattern != liveries[k].pattern ||
                        vec3_distance(liveries[i].accent, liveries[k].accent) > 0.1f);
    }
}

TEST(a_split_is_set_against_the_best_lap_before_it) {
    Timing timing = timing_create(setup);
    timing_update(&timing, recording);
    assert_null(timing_of_car(&timing, 0, 15000).best_split);
    CarTiming end = timing_of_car(&timing, 0, INT32_MAX);
    require(end.finish && end.best_split && end.best_lap);
    assert_int_equal(end.split->duration_ms, end.last_lap->lap.time_ms);
    assert_int_equal(end.best_lap->lap.number, 3); /* the one without a standing start or a skid */
    assert_true(end.best_split->lap_number < 3 &&
                end.best_split->duration_ms > end.split->duration_ms);
    assert_string_equal(timing_format_gap((Gap){61250}).text, "+1:01.2");
    timing_free(&timing);
}

TEST(a_lap_is_level_with_its_own_ghost_all_the_way_round) {
    Error error;
    Ghost *ghost = ghost_read(recording, 0, 3, &error);
    assert_ok(ghost, error);
    Moment *moment = memory_alloc(1, sizeof *moment);
    CarView pose;
    for (int second = 1; second < ghost_lap_ms(ghost) / 1000; second++) {
        double time_s = second + 0.01;
        recording_moment(recording, ghost->trace->timed.start_ms / 1000.0 + time_s, moment);
        require(ghost_pose(ghost, time_s, &pose));
        assert_true(vec3_distance(pose.position, moment->cars[0].position) < 0.02f);
        float distance_m = track_locate(setup->track, pose.position, TRACK_NO_HINT).distance_m;
        assert_near(ghost_delta_s(ghost, distance_m, time_s + 0.5), 0.5, 0.01);
    }
    assert_false(ghost_pose(ghost, ghost_lap_ms(ghost) / 1000.0 + 1, &pose));
    assert_null(ghost_read(recording, 0, 4, &error));
    free(moment);
    ghost_free(ghost);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chase_camera_backs_off_with_speed_and_swings_in_a_slide),
        cmocka_unit_test(the_chase_camera_stays_this_side_of_a_barrier),
        cmocka_unit_test(skid_marks_and_smoke_are_the_same_however_the_time_was_reached),
        cmocka_unit_test(sixty_four_cars_of_one_colour_have_different_liveries),
        cmocka_unit_test(a_split_is_set_against_the_best_lap_before_it),
        cmocka_unit_test(a_lap_is_level_with_its_own_ghost_all_the_way_round),
    };
    return cmocka_run_group_tests(tests, record, release);
}
