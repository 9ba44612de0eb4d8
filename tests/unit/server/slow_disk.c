/* A disk that stops taking the recording for a while, and then carries on. */
#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/support/agreement.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

/* A full pipe, put in the place of the recording's file. */
typedef struct {
    int file, reading;
    size_t stuffing; /* bytes in the pipe that are no part of the recording */
} Stall;

static int descriptor_of(const char *path) {
    struct stat wanted, open;
    require(stat(path, &wanted) == 0);
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        if (fstat(descriptor, &open) == 0 && open.st_ino == wanted.st_ino &&
            open.st_dev == wanted.st_dev)
            return descriptor;
    test_fail(__FILE__, __LINE__, "%s is not open", path);
}

static Stall stall_begin(const Archive *archive) {
    while (!archive_is_idle(archive))
        sched_yield();
    int descriptor = descriptor_of(archive->path.text), ends[2];
    require(pipe(ends) == 0);
    Stall stall = {dup(descriptor), ends[0], (size_t)fcntl(ends[1], F_SETPIPE_SZ, 1)};
    void *zeros = memory_alloc(stall.stuffing, 1);
    require(write(ends[1], zeros, stall.stuffing) == (ssize_t)stall.stuffing);
    free(zeros);
    require(dup2(ends[1], descriptor) == descriptor && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    close(ends[1]);
    return stall;
}

/* Passes what is in the pipe on to the file. Returns true once the server has closed its end. */
static bool stall_drain(Stall *stall) {
    char block[4096];
    ssize_t size;
    while ((size = read(stall->reading, block, sizeof block)) > 0) {
        if (stall->stuffing)
            stall->stuffing -= (size_t)size;
        else
            require(write(stall->file, block, (size_t)size) == size);
    }
    if (size == 0) {
        close(stall->reading);
        close(stall->file);
    }
    return size == 0;
}

/* The thread that writes runs by the real clock, however far the party's has to go meanwhile. */
static void stall_end(Party *party, Stall *stall) {
    for (PartyWait wait = party_wait(party); !stall_drain(stall); sched_yield()) {
        require(clock_now_s() < wait.real_s);
        party_step(party);
    }
}

static void expect_whole(const char *folder) {
    Recording *recording = agreement_open_only(test_path(folder).text);
    assert_true(recording_is_complete(recording));
    agreement_check_verifies(recording);
    recording_free(recording);
}

TEST(the_race_goes_on_and_its_recording_arrives_whole) {
    Party *party =
        party_start(ARGUMENTS("--players=1", "--laps=99", "--record-dir", test_path("live").text));
    Link *link = party_driver(party, "Ana");
    PARTY_UNTIL(party, party_tick(party) > 0);
    Stall stall = stall_begin(&party->server->meeting.archive);
    party->disk_is_stalled = true;
    int tick = party_tick(party);
    party_run(party, 5);
    assert_in_range(party_tick(party) - tick, 5 * TICK_HZ - 1, 5 * TICK_HZ + 1);
    for (PartyWait wait = party_wait(party); !strstr(party->messages, "the disk is slow");) {
        require(clock_now_s() < wait.real_s); /* the disk is timed by the real clock */
        clock_sleep_until(clock_now_s() + 0.02);
        party_step(party);
    }
    party->options.host.players = 2; /* so that no second race starts */
    party_command(party, "end");
    PARTY_UNTIL(party, link_race(link)->over);
    assert_int_equal(party_count(party, "results"), 1);

    stall_end(party, &stall);
    expect_whole("live");
    assert_null(strstr(party->messages, "incomplete"));
    party_free(party);
}

TEST(a_race_with_no_clock_waits_for_the_disk) {
    Party *party = party_start(ARGUMENTS("--fast", "--bots=1", "--laps=99", "--time-limit=90",
                                         "--record-dir", test_path("fast").text));
    PARTY_UNTIL(party, party_tick(party) > 0);
    Stall stall = stall_begin(&party->server->meeting.archive);
    party->disk_is_stalled = true;
    party_run(party, 120);
    assert_in_range(party_tick(party), 1, 60 * TICK_HZ);
    stall_end(party, &stall);
    expect_whole("fast");
    assert_string_equal(party->messages, "");
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_race_goes_on_and_its_recording_arrives_whole),
        cmocka_unit_test(a_race_with_no_clock_waits_for_the_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
