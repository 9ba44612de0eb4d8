/* Control messages, discovery datagrams and addresses, as bytes and text. */
#include "common/net/address.h"
#include "common/net/discovery.h"
#include "common/net/message.h"
#include "tests/support/test.h"

static void fill_with_widest_characters(char *text, int chars) {
    for (int i = 0; i < chars; i++)
        memcpy(text + 4 * i, "🏁", 5);
}

TEST(a_message_is_its_type_and_a_messagepack_map) {
    static const uint8_t expected[] = "\x09\x82\xa6serial\xcd\x01\x2c\xa3"
                                      "car\xff";
    Buffer wire = {0};
    message_write(MESSAGE_RACE_START, &(RaceStart){300, -1}, &wire);
    assert_int_equal(wire.size, sizeof expected - 1);
    assert_memory_equal(wire.data, expected, wire.size);
    Message message;
    Error error;
    assert_ok(message_read(buffer_bytes(&wire), FROM_SERVER, &message, &error), error);
    assert_true(message.start.serial == 300 && message.start.car == -1);
    assert_false(message_read(buffer_bytes(&wire), FROM_CLIENT, &message, &error));
    wire.data[wire.size - 1] = LIMIT_CARS;
    assert_false(message_read(buffer_bytes(&wire), FROM_SERVER, &message, &error));
    assert_contains(error.text, "car");
    buffer_free(&wire);
}

TEST(a_clients_longest_messages_fit_one_packet) {
    Hello hello = {
        .spectator = true, .always_ready = true, .has_proof = true, .proof = {1}, .token = {1}};
    ChatLine line = {0};
    fill_with_widest_characters(hello.name, LIMIT_NAME_CHARS);
    fill_with_widest_characters(hello.choice.car, LIMIT_NAME_CHARS);
    fill_with_widest_characters(line.text, LIMIT_CHAT_CHARS);
    Buffer wire = {0};
    message_write(MESSAGE_SAY, &line, &wire);
    Message message;
    Error error;
    assert_ok(message_read(buffer_bytes(&wire), FROM_CLIENT, &message, &error), error);
    assert_string_equal(message.chat.text, line.text);
    assert_in_range(wire.size, 800, 1200);
    wire.size = 0;
    message_write(MESSAGE_HELLO, &hello, &wire);
    assert_in_range(wire.size, 300, 1200);
    buffer_free(&wire);
}

TEST(no_reply_is_larger_than_the_query_that_it_answers) {
    Advert advert = {UINT64_MAX, INT32_MAX, INT32_MAX, .players = LIMIT_CARS,
                     .spectators = LIMIT_SPECTATORS},
           read;
    fill_with_widest_characters(advert.name, LIMIT_NAME_CHARS);
    fill_with_widest_characters(advert.track, LIMIT_NAME_CHARS);
    Buffer query = {0}, reply = {0};
    uint64_t stamp;
    discovery_write_query(77, &query);
    assert_true(discovery_read_query(buffer_bytes(&query), &stamp));
    discovery_write_reply(stamp, &advert, &reply);
    assert_true(reply.size <= query.size);
    assert_true(discovery_read_reply(buffer_bytes(&reply), &stamp, &read));
    assert_int_equal(stamp, 77);
    assert_string_equal(read.track, advert.track);

    assert_false(discovery_read_query((Bytes){query.data, query.size - 1}, &stamp));
    memset(buffer_extend(&reply, DISCOVERY_BYTES), 0, DISCOVERY_BYTES);
    assert_false(discovery_read_query(buffer_bytes(&reply), &stamp));
    buffer_free(&query);
    buffer_free(&reply);
}

TEST(addresses_are_numbers_or_names_with_an_optional_port) {
    const char *const good[][2] = {{"127.0.0.1", "127.0.0.1:27600"},
                                   {" 127.1.2.3:80 ", "127.1.2.3:80"},
                                   {"localhost:65535", "127.0.0.1:65535"}};
    const char *const bad[] = {
        "",    ":80",      "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:80x",
        "::1", "[::1]:80", "two words"};
    Address address;
    Error error;
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_ok(address_parse(good[i][0], &address, &error), error);
        assert_string_equal(address_text(address).text, good[i][1]);
    }
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_false(address_parse(bad[i], &address, &error));
        assert_contains(error.text, "is not an address");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_its_type_and_a_messagepack_map),
        cmocka_unit_test(a_clients_longest_messages_fit_one_packet),
        cmocka_unit_test(no_reply_is_larger_than_the_query_that_it_answers),
        cmocka_unit_test(addresses_are_numbers_or_names_with_an_optional_port),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
