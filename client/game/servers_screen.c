/* Joining or watching someone else's race: the servers on the LAN, or an address. */
#include "client/game/launch.h"
#include "client/game/page.h"
#include "client/ui/field.h"
#include "client/ui/table.h"
#include "common/net/discovery.h"

typedef struct {
    Browser *browser; /* NULL if there is no socket for it */
    bool has_listed;
    char asking[sizeof(((ListedServer *)0)->address)]; /* the server whose password is wanted */
} Servers;

static void enter(Game *game, void *state) {
    Servers *servers = state;
    Error error;
    servers->browser = browser_open(&error);
    if (!servers->browser)
        game_warn(game, error.text);
}

static void leave(Game *game, void *state) {
    (void)game;
    browser_close(((Servers *)state)->browser);
}

static void connect_to(Game *game, const char *address) {
    Plan plan = launch_plan(game, game->screen == &join_screen ? PLAN_JOIN : PLAN_WATCH);
    plan.address = address;
    launch_connect(game, &plan);
}

static UiResponse paint_server(Ui *ui, const UiTable *table, int index,
                               const ListedServer *server) {
    static const char *const phases[PHASE_COUNT] = {"In the lobby", "Starting", "Racing",
                                                    "Results"};
    const Advert *advert = &server->advert;
    char players[32], ping[32], state[64];
    snprintf(players, sizeof players, "%d of %d", advert->players, advert->max_players);
    snprintf(ping, sizeof ping, "%.0f ms", server->ping_ms);
    snprintf(state, sizeof state, "%s%s",
             server->compatible ? phases[advert->phase] : "Another version",
             advert->password ? ", locked" : "");
    return ui_table_row(ui, table, index,
                        (const char *[]){advert->name, advert->track, state, players, ping});
}

static const char *paint_list(Game *game, Servers *servers, Rect rect) {
    static const UiColumn columns[] = {{"Race", 0.37f},
                                       {"Track", 0.22f},
                                       {"State", 0.21f},
                                       {"Drivers", 0.11f, ALIGN_RIGHT},
                                       {"Ping", 0.09f, ALIGN_RIGHT}};
    Ui *ui = game->ui;
    int count = 0;
    const ListedServer *list = NULL;
    const char *help = NULL;
    if (servers->browser) {
        browser_poll(servers->browser, game->now_s);
        list = browser_servers(servers->browser, &count);
    }
    UiTable table = ui_table_begin(
        ui, rect, columns, COUNT_OF(columns), count,
        "Looking for races on this network… One appears when a friend chooses Host.");
    for (int i = table.list.first; list && i < table.list.end; i++) {
        if (!servers->has_listed && !ui->editor.id)
            ui_focus_next(ui);
        servers->has_listed = true;
        UiResponse response = paint_server(ui, &table, i, &list[i]);
        help = response.focused ? list[i].address : help;
        if (response.activated && list[i].advert.password)
            memcpy(servers->asking, list[i].address, sizeof servers->asking);
        else if (response.activated)
            connect_to(game, list[i].address);
    }
    ui_list_end(ui, &table.list);
    return help;
}

static UiEdit paint_password(Game *game, Rect rect, const char *label, bool edit_now) {
    return ui_field_into(game->ui, rect, label, game->password, sizeof game->password,
                         (UiField){"If it has one", .secret = true, .edit_now = edit_now});
}

static void paint_address(Game *game, Rect rect) {
    Ui *ui = game->ui;
    MenuMemory *menus = game->settings.menus;
    paint_text(ui->painter, rect_cut_top(&rect, 26, 0), STYLE_CAPTION, "Or by address");
    Rect button = rect_cut_right(&rect, 140, 8), password = rect_cut_right(&rect, 270, GAP);
    UiEdit address = ui_field(ui, rect, "Address", menus->address, (UiField){"192.168.1.20", 100});
    if (address.committed)
        menus->address = settings_text(&game->settings, address.text);
    bool entered = paint_password(game, password, "Password", false).entered || address.entered;
    if ((ui_button(ui, button, "Connect") || entered) && menus->address[0])
        connect_to(game, menus->address);
}

static void paint(Game *game, void *state) {
    Servers *servers = state;
    Ui *ui = game->ui;
    bool asking = servers->asking[0], disabled = ui->disabled;
    ui->disabled |= asking;
    Rect room = page_begin(ui, game->screen == &join_screen ? "Join" : "Watch", 0);
    Rect address = rect_cut_bottom(&room, 26 + ROW_HEIGHT, PADDING);
    const char *help = paint_list(game, servers, room);
    paint_address(game, address);
    if (page_end(ui, help))
        game_go(game, &main_menu_screen);
    ui->disabled = disabled;
    if (!asking)
        return;
    UiEdit edit = paint_password(game, ui_dialogue(ui, "This race is locked", 420, ROW_HEIGHT),
                                 "Password##asked", !ui->editor.id);
    if (edit.entered)
        connect_to(game, servers->asking);
    if (!edit.editing)
        servers->asking[0] = '\0';
}

const Screen join_screen = {"Join", sizeof(Servers), NEEDS_SHOWROOM,
                            enter,  .paint = paint,  .leave = leave};
const Screen spectate_screen = {"Watch", sizeof(Servers), NEEDS_SHOWROOM,
                                enter,   .paint = paint,  .leave = leave};
