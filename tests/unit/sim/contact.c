/* Cars against each other, barriers, scenery and the ground. */
#include "common/base/random.h"
#include "tests/support/cars.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

#define FASTEST_MPS (400 / KMH_PER_MPS)

typedef struct {
    World world;
    CarModel *model;
    CarState states[LIMIT_CARS];
    WorldCar cars[LIMIT_CARS];
    int count;
} Field;

/* The car rolls in neutral. */
static CarState *field_add(Field *field, Vec2 position, float heading, float speed) {
    CarState *state = &field->states[field->count];
    *state = car_place(field->model, field->world.track, vec3_from_xy(position, 0), heading,
                       TRACK_NO_HINT);
    if (speed != 0)
        car_set_speed(field->model, state, speed);
    state->gear = GEAR_NEUTRAL;
    field->cars[field->count++] = (WorldCar){field->model, state};
    return state;
}

static void field_step(Field *field, int ticks) {
    for (; ticks > 0; ticks--)
        world_step(&field->world, field->cars, field->count);
}

static void step_until_touch(Field *field) {
    for (int tick = 0; !field->cars[0].touched; tick++) {
        require(tick < TICK_HZ);
        field_step(field, 1);
    }
}

static double field_energy(const Field *field) {
    double energy = 0;
    for (int i = 0; i < field->count; i++) {
        energy += test_energy(field->model, &field->states[i]);
        for (int wheel = 0; wheel < WHEELS; wheel++)
            energy +=
                field->model->spec.tyres.inertia * pow(field->states[i].wheel_spin[wheel], 2) / 2;
    }
    return energy;
}

TEST(a_square_hit_keeps_momentum_bounces_a_little_and_is_reported) {
    Field field = {.model = test_car("coupe", "")};
    CarState *rear = field_add(&field, (Vec2){0, 0}, 0, 10),
             *front = field_add(&field, (Vec2){5, 0}, 0, 0);
    step_until_touch(&field);
    assert_near(rear->velocity.x + front->velocity.x, 10, 0.05);
    assert_near(front->velocity.x - rear->velocity.x, 0.15 * 10, 0.05);
    assert_near(vec3_length(front->spin), 0, 0.02);
    assert_near(front->position.x - rear->position.x, 4.56, 0.01);
    Impact impact = field.cars[1].impact;
    assert_true(impact.kind == IMPACT_CAR && impact.other == 0 && field.cars[0].impact.other == 1);
    assert_near(impact.speed_mps, 10, 0.05);
    assert_near(impact.point.x, 5 - 2.28, 0.2);
    car_model_free(field.model);
}

TEST(a_hit_on_the_tail_spins_a_car_and_friction_drags_it_along) {
    Field field = {.model = test_car("coupe", "")};
    CarState *struck = field_add(&field, (Vec2){0, 0}, 0, 0);
    field_add(&field, (Vec2){-2.2f, -3.3f}, PI / 2, 10)->velocity.x = 4;
    step_until_touch(&field);
    assert_true(struck->spin.z < -1 && struck->velocity.y > 2);
    assert_near(struck->velocity.x / struck->velocity.y, 0.2, 0.03);
    car_model_free(field.model);
}

TEST(cars_do_not_pass_through_each_other_at_400_kmh) {
    Field field = {.model = test_car("hatch", "")};
    for (int i = 0; i < 80; i++) {
        bool head_on = i % 2;
        field.count = 0;
        CarState *fast = field_add(&field, (Vec2){-10 - 0.05f * (float)i, 0}, 0, FASTEST_MPS);
        CarState *other =
            field_add(&field, (Vec2){0, 0}, head_on ? PI : PI / 2, head_on * FASTEST_MPS);
        step_until_touch(&field);
        assert_true(fast->velocity.x < other->velocity.x);
        field_step(&field, 10);
        assert_true(fast->position.x < other->position.x - 2.9f);
    }
    car_model_free(field.model);
}

