#include "tests/support/link_simulator.h"

#define REORDER_S 0.05f

static bool happens(LinkSimulator *link, double share) {
    return random_between(&link->random, 0, 1) < share;
}

static void launch(LinkSimulator *link, Bytes datagram, double now_s) {
    const LinkConditions *conditions = &link->conditions;
    double delay_s =
        conditions->delay_s + conditions->jitter_s * random_between(&link->random, -1, 1);
    if (happens(link, conditions->reordering))
        delay_s += random_between(&link->random, 0, REORDER_S);
    InFlight added = {.due_s = now_s + fmax(delay_s, 0)};
    buffer_append(&added.bytes, datagram.data, datagram.size);

    InFlight *slot = ARRAY_PUSH(link->flying);
    for (; slot > link->flying.items && slot[-1].due_s <= added.due_s; slot--)
        slot[0] = slot[-1];
    *slot = added;
}

void link_simulator_send(LinkSimulator *link, Bytes datagram, double now_s) {
    if (happens(link, link->conditions.loss))
        return;
    launch(link, datagram, now_s);
    if (happens(link, link->conditions.duplication))
        launch(link, datagram, now_s);
}

double link_simulator_next_s(const LinkSimulator *link) {
    return link->flying.count ? link->flying.items[link->flying.count - 1].due_s : INFINITY;
}

bool link_simulator_receive(LinkSimulator *link, double now_s, Bytes *datagram) {
    if (link_simulator_next_s(link) > now_s)
        return false;
    buffer_free(&link->arrived);
    link->arrived = link->flying.items[--link->flying.count].bytes;
    *datagram = buffer_bytes(&link->arrived);
    return true;
}

void link_simulator_free(LinkSimulator *link) {
    for (int i = 0; i < link->flying.count; i++)
        buffer_free(&link->flying.items[i].bytes);
    free(link->flying.items);
    buffer_free(&link->arrived);
}
