/* A track travels whole, and damage to it is noticed. */
#include "common/scene/visual_types.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

#define assert_same_items(a, b, member, count)                                                     \
    assert_memory_equal((a)->member, (b)->member, (size_t)(count) * sizeof *(a)->member)

TEST(an_unpacked_track_is_the_same_to_the_bit) {
    Error error;
    Track *track = track_load("alpine", &error);
    assert_ok(track, error);
    Buffer packed = {0};
    track_pack(track, &packed);
    Track *copy = track_unpack(buffer_bytes(&packed), &error);
    assert_ok(copy, error);
    assert_string_equal(copy->name, "Alpine");
    assert_int_equal(copy->hash, track->hash);
    assert_same_items(copy, track, samples, track->sample_count + 1);
    assert_same_items(copy, track, terrain.heights, track->terrain.columns * track->terrain.rows);
    assert_same_items(copy, track, barriers, track->barrier_count);
    assert_same_items(copy, track, colliders, track->collider_count);
    assert_same_items(copy, track, gates, track->gate_count);
    assert_same_items(copy, track, grid, LIMIT_CARS);
    assert_same_items(copy, track, props, track->prop_count);
    assert_same_items(copy, track, cameras, track->camera_count);
    const Environment *environment = scene_first(copy->scene, &environment_type);
    assert_near(environment->skies[SKY_DAY].visibility_m, 7500, 0);
    buffer_free(&packed);
    track_free(copy);
    track_free(track);
}

static uint64_t hash_with(const char *properties) {
    Track *track = test_track_from_text(
        path_format("Track { Point \"0 0\" Point \"200 0\" Point \"100 150\" %s }", properties)
            .text);
    uint64_t hash = track->hash;
    track_free(track);
    return hash;
}

TEST(the_hash_follows_the_geometry_and_not_the_name) {
    assert_int_equal(hash_with("Name \"One\""), hash_with("Name \"Two\""));
    assert_int_not_equal(hash_with("Width 12"), hash_with("Width 12.1"));
    assert_int_not_equal(hash_with("Start 0"), hash_with("Start 5"));
}

TEST(a_cut_or_altered_track_is_refused) {
    Track *track = test_track_short();
    Buffer packed = {0};
    track_pack(track, &packed);
    Error error;
    for (size_t i = 0; i < packed.size; i += 37) {
        assert_null(track_unpack((Bytes){packed.data, i}, &error));
        packed.data[i] ^= 0x10;
        assert_null(track_unpack(buffer_bytes(&packed), &error));
        assert_contains(error.text, "damaged track");
        packed.data[i] ^= 0x10;
    }
    assert_null(track_unpack((Bytes){(const uint8_t *)"\xff\xff\xff\x07xxxx", 8}, &error));
    assert_contains(error.text, "impossible size");
    buffer_free(&packed);
    track_free(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unpacked_track_is_the_same_to_the_bit),
        cmocka_unit_test(the_hash_follows_the_geometry_and_not_the_name),
        cmocka_unit_test(a_cut_or_altered_track_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