TEST(ghosts_and_cars_a_hand_apart_do_not_touch) {
    Field field = {.model = test_car("gt", "")};
    field_add(&field, (Vec2){-10, 0}, 0, 60);
    field_add(&field, (Vec2){10, 2.1f}, PI, 60);
    field_add(&field, (Vec2){0, 0}, 0, 0);
    field.cars[2].ghost = true;
    assert_false(world_cars_overlap(&field.cars[0], &field.cars[2], 5));
    assert_true(world_cars_overlap(&field.cars[0], &field.cars[2], 6));
    for (int tick = 0; tick < 30; tick++) {
        field_step(&field, 1);
        assert_int_equal(field.cars[0].touched | field.cars[1].touched, 0);
    }
    car_model_free(field.model);
}

TEST(an_obstacle_gives_the_same_hit_as_the_car_that_it_stands_for) {
    Field field = {.model = test_car("gt", "")};
    Vec3 after[2];
    for (int obstacle = 0; obstacle < 2; obstacle++) {
        field.count = 0;
        CarState *own = field_add(&field, (Vec2){0, 0}, 0.1f, 30);
        field_add(&field, (Vec2){3, 2.3f}, 0, 28);
        field.cars[1].obstacle = obstacle;
        step_until_touch(&field);
        after[obstacle] = own->velocity;
    }
    assert_true(after[0].y < 2.6f);
    assert_near(vec3_distance(after[0], after[1]), 0, 0.02);
    car_model_free(field.model);
}

TEST(a_pile_up_of_64_cars_gains_no_energy_and_ends_with_them_apart) {
    Field field = {.model = test_car("coupe", "")};
    Random random = {3};
    for (int run = 0; run < 4; run++) {
        field.count = 0;
        for (int i = 0; i < LIMIT_CARS; i++) {
            int ring = i / 16;
            float angle = (float)i * PI / 8 + random_between(&random, -0.05f, 0.05f);
            field_add(&field, vec2_scale(vec2_from_angle(angle), -14 - 7 * (float)ring), angle,
                      random_between(&random, 0.7f, 1) * (15 + 30 * (float)run));
        }
        double start = field_energy(&field), least = start;
        for (int tick = 0; tick < 5 * TICK_HZ; tick++) {
            field_step(&field, 1);
            /* The springs hold some for a moment, and give it back. */
            assert_true(field_energy(&field) < least + 0.001 * start);
            least = fmin(least, field_energy(&field));
        }
        assert_true(least < 0.2 * start);
        for (int i = 0; i < LIMIT_CARS; i++)
            for (int j = 0; j < i; j++)
                assert_false(world_cars_overlap(&field.cars[i], &field.cars[j], -0.05f));
    }
    car_model_free(field.model);
}

TEST(a_car_that_touches_no_other_gets_the_same_bits_alone) {
    Track *track = test_track_short();
    Field field = {.world = {track}, .model = test_car("gt", "")};
    Random random = {11};
    int against_barriers = 0, against_cars = 0;
    for (const GridSlot *slot = track->grid; slot < track->grid + 16; slot++)
        field_add(&field, vec3_xy(slot->position), slot->heading_rad, 0);
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        if (tick % 30 == 0)
            for (int i = 0; i < field.count; i++)
                field.cars[i].input = (CarInput){(int16_t)(random_below(&random, 200) - 100), 50,
                                                 .assists = ASSIST_ALL};
        world_find_slipstreams(field.cars, field.count);
        CarState before[LIMIT_CARS];
        memcpy(before, field.states, sizeof before);
        field_step(&field, 1);
        for (int i = 0; i < field.count; i++) {
            WorldCar alone = field.cars[i];
            against_cars += alone.touched != 0;
            if (alone.touched)
                continue;
            alone.state = &before[i];
            world_step(&field.world, &alone, 1);
            assert_memory_equal(&before[i], &field.states[i], sizeof(CarState));
            against_barriers += alone.impact.kind == IMPACT_BARRIER;
        }
    }
    assert_true(against_barriers > 100 && against_cars > 100);
    car_model_free(field.model);
    track_free(track);
}

/* By the parity of the barriers that a ray crosses. */
static bool is_between_barriers(const Track *track, Vec3 p) {
    bool between = false;
    for (const Barrier *b = track->barriers; b < track->barriers + track->barrier_count; b++)
        if ((b->from.y > p.y) != (b->to.y > p.y))
            between ^= p.x < lerpf(b->from.x, b->to.x, (p.y - b->from.y) / (b->to.y - b->from.y));
    return between;
}

