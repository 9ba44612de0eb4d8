/* Getting in, and being kept out. */
#include "tests/support/party.h"
#include "tests/support/test.h"

static void expect_refusal(Party *party, LinkOptions options, const char *reason) {
    Link *link = party_join(party, options);
    assert_int_equal(link_state(link), LINK_FAILED);
    assert_contains(link_reason(link), reason);
    party_leave(party, link);
}

static const char *name_given(Party *party, const char *wanted) {
    return link_name(party_join(party, (LinkOptions){.name = wanted}));
}

TEST(names_in_any_script_are_kept_and_clashes_get_a_suffix) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    assert_string_equal(name_given(party, "Ζωή 日本 Юля"), "Ζωή 日本 Юля");
    assert_string_equal(name_given(party, "Zoé"), "Zoé");
    assert_string_equal(name_given(party, "Zoé"), "Zoé 2");
    assert_string_equal(name_given(party, "zoe\u0301"), "zoe\u0301 3");
    assert_string_equal(name_given(party, " A\033[2Jn\na "), "A[2Jna");
    assert_string_equal(name_given(party, "\t \u200b"), "Player");
    const char *longest = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθ";
    assert_string_equal(name_given(party, longest), longest);
    assert_string_equal(name_given(party, longest), "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζ 2");
    party_free(party);
}

TEST(a_player_and_a_bot_never_share_a_name) {
    Party *party = party_start(ARGUMENTS("--no-record", "--bots=2", "--players=1"));
    Link *first = party_driver(party, "Kestrel");
    PARTY_UNTIL(party, link_race(first));
    assert_string_equal(link_race(first)->setup->entrants[0].name, "Kestrel 2");
    assert_int_equal(link_race(first)->own_car, 2);
    assert_string_equal(name_given(party, "Merlin"), "Merlin 2");
    party_free(party);
}

TEST(only_the_right_password_opens_the_door) {
    Party *party = party_start(ARGUMENTS("--no-record", "--password=café"));
    expect_refusal(party, (LinkOptions){0}, "needs a password");
    expect_refusal(party, (LinkOptions){.spectator = true, .password = "cafe"}, "wrong password");
    assert_int_equal(party_count(party, "joined"), 0);
    assert_int_equal(link_state(party_join(party, (LinkOptions){.password = "cafe\u0301"})),
                     LINK_JOINED);
    party_free(party);
}

TEST(guesses_are_limited_even_when_one_is_right) {
    Party *party = party_start(ARGUMENTS("--no-record", "--password=secret"));
    for (int guess = 0; guess < 5; guess++)
        expect_refusal(party, (LinkOptions){.password = "guess"}, "wrong password");
    expect_refusal(party, (LinkOptions){.password = "secret"}, "too many wrong passwords");
    party_run(party, 10);
    assert_int_equal(link_state(party_join(party, (LinkOptions){.password = "secret"})),
                     LINK_JOINED);
    party_free(party);
}

TEST(an_overheard_answer_is_of_no_use_a_second_time) {
    Door door = {0};
    door_set_password(&door, "secret");
    Challenge first = door_challenge(&door), second = door_challenge(&door);
    PasswordKey key = password_key("secret", first.salt);
    Hello hello = {.has_proof = true};
    password_prove(&key, first.nonce, hello.proof);
    Buffer wire = {0};
    message_write(MESSAGE_CHALLENGE, &first, &wire);
    message_write(MESSAGE_HELLO, &hello, &wire);
    assert_null(memmem(wire.data, wire.size, "secret", 6));
    assert_null(memmem(wire.data, wire.size, key.bytes, sizeof key.bytes));
    Reason refusal;
    assert_true(door_admits(&door, 1, &first, &hello, false, 1, &refusal));
    assert_false(door_admits(&door, 1, &second, &hello, false, 1, &refusal));
    assert_int_equal(refusal, REASON_WRONG_PASSWORD);
    buffer_free(&wire);
}

TEST(a_full_grid_still_leaves_the_spectators_their_own_places) {
    Party *party = party_start(ARGUMENTS("--no-record", "--bots=63", "--max-spectators=1"));
    Link *driver = party_join(party, (LinkOptions){0});
    expect_refusal(party, (LinkOptions){0}, "full");
    assert_int_equal(link_state(party_join(party, (LinkOptions){.spectator = true})), LINK_JOINED);
    expect_refusal(party, (LinkOptions){.spectator = true}, "spectators");
    party_leave(party, driver);
    assert_int_equal(link_state(party_join(party, (LinkOptions){0})), LINK_JOINED);
    party_free(party);
}

TEST(the_kicked_may_return_and_the_banned_may_not) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    Link *link = party_join(party, (LinkOptions){.name = "Ana Lu"});
    party_command(party, "kick ana lu");
    assert_contains(link_reason(link), "kicked");
    link = party_join(party, (LinkOptions){.name = "Ana Lu"});
    party_command(party, "ban Ana Lu");
    assert_contains(link_reason(link), "banned");
    expect_refusal(party, (LinkOptions){.name = "Someone else"}, "banned");
    party_command(party, "unban Ana Lu");
    assert_int_equal(link_state(party_join(party, (LinkOptions){0})), LINK_JOINED);
    party_free(party);

    party = party_start(ARGUMENTS("--no-record", "--ban=127.0.0.1"));
    expect_refusal(party, (LinkOptions){.spectator = true}, "banned");
    party_free(party);
}

TEST(a_ban_and_its_lifting_both_outlast_the_server) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    party_join(party, (LinkOptions){.name = "Zoé"});
    party_command(party, "ban Zoé");
    party_free(party);

    party = party_start(ARGUMENTS("--no-record", "--solo"));
    assert_int_equal(link_state(party_join(party, (LinkOptions){0})), LINK_JOINED);
    party_free(party);

    party = party_start(ARGUMENTS("--no-record", "--name=Another"));
    expect_refusal(party, (LinkOptions){0}, "banned");
    party_command(party, "status");
    assert_contains(party->messages, "Zoé");
    party_command(party, "unban 127.0.0.1");
    party_free(party);

    party = party_start(ARGUMENTS("--no-record"));
    assert_int_equal(link_state(party_join(party, (LinkOptions){0})), LINK_JOINED);
    party_free(party);
}

TEST(a_ban_that_cannot_be_saved_still_holds_and_says_so) {
    Path file = test_path("later a file/bans.jsonl");
    Party *party = party_start(ARGUMENTS("--no-record", "--ban-file", file.text));
    test_write("later a file", "");
    party_join(party, (LinkOptions){.name = "Ana"});
    party_command(party, "ban Ana");
    assert_contains(party->messages, "until the server stops");
    expect_refusal(party, (LinkOptions){0}, "banned");
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_script_are_kept_and_clashes_get_a_suffix),
        cmocka_unit_test(a_player_and_a_bot_never_share_a_name),
        cmocka_unit_test(only_the_right_password_opens_the_door),
        cmocka_unit_test(guesses_are_limited_even_when_one_is_right),
        cmocka_unit_test(an_overheard_answer_is_of_no_use_a_second_time),
        cmocka_unit_test(a_full_grid_still_leaves_the_spectators_their_own_places),
        cmocka_unit_test(the_kicked_may_return_and_the_banned_may_not),
        cmocka_unit_test(a_ban_and_its_lifting_both_outlast_the_server),
        cmocka_unit_test(a_ban_that_cannot_be_saved_still_holds_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
