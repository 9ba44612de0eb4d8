#include "client/bot/crowd.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"

#define OPEN_EVERY_S 0.003
#define DRIVER_POLL_S (0.5 / TICK_HZ)
#define WATCHER_POLL_S 0.05

void crowd_init(Crowd *crowd, const CrowdOptions *options, const char *address) {
    *crowd = (Crowd){options, address, memory_alloc((size_t)options->count, sizeof(CrowdBot)),
                     .wanted = options->count};
}

static const char *text_or_null(const char *text) {
    return *text ? text : NULL;
}

static Link *open_link(const Crowd *crowd, int index, double now_s, Error *error) {
    const CrowdOptions *options = crowd->options;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s %d", options->watch ? "Watcher" : "Guest", index + 1);
    bool first = index == 0;
    LinkOptions link = {.address = crowd->address,
                        .name = first && *options->name ? options->name : name,
                        .password = text_or_null(options->password),
                        .car = text_or_null(options->car),
                        .spectator = options->watch,
                        .ready = true,
                        .record_dir = first ? text_or_null(options->record_dir) : NULL,
                        .no_history = !first,
                        .autopilot = true,
                        .keys = options->keys,
                        .skill = options->skill};
    return link_open(&link, now_s, error);
}

static void tell(Crowd *crowd, const char *text, void (*report)(const char *text)) {
    if (strcmp(text, crowd->notice.text) == 0)
        return;
    error_format(&crowd->notice, "%s", text);
    report(crowd->notice.text);
}

/* The rest wait for the first to be let in: it keeps its name, and a wrong address or password is
 * tried once. */
static void open_more(Crowd *crowd, double now_s, void (*report)(const char *text)) {
    if (crowd->opened > 0 && link_state(crowd_first(crowd)) == LINK_CONNECTING) {
        crowd->open_s = now_s;
        return;
    }
    while (crowd->opened < crowd->wanted && crowd->open_s <= now_s) {
        Error error;
        Link *link = open_link(crowd, crowd->opened, now_s, &error);
        if (!link) {
            tell(crowd, error.text, report);
            crowd->failed += crowd->wanted - crowd->opened;
            crowd->wanted = crowd->opened;
            return;
        }
        crowd->open_s = (crowd->opened ? crowd->open_s : now_s) + OPEN_EVERY_S;
        crowd->bots[crowd->opened++] = (CrowdBot){link, now_s};
    }
}

static void poll_bot(Crowd *crowd, int index, double now_s, void (*report)(const char *text)) {
    CrowdBot *bot = &crowd->bots[index];
    LinkState state = link_poll(bot->link, now_s);
    const char *warning = link_take_warning(bot->link);
    if (warning)
        tell(crowd, warning, report);
    if (index > 0)
        bot->poll_s =
            fmax(bot->poll_s + (crowd->options->watch ? WATCHER_POLL_S : DRIVER_POLL_S), now_s);
    if (state != LINK_ENDED && state != LINK_FAILED)
        return;
    bot->done = true;
    crowd->done++;
    if (state == LINK_FAILED) {
        crowd->failed++;
        tell(crowd, link_reason(bot->link), report);
    }
    if (index == 0)
        crowd->wanted = crowd->opened;
}

bool crowd_poll(Crowd *crowd, double now_s, void (*report)(const char *text)) {
    if (crowd->opened < crowd->wanted)
        open_more(crowd, now_s, report);
    for (int i = 0; i < crowd->opened; i++)
        if (!crowd->bots[i].done && crowd->bots[i].poll_s <= now_s)
            poll_bot(crowd, i, now_s, report);
    return crowd->done < crowd->wanted;
}

Link *crowd_first(const Crowd *crowd) {
    return crowd->bots[0].link;
}

void crowd_free(Crowd *crowd) {
    for (int i = 0; i < crowd->opened; i++)
        link_close(crowd->bots[i].link);
    free(crowd->bots);
}