TEST(no_barrier_lets_a_car_through_at_400_kmh) {
    Track *track = test_track_short();
    Rig rig = rig_create("gt", "", 0);
    Random random = {5};
    for (int run = 0; run < 300; run++) {
        Vec3 place = track_point(track, random_between(&random, 0, track->length_m), 0);
        rig_place(&rig, track, vec3_xy(place), random_between(&random, -PI, PI), FASTEST_MPS);
        for (int tick = 0; tick < 90; tick++) {
            rig_step(&rig, COAST);
            Vec3 middle = quat_apply(rig.state.orientation, rig.model->box_centre);
            assert_true(is_between_barriers(track, vec3_add(rig.state.position, middle)));
        }
    }
    rig_free(&rig);
    track_free(track);
}

/* Round the inside and the outside of a ring, leaning on the wall across all its joints. */
TEST(a_glancing_touch_scrapes_along_a_barrier_without_snagging) {
    Track *track = test_track_from_text(
        "Track { Point \"0 0 0 150\" Point \"310 0 0 150\" Point \"310 310 0 150\" "
        "Point \"0 310 0 150\" RunOff 1 Theme city Dressing off Terrain { Relief 0 } }");
    const int16_t leaning[SIDE_COUNT] = {[SIDE_LEFT] = 170, [SIDE_RIGHT] = 20};
    Rig rig = rig_create("coupe", "", 0);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const RoadSample *sample = track_sample(track, 20);
        float heading = atan2f(sample->direction.y, sample->direction.x);
        Vec3 place = track_point(track, 20 * track->spacing_m, 5 * side_sign(side));
        rig_place(&rig, track, vec3_xy(place), heading + 0.1f * side_sign(side), 25);
        int scraping = 0;
        float hardest = 0; /* lately */
        for (int tick = 0; tick < 40 * TICK_HZ; tick++) {
            float speed = vec3_length(rig.state.velocity);
            rig_step(&rig, (CarInput){leaning[side], speed < 25 ? 50 : 0, .assists = ASSIST_ALL});
            hardest = maxf(0.9f * hardest, rig.car.impact.speed_mps);
            scraping += rig.car.impact.kind == IMPACT_BARRIER;
            assert_true(hardest < 8);
            assert_near(vec3_length(rig.state.velocity), speed, 0.1 + 0.3 * hardest);
        }
        assert_true(scraping > 10 * TICK_HZ && car_speed(&rig.state) > 22);
    }
    rig_free(&rig);
    track_free(track);
}

TEST(the_tip_of_a_barrier_inside_a_hairpin_stops_a_car_between_its_corners) {
    Track *track = test_track_from_text(
        "Track { Point \"0 0 0 9\" Point \"300 -70 0 40\" Point \"300 70 0 40\" Start 150 "
        "RunOff 2 Theme city Dressing off Terrain { Relief 0 } }");
    const Barrier *tip = track->barriers;
    for (const Barrier *barrier = tip; barrier->side == SIDE_LEFT; barrier++)
        tip = barrier->to.x < tip->to.x ? barrier : tip;
    Rig rig = rig_create("coupe", "", 0);
    for (int run = 0; run < 20; run++) {
        bool sideways = run % 2;
        rig_place(&rig, track, (Vec2){tip->to.x - 4 - 0.1f * (float)run, tip->to.y},
                  sideways ? PI / 2 : 0, 1);
        rig.state.velocity = (Vec3){run < 10 ? 15 : FASTEST_MPS, 0, 0};
        for (int tick = 0; tick == 0 || rig.car.impact.kind != IMPACT_BARRIER; tick++) {
            assert_true(tick < TICK_HZ);
            rig_step(&rig, COAST);
        }
        assert_near(rig.state.position.x + (sideways ? 1.87 : 4.56) / 2, tip->to.x, 0.15);
    }
    rig_free(&rig);
    track_free(track);
}

