/* Loading and packing cars, and what hostile specs and states can do to the simulation. */
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/scene/visual_types.h"
#include "tests/support/cars.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static CarInput random_input(Random *random) {
    CarInput input;
    uint64_t bits = random_next(random);
    memcpy(&input, &bits, sizeof input);
    input.presence = PRESENCE_DRIVING;
    input.steer %= STEER_MAX + 1;
    input.brake = random_below(random, 4) == 0 ? input.brake : 0;
    return input;
}

TEST(an_unpacked_car_drives_exactly_as_the_original) {
    for (int i = 0; i < TEST_CAR_COUNT; i++) {
        Error error;
        Buffer packed = {0};
        Rig original = rig_create(test_car_names[i], "Mass=1234.567", 20), copy = original;
        car_model_pack(original.model, &packed);
        copy.model = car_model_unpack(buffer_bytes(&packed), &error);
        assert_ok(copy.model, error);
        assert_string_equal(copy.model->name, test_car_names[i]);
        Random random = {1};
        for (int press = 0; press < 20; press++) {
            CarInput input = random_input(&random);
            rig_drive(&original, input, 0.5f);
            rig_drive(&copy, input, 0.5f);
        }
        assert_memory_equal(&copy.state, &original.state, sizeof(CarState));
        buffer_free(&packed);
        rig_free(&original);
        rig_free(&copy);
    }
}

TEST(a_scene_that_makes_no_car_is_refused_with_the_file_and_the_cause) {
    static const char *const cases[][2] = {
        {"Material { Name \"red\" }", "no Car"},
        {"Car { Name \"a\" }\nCar { Name \"b\" }", "a second"},
        {"Car { Mass 5 }", "Mass"},
        {"Car { Wheelbase 5 }", "must fit within Size"},
        {"Car { MassHeight 1.1 }", "topple"},
        {"Car { Engine { Torque \"3000 200\" } }", "from 2 to"},
        {"Car { Engine { Torque \"3000 200\" Torque \"2000 200\" } }", "must rise in rpm"},
        {"Car { Engine { Launch 7000 } }", "Launch"},
        {"Car { Transmission { Gear 1 Gear 2 } }", "must fall"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(car_model_load(test_write("bad.scene", cases[i][0]).text, &error));
        assert_contains(error.text, "bad.scene");
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(a_car_with_every_default_drives) {
    Error error;
    Rig rig = {.model = car_model_load(test_write("plain.scene", "Car {}").text, &error)};
    assert_ok(rig.model, error);
    rig_place(&rig, NULL, (Vec2){0, 0}, 0, 0);
    assert_true(rig_acceleration(&rig, FLAT_OUT, 5) > 4);
    rig_free(&rig);
}

/* Takes about half of the numbers to an end of their range, or to anywhere in it. */
static void randomise(const EntityType *type, char *values, Random *random) {
    for (const Property *p = type->properties; p < type->properties + type->property_count; p++) {
        if (p->kind == PROPERTY_NESTED)
            randomise(p->type, values + p->offset, random);
        for (int i = 0; p->kind == PROPERTY_FLOAT && i < maxi(p->columns, 1); i++) {
            float *number = (float *)(values + p->offset) + i;
            float choices[6] = {(float)p->min, (float)p->max, *number, *number, *number};
            choices[5] = random_between(random, (float)p->min, (float)p->max);
            *number = choices[random_below(random, COUNT_OF(choices))];
        }
    }
}

static CarModel *random_car(Random *random) {
    Error error;
    Scene *scene = scene_create(car_types);
    CarSpec *spec = scene_add(scene, &car_type, NULL, NULL, &error)->values, plain = *spec;
    do {
        *spec = plain;
        randomise(&car_type, (char *)spec, random);
        spec->transmission.drive = random_below(random, DRIVE_ALL + 1);
    } while (!car_type.check(spec, &error));
    return car_model_from_scene(scene, &error);
}

TEST(any_car_within_the_ranges_stays_finite_and_settles) {
    Random random = {2};
    for (int run = 0; run < 300; run++) {
        Rig rig = {.model = random_car(&random)};
        rig_place(&rig, NULL, (Vec2){0, 0}, 0, 1);
        rig.state.position.z = 0.1f;
        rig.state.spin = (Vec3){0.1f, 0.1f, 0.1f};
        for (int tick = 0; !(rig.state.flags & CAR_AT_REST); tick++) {
            assert_true(tick < 90 * TICK_HZ && vec3_length(rig.state.velocity) < 4);
            rig_step(&rig, FULL_BRAKE);
        }
        for (int press = 0; press < 10; press++)
            rig_drive(&rig, random_input(&random), 0.5f);
        rig_free(&rig);
    }
}

TEST(a_state_that_is_not_finite_or_out_of_range_is_invalid) {
    Rig rig = rig_create("gt", "", 30);
    const float wrong[] = {NAN, INFINITY, -2e7f, 2e7f};
    for (size_t at = 0; at < offsetof(CarState, sample); at += sizeof(float)) {
        for (int i = 0; i < COUNT_OF(wrong); i++) {
            CarState hostile = rig.state;
            memcpy((char *)&hostile + at, &wrong[i], sizeof(float));
            assert_false(car_state_valid(rig.model, NULL, &hostile));
        }
    }
    for (size_t at = offsetof(CarState, sample); at < offsetof(CarState, still_ticks); at++) {
        CarState hostile = rig.state;
        memset((char *)&hostile + at, 0x80, 1);
        assert_false(car_state_valid(rig.model, NULL, &hostile));
    }
    rig_free(&rig);
}

TEST(any_valid_state_steps_to_a_valid_one) {
    Track *track = test_track_short();
    Random random = {4};
    for (int run = 0; run < 100; run++) {
        Rig rig = {.model = random_car(&random)};
        for (int trial = 0; trial < 10; trial++) {
            rig_place(&rig, track, vec3_xy(track->grid[trial].position), 0, 20);
            for (int damage = 0; damage < 400; damage++) {
                CarState hostile = rig.state;
                int at = random_below(&random, sizeof hostile);
                ((uint8_t *)&hostile)[at] = (uint8_t)random_next(&random);
                if (car_state_valid(rig.model, track, &hostile))
                    rig.state = hostile;
            }
            rig_drive(&rig, random_input(&random), 0.2f);
        }
        rig_free(&rig);
    }
    track_free(track);
}

TEST(a_car_of_too_many_parts_is_refused) {
    for (int extra = 0; extra <= 1; extra++) {
        Error error;
        Scene *scene = scene_create_content();
        scene_add(scene, &car_type, NULL, NULL, &error);
        while (scene_count(scene) < LIMIT_CAR_ENTITIES + extra)
            scene_add(scene, &solid_type, NULL, NULL, &error);
        CarModel *model = car_model_from_scene(scene, &error);
        assert_true(extra ? !model && strstr(error.text, "limit of 1000 entities") : model != NULL);
        car_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unpacked_car_drives_exactly_as_the_original),
        cmocka_unit_test(a_scene_that_makes_no_car_is_refused_with_the_file_and_the_cause),
        cmocka_unit_test(a_car_with_every_default_drives),
        cmocka_unit_test(any_car_within_the_ranges_stays_finite_and_settles),
        cmocka_unit_test(a_state_that_is_not_finite_or_out_of_range_is_invalid),
        cmocka_unit_test(any_valid_state_steps_to_a_valid_one),
        cmocka_unit_test(a_car_of_too_many_parts_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
