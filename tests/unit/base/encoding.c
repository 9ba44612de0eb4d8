#include "common/base/random.h"
#include "common/base/schema.h"
#include "common/base/text.h"
#include "tests/support/test.h"

typedef struct {
    int8_t small;
    uint64_t large;
    char name[16];
    int16_t laps[3];
    int lap_count;
    float speed;
} Record;

static const Field record_fields[] = {
    {FIELD(Record, small, FIELD_INT), .min = -100, .max = 100},
    {FIELD(Record, large, FIELD_UINT), .optional = true},
    {FIELD(Record, name, FIELD_TEXT), .optional = true},
    {FIELD_LIST(Record, laps, lap_count, FIELD_INT), .optional = true},
    {FIELD(Record, speed, FIELD_FLOAT), .optional = true},
};
static const Schema record_schema = SCHEMA(Record, record_fields);

#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

static bool unpack(Bytes bytes, Record *record, Error *error) {
    return schema_unpack(&record_schema, &bytes, record, error);
}

TEST(a_struct_packs_as_the_messagepack_specification_says) {
    Record record = {-2, UINT64_MAX, "é", {300}, 1, 1.5f}, copy;
    Bytes expected = LITERAL("\x85\xa5small\xfe\xa5large\xcf\xff\xff\xff\xff\xff\xff\xff\xff"
                             "\xa4name\xa2é\xa4laps\x91\xcd\x01\x2c\xa5speed\xca\x3f\xc0\0\0");
    Buffer packed = {0};
    schema_pack(&record_schema, &record, &packed);
    assert_int_equal(packed.size, expected.size);
    assert_memory_equal(packed.data, expected.data, expected.size);
    Error error;
    assert_ok(unpack(expected, &copy, &error), error);
    assert_true(copy.small == -2 && copy.large == UINT64_MAX && copy.lap_count == 1 &&
                copy.laps[0] == 300 && copy.speed == 1.5f);
    for (size_t size = 0; size < expected.size; size++)
        assert_false(unpack((Bytes){expected.data, size}, &copy, &error));
    buffer_free(&packed);
}

TEST(unknown_keys_are_skipped_and_bad_values_refused) {
    Record record;
    Error error;
    assert_ok(unpack(LITERAL("\x82\xa1x\x92\x01\x80\xa5small\x07"), &record, &error), error);
    assert_int_equal(record.small, 7);
    const struct {
        Bytes bytes;
        const char *cause;
    } cases[] = {
        {LITERAL("\x80"), "small is missing"},
        {LITERAL("\x81\xa5small\x65"), "small: wrong type or out of range"},
        {LITERAL("\x82\xa5small\x01\xa4laps\x91\xcd\x80\0"), "laps: wrong type"},
        {LITERAL("\x82\xa5small\x01\xa4laps\x94\1\2\3\4"), "room for 3"},
        {LITERAL("\x82\xa5small\x01\xa5speed\xca\x7f\xc0\0\0"), "speed: wrong type"},
        {LITERAL("\xdf\xff\xff\xff\xff"), "damaged"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(unpack(cases[i].bytes, &record, &error));
        assert_contains(error.text, cases[i].cause);
    }
}

TEST(numbers_survive_bytes_and_text) {
    Random random = {1};
    Buffer buffer = {0};
    for (int i = 0; i < 5000; i++, buffer.size = 0) {
        uint64_t value = random_next(&random) >> i % 64;
        float real = ldexpf(random_between(&random, -1, 1), i % 60 - 30);
        buffer_put_varint(&buffer, value);
        buffer_put_float(&buffer, real);
        Reader reader = {buffer_bytes(&buffer)};
        assert_true(reader_varint(&reader) == value && reader_float(&reader) == real &&
                    !reader.failed);
        assert_true(reader_uint(&reader, 1) == 0 && reader.failed);
        assert_int_equal(zigzag_decode(zigzag_encode((int32_t)value)), (int32_t)value);

        buffer.size = 0;
        text_write_float(&buffer, real);
        double read = 0;
        assert_true(text_read_number(buffer_text(&buffer), &read) && (float)read == real);
    }
    buffer_free(&buffer);
}

TEST(cleaning_keeps_any_script_and_drops_controls) {
    char text[16];
    assert_int_equal(text_clean(text, sizeof text, "Ж\x1b[\xffλ\xe2\x80\x8f\n名", 32), 4);
    assert_string_equal(text, "Ж[λ名");
    text_clean(text, 6, "名前", 32);
    assert_string_equal(text, "名");
    text_clean(text, sizeof text, "ééé", 2);
    assert_string_equal(text, "éé");
}

TEST(times_read_as_on_a_timing_screen) {
    TimeText lap = text_time(118412), long_race = text_time(3723004);
    assert_string_equal(lap.text, "1:58.412");
    assert_string_equal(long_race.text, "1:02:03.004");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_packs_as_the_messagepack_specification_says),
        cmocka_unit_test(unknown_keys_are_skipped_and_bad_values_refused),
        cmocka_unit_test(numbers_survive_bytes_and_text),
        cmocka_unit_test(cleaning_keeps_any_script_and_drops_controls),
        cmocka_unit_test(times_read_as_on_a_timing_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