/* A wide road, with scenery at x = 100 on its first straight. */
static Track *track_with(const char *shape_and_size) {
    return test_track_from_text(
        path_format("Track { Point \"-200 0 0 80\" Point \"400 0 0 80\" Point \"400 300 0 80\" "
                    "Point \"-200 300 0 80\" Width 40 Dressing off Terrain { Relief 0 } }\n"
                    "Solid { Position \"100 0 0.6\" %s }",
                    shape_and_size)
            .text);
}

TEST(scenery_of_each_shape_stops_a_car_at_400_kmh_where_its_surface_is) {
    static const struct {
        const char *text;
        float depth_m;
    } shapes[] = {{"Shape box Size \"0.1 0.1 3\"", 0.05f},
                  {"Shape box Size \"6 0.2 3\" Rotation \"0 0 90\"", 0.1f},
                  {"Shape sphere Size 0.6", 0.3f},
                  {"Shape ellipsoid Size \"0.3 4 3\"", 0.15f},
                  {"Shape ellipsoid Size \"8 1 1\"", 4}};
    Rig rig = rig_create("coupe", "", 0);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Track *track = track_with(shapes[i].text);
        for (int run = 0; run < 20; run++) {
            bool sideways = run % 2;
            rig_place(&rig, track, (Vec2){80 + 0.1f * (float)run, 0}, sideways ? PI / 2 : 0, 1);
            rig.state.velocity = (Vec3){FASTEST_MPS, 0, 0};
            do
                rig_step(&rig, COAST);
            while (rig.car.impact.kind != IMPACT_SCENERY && rig.state.position.x < 110);
            float reach = (sideways ? 1.87f : 4.56f) / 2;
            assert_near(rig.state.position.x + reach, 100 - shapes[i].depth_m, 0.1);
            assert_true(rig.state.velocity.x < 5);
        }
        track_free(track);
    }
    rig_free(&rig);
}

TEST(thin_scenery_is_met_from_any_angle_and_never_adds_energy) {
    static const char *const shapes[] = {"Shape ellipsoid Size \"0.1 8 3\" Rotation \"0 0 35\"",
                                         "Shape sphere Size 0.1",
                                         "Shape ellipsoid Size \"0.2 0.2 9\" Rotation \"40 0 0\"",
                                         "Shape box Size \"0.05 8 3\" Rotation \"0 10 35\""};
    Rig rig = rig_create("gt", "", 0);
    Random random = {9};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Track *track = track_with(shapes[i]);
        for (int run = 0; run < 200; run++) {
            Vec2 way = vec2_from_angle(random_between(&random, -PI, PI));
            Vec2 start = vec2_add_scaled((Vec2){100, 0}, way, -random_between(&random, 8, 10));
            rig_place(&rig, track, start, random_between(&random, -PI, PI), 1);
            rig.state.velocity = vec3_from_xy(vec2_scale(way, run % 2 ? FASTEST_MPS : 25), 0);
            double energy = test_energy(rig.model, &rig.state);
            for (int tick = 0; tick == 0 || rig.car.impact.kind != IMPACT_SCENERY; tick++) {
                assert_true(tick < TICK_HZ);
                rig_step(&rig, COAST);
            }
            assert_true(vec2_dot(vec2_sub(vec3_xy(rig.state.position), (Vec2){100, 0}), way) <
                        0.5f);
            assert_true(test_energy(rig.model, &rig.state) < energy);
        }
        track_free(track);
    }
    rig_free(&rig);
}

TEST(a_queue_of_cars_cannot_press_the_first_through_a_barrier) {
    Track *track = track_with("");
    Field field = {.world = {track}, .model = test_car("gt", "")};
    for (int i = 0; i < 8; i++) {
        field_add(&field, (Vec2){0, -20 + 5.5f * (float)i}, -PI / 2, 30);
        field.cars[i].input = FLAT_OUT;
    }
    for (int tick = 0; tick < 6 * TICK_HZ; tick++) {
        field_step(&field, 1);
        for (int i = 0; i < field.count; i++) {
            assert_true(is_between_barriers(track, field.states[i].position));
            assert_true(field.states[i].position.z < 0.5f);
            assert_false(i > 0 && world_cars_overlap(&field.cars[i - 1], &field.cars[i],
                                                     tick < TICK_HZ ? -0.45f : -0.1f));
        }
    }
    car_model_free(field.model);
    track_free(track);
}

