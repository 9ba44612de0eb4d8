/* What a server sends, as a script played to a real link. A checksummed recording would not survive
 * mutation, so a datagram of one byte stands for the whole of a sound one. */
#include <glob.h>

#include "client/link/link.h"
#include "common/base/file.h"
#include "tests/support/fuzz.h"
#include "tests/support/party.h"
#include "tests/support/rogue.h"
#include "tests/support/test.h"

enum { MAX_PACKETS = 24 };

static const uint8_t recording_mark[] = {0x01, 0x80, 'R'};

/* The opening of a race of two cars. */
static Bytes sound_recording(void) {
    static Buffer recording;
    if (!recording.size) {
        Party *party = party_start(ARGUMENTS("--players=0", "--bots=2"));
        party_run(party, 0.5);
        Path path = party->server->meeting.archive.path;
        party_free(party);
        Error error;
        assert_ok(file_read(path.text, 1 << 20, &recording, &error), error);
    }
    return buffer_bytes(&recording);
}

static bool play_next(Rogue *rogue, Reader *script, Bytes recording) {
    if (script->rest.size < sizeof recording_mark ||
        memcmp(script->rest.data, recording_mark, sizeof recording_mark) != 0)
        return rogue_play(rogue, script);
    reader_take(script, sizeof recording_mark);
    rogue_send_message(rogue, MESSAGE_PORTION, &(Portion){0, recording});
    return true;
}

static void remove_recordings(const char *folder) {
    glob_t files;
    glob(path_join(folder, "*").text, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        require(path_has_extension(files.gl_pathv[i], ".chr"));
        remove(files.gl_pathv[i]);
    }
    globfree(&files);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static double now_s = 1000;
    Bytes recording = sound_recording();
    Rogue rogue = rogue_listen();
    Error error;
    Path folder = test_path("saved");
    Link *link = link_open(&(LinkOptions){rogue.address, .record_dir = folder.text}, now_s, &error);
    assert_ok(link, error);
    while (!rogue.peer && link_poll(link, now_s += 1e-3) == LINK_CONNECTING)
        rogue_poll(&rogue);
    Reader script = {{data, size}};
    for (int i = 0; i < MAX_PACKETS && rogue.connections && play_next(&rogue, &script, recording);
         i++) {
        rogue_poll(&rogue);
        link_poll(link, now_s += TICK_S);
        Moment moment;
        link_moment(link, now_s, &moment);
        const LinkRace *race = link_race(link);
        require(!race || race->own_car < race->setup->car_count);
    }
    link_close(link);
    rogue_close(&rogue);
    remove_recordings(folder.text);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    script_add(sample, MESSAGE_CHALLENGE, &(Challenge){0});
    script_add(sample, MESSAGE_WELCOME, &(Welcome){"Ana", {1}, 9});
    script_add(sample, MESSAGE_LOBBY,
               &(Lobby){"Friday", PHASE_RACING, .track = "Short", .players = {{"Ana", "gt"}},
                        .player_count = 1, .scores = {{"Ana", 25, 1}}, .score_count = 1});
    script_add(sample, MESSAGE_CHAT, &(ChatLine){"Ben", "Hello"});
    script_add(sample, MESSAGE_RACE_START, &(RaceStart){1, 1});
    buffer_append(sample, recording_mark, sizeof recording_mark);
    script_add_datagram(sample, (Bytes){(const uint8_t *)"\1\0\0\0\0\0\0\0", 8});
    script_add(sample, MESSAGE_RACE_START, &(RaceStart){1, 1});
    script_add(sample, MESSAGE_RACE_END, &(RaceEnd){30, true});
    script_add(sample, MESSAGE_COPY, &(Copy){{recording_mark, sizeof recording_mark}});
    script_add(sample, MESSAGE_COPY, &(Copy){0});
    script_add(sample, MESSAGE_RACE_END, &(RaceEnd){30, true});
    script_add(sample, MESSAGE_COPY, &(Copy){.failed = true});
    return index < 1;
}
