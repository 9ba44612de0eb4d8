/* chicane servers: the races on the LAN. */
#include "client/game/commands.h"
#include "common/net/discovery.h"
#include "common/replay/json.h"

#define SEARCH_S 1.0

static void print_server(const ListedServer *server) {
    const Advert *advert = &server->advert;
    printf("%-21s  %2d/%-2d  %4.0f ms  %-7s  %s: %s%s%s\n", server->address, advert->players,
           advert->max_players, server->ping_ms, phase_names[advert->phase], advert->name,
           advert->track, advert->password ? " (password)" : "",
           server->compatible ? "" : " (another version)");
}

static json_t *server_json(const ListedServer *server) {
    const Advert *advert = &server->advert;
    return json_pack("{sssssssssisisisisfsbsb}", "name", advert->name, "address", server->address,
                     "track", advert->track, "phase", phase_names[advert->phase], "players",
                     advert->players, "max_players", advert->max_players, "bots", advert->bots,
                     "spectators", advert->spectators, "ping_ms",
                     round(server->ping_ms * 10.0) / 10, "password", advert->password, "compatible",
                     server->compatible);
}

int command_servers(const Options *options) {
    Error error;
    Browser *browser = browser_open(&error);
    if (!browser) {
        fprintf(stderr, "chicane: %s\n", error.text);
        return EXIT_FAILURE;
    }
    browser_search(browser, SEARCH_S);
    int count;
    const ListedServer *servers = browser_servers(browser, &count);
    if (options->json) {
        json_t *list = json_array();
        for (int i = 0; i < count; i++)
            json_array_append_new(list, server_json(&servers[i]));
        json_print_line(stdout, list);
    } else if (count == 0) {
        fprintf(stderr, "No server answered on the LAN.\n");
    } else {
        printf("%-21s  %5s  %7s  %-7s  %s\n", "Address", "Cars", "Ping", "State",
               "Server and track");
        for (int i = 0; i < count; i++)
            print_server(&servers[i]);
    }
    browser_close(browser);
    return EXIT_SUCCESS;
}