TEST(a_long_queue_into_a_wall_goes_neither_through_nor_over_it) {
    Track *track = track_with("Shape box Size \"0.5 30 3\"");
    Field field = {.world = {track}, .model = test_car("gt", "")};
    for (int i = 0; i < 32; i++)
        field_add(&field, (Vec2){95 - 6 * (float)i, 0}, 0, 50);
    for (int tick = 0; tick < 4 * TICK_HZ; tick++) {
        field_step(&field, 1);
        for (int i = 0; i < field.count; i++)
            assert_true(field.states[i].position.x < 99 && field.states[i].position.z < 0.2f);
    }
    car_model_free(field.model);
    track_free(track);
}

TEST(a_round_shape_turns_a_car_aside_and_its_corners_are_not_there) {
    Track *track = track_with("Shape sphere Size 6");
    Rig rig = rig_create("coupe", "", 0);
    rig_place(&rig, track, (Vec2){90, 3.7f}, 0, 30);
    rig_drive(&rig, COAST, 0.5f);
    assert_true(rig.state.velocity.y > 2 && rig.state.velocity.x > 15);
    rig_place(&rig, track, (Vec2){100 - 3 - 5, -3 + 5}, -PI / 4, 20);
    rig_drive(&rig, COAST, 1);
    assert_near(rig.state.velocity.x + rig.state.velocity.y, 0, 0.01);
    rig_free(&rig);
    track_free(track);
}

TEST(a_car_can_roll_over_and_comes_to_rest_on_whatever_side_it_lands) {
    Rig rig = rig_create("hatch", "", 0);
    int on_roof = 0;
    for (int run = 0; run < 20; run++) {
        rig_place(&rig, NULL, (Vec2){0, 0}, 0, 10);
        rig.state.velocity.z = 6;
        rig.state.spin = (Vec3){1.5f + 0.15f * (float)run, 0.03f * (float)run, 0};
        double energy = test_energy(rig.model, &rig.state);
        for (int tick = 0; tick < 10 * TICK_HZ; tick++) {
            rig_step(&rig, FULL_BRAKE);
            assert_true(test_energy(rig.model, &rig.state) < 1.02 * energy);
        }
        assert_true(rig.state.flags & CAR_AT_REST);
        if (mat3_from_quat(rig.state.orientation).z.z < -0.5f) {
            assert_near(rig.state.position.z, 1.42, 0.02);
            on_roof++;
        }
    }
    assert_in_range(on_roof, 2, 18);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_hit_keeps_momentum_bounces_a_little_and_is_reported),
        cmocka_unit_test(a_hit_on_the_tail_spins_a_car_and_friction_drags_it_along),
        cmocka_unit_test(cars_do_not_pass_through_each_other_at_400_kmh),
        cmocka_unit_test(ghosts_and_cars_a_hand_apart_do_not_touch),
        cmocka_unit_test(an_obstacle_gives_the_same_hit_as_the_car_that_it_stands_for),
        cmocka_unit_test(a_pile_up_of_64_cars_gains_no_energy_and_ends_with_them_apart),
        cmocka_unit_test(a_car_that_touches_no_other_gets_the_same_bits_alone),
        cmocka_unit_test(no_barrier_lets_a_car_through_at_400_kmh),
        cmocka_unit_test(a_glancing_touch_scrapes_along_a_barrier_without_snagging),
        cmocka_unit_test(the_tip_of_a_barrier_inside_a_hairpin_stops_a_car_between_its_corners),
        cmocka_unit_test(scenery_of_each_shape_stops_a_car_at_400_kmh_where_its_surface_is),
        cmocka_unit_test(thin_scenery_is_met_from_any_angle_and_never_adds_energy),
        cmocka_unit_test(a_queue_of_cars_cannot_press_the_first_through_a_barrier),
        cmocka_unit_test(a_long_queue_into_a_wall_goes_neither_through_nor_over_it),
        cmocka_unit_test(a_round_shape_turns_a_car_aside_and_its_corners_are_not_there),
        cmocka_unit_test(a_car_can_roll_over_and_comes_to_rest_on_whatever_side_it_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
