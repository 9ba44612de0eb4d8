/* What a client sends, as a script played to a real server in the middle of its races. */
#include "tests/support/fuzz.h"
#include "tests/support/party.h"
#include "tests/support/rogue.h"
#include "tests/support/test.h"

enum { MAX_PACKETS = 24, PARTY_INPUTS = 5000 };

static Party *party;

static void free_party(void) {
    party_free(party);
}

/* A party keeps all that its server prints, so it is replaced now and then. */
static void keep_party_fresh(void) {
    static int inputs;
    if (inputs++ % PARTY_INPUTS)
        return;
    Party *old = party;
    party = party_start(ARGUMENTS("--no-record", "--players=1", "--intermission=0"));
    if (old)
        party_free(old);
    else
        atexit(free_party);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    keep_party_fresh();
    Rogue rogue = rogue_dial(endpoint_status(party->server->endpoint).port, WIRE_VERSION, 1);
    PARTY_UNTIL(party, (rogue_poll(&rogue), rogue.peer || rogue.dropped));
    Reader script = {{data, size}};
    for (int i = 0; i < MAX_PACKETS && !rogue.dropped && rogue_play(&rogue, &script); i++) {
        rogue_poll(&rogue);
        party_step(party);
    }
    rogue_close(&rogue);
    party_step(party);
    require(party->server);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    script_add(sample, MESSAGE_HELLO,
               &(Hello){"Zoé", .spectator = index == 1, .choice = {"gt", 0xff8000}, .token = {1}});
    script_add(sample, MESSAGE_CHOICE, &(Choice){"hatch", NO_COLOUR, true});
    script_add(sample, MESSAGE_SAY, &(ChatLine){.text = "Hello"});
    script_add(sample, MESSAGE_LOADED, &(RaceReceipt){1});
    script_add_datagram(sample, (Bytes){(const uint8_t *)"\1\0\0\0\0\0\0\0", 8});
    script_add(sample, MESSAGE_RECEIPT, &(RaceReceipt){1, true});
    return index < 2;
}
