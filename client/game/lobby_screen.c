/* The lobby: who is there, chat, the next race, and the host's controls. */
#include "client/game/chat.h"
#include "client/game/page.h"
#include "client/game/race_form.h"
#include "client/game/shown.h"

enum { RACE_COLUMN = 360, SLIM_ROW = 31 };

typedef struct {
    Catalogue tracks;
    const char *help;
} LobbyScreen;

static void enter(Game *game, void *state) {
    ((LobbyScreen *)state)->tracks = catalogue_list("tracks");
    if (game->unattended)
        link_set_ready(game->uplink->link, true);
}

static void leave(Game *game, void *state) {
    (void)game;
    catalogue_free(&((LobbyScreen *)state)->tracks);
}

static void update(Game *game, void *state) {
    (void)state;
    shown_follow_server(game);
}

/* NULL for a spectator. */
static const LobbyPlayer *own_entry(const Game *game, const Lobby *lobby) {
    for (int i = 0; i < lobby->player_count && game->uplink->plan.kind != PLAN_WATCH; i++)
        if (strcmp(lobby->players[i].name, link_name(game->uplink->link)) == 0)
            return &lobby->players[i];
    return NULL;
}

static void paint_track(Painter *painter, Rect rect, const Lobby *lobby) {
    Map map = {.count = LOBBY_OUTLINE_POINTS};
    for (int i = 0; i < map.count; i++)
        map.points[i] = (Vec2){lobby->outline[2 * i], lobby->outline[2 * i + 1]};
    paint_rect(painter, rect, colour_fade(COLOUR_RAISED, 0.5f));
    rect = rect_inset(rect, PADDING, 8);
    map_paint(painter, &map, rect_cut_right(&rect, 170, 8), 3);
    rect = rect_centred(rect, rect.width, 86);
    paint_text(painter, rect_cut_top(&rect, 32, 8),
               (TextStyle){FACE_TITLE, TEXT_LARGE, COLOUR_ACCENT}, lobby->track);
    page_figure(painter, rect, "Length", "%.2f km", lobby->track_length_m / 1000);
}

/* Only the host's rows respond. */
static void paint_options(Game *game, LobbyScreen *screen, Rect *column, const Lobby *lobby) {
    Ui *ui = game->ui;
    Uplink *uplink = game->uplink;
    RaceOptions heard = {.laps = lobby->laps,
                         .bots = lobby->bots,
                         .skill = lobby->skill,
                         .weather = lobby->weather,
                         .time = lobby->time,
                         .qualifying_s = lobby->qualifying_s};
    bool disabled = ui->disabled;
    ui->disabled |= !uplink->server;
    for (FormRow row = 0; row < FORM_ROW_COUNT; row++) {
        FormEdit edit = race_form_row(game, rect_cut_top(column, SLIM_ROW, 3), row,
                                      row == FORM_TRACK ? &uplink->plan.race : &heard,
                                      &screen->tracks, lobby->track);
        screen->help = edit.help ? edit.help : screen->help;
        if (edit.changed)
            child_server_command(uplink->server, "%s", edit.command);
    }
    ui->disabled = disabled;
}

static void paint_choices(Game *game, Rect column, const Lobby *lobby, const LobbyPlayer *own) {
    Ui *ui = game->ui;
    Uplink *uplink = game->uplink;
    const char *cars[RACE_MAX_MODELS];
    int car = 0;
    for (int i = 0; i < lobby->car_count; i++) {
        cars[i] = lobby->cars[i].name;
        car = strcmp(cars[i], own->car) == 0 ? i : car;
    }
    rect_cut_top(&column, 10, 0);
    if (ui_choice(ui, rect_cut_top(&column, ROW_HEIGHT, 0), "Your car", cars, lobby->car_count,
                  &car))
        link_choose(uplink->link, cars[car], NO_COLOUR);

    Rect buttons = rect_cut_bottom(&column, 46, 0);
    if (uplink->server &&
        ui_button(ui, rect_cut_right(&buttons, buttons.width / 2, 0), "Start now"))
        child_server_command(uplink->server, "start");
    ui_prefer_next(ui);
    if (ui_switch_button(ui, buttons, own->ready ? "Not ready##ready" : "I am ready##ready",
                         own->ready))
        link_set_ready(uplink->link, !own->ready);
}

static int points_of(const Lobby *lobby, const char *name) {
    for (int i = 0; i < lobby->score_count; i++)
        if (strcmp(lobby->scores[i].name, name) == 0)
            return lobby->scores[i].points;
    return 0;
}

static void paint_player(Game *game, Rect rect, const Lobby *lobby, const LobbyPlayer *player) {
    Ui *ui = game->ui;
    ChildServer *server = game->uplink->server;
    if (server) {
        Rect button = rect_cut_right(&rect, 64, GAP);
        if (player != own_entry(game, lobby) && ui_button(ui, button, "Kick"))
            child_server_command(server, "kick %s", player->name);
    }
    UiRow row = ui_row(ui, rect, "##player");
    Colour quiet = row.response.focused ? row.ink : COLOUR_MUTED;
    TextStyle note = {FACE_BODY, 16, quiet, ALIGN_RIGHT};
    paint_slant(ui->painter, rect_inset(rect_cut_left(&row.rest, 5, 10), 0, 6),
                colour_from_rgb((uint32_t)player->colour));
    paint_text(ui->painter, rect_cut_right(&row.rest, 76, 8),
               (TextStyle){FACE_TITLE, 16,
                           player->ready && !row.response.focused ? COLOUR_GOOD : quiet,
                           ALIGN_RIGHT},
               player->away    ? "Away"
               : player->ready ? "Ready"
                               : "Not ready");
    paint_textf(ui->painter, rect_cut_right(&row.rest, 48, 0), note, "%d ms", player->ping_ms);
    if (lobby->races_scored)
        paint_textf(ui->painter, rect_cut_right(&row.rest, 52, 0), note, "%d pts",
                    points_of(lobby, player->name));
    paint_text(ui->painter, rect_cut_right(&row.rest, 52, GAP),
               (TextStyle){FACE_TITLE, 16, quiet, ALIGN_RIGHT}, player->car);
    paint_text(ui->painter, row.rest, (TextStyle){FACE_BOLD, 18, row.ink}, player->name);
}

static void paint_players(Game *game, Rect rect, const Lobby *lobby) {
    Ui *ui = game->ui;
    Rect heading = rect_cut_top(&rect, 22, GAP);
    paint_textf(ui->painter, heading, STYLE_CAPTION, "%d %s", lobby->player_count,
                lobby->player_count == 1 ? "driver" : "drivers");
    if (lobby->spectator_count)
        paint_textf(ui->painter, heading, text_aligned(STYLE_CAPTION, ALIGN_RIGHT), "%d watching",
                    lobby->spectator_count);
    UiList list = ui_list_begin(ui, rect, "players", lobby->player_count, SLIM_ROW);
    for (int i = list.first; i < list.end; i++)
        paint_player(game, ui_list_row(ui, &list, i), lobby, &lobby->players[i]);
    ui_list_end(ui, &list);
}

static void describe_wait(const Lobby *lobby, bool hosting, char *text, size_t size) {
    if (lobby->phase != PHASE_LOBBY)
        snprintf(text, size, "The last race is ending; the next one follows");
    else if (lobby->players_wanted > 0)
        snprintf(text, size, "The race starts when there are %d drivers", lobby->players_wanted);
    else if (hosting && lobby->player_count == 1)
        snprintf(text, size, "Friends on this network will find your race under Join");
    else
        snprintf(text, size, "The race starts when every driver is ready");
}

static void paint(Game *game, void *state) {
    LobbyScreen *screen = state;
    Ui *ui = game->ui;
    const Lobby *lobby = uplink_lobby(game->uplink);
    const LobbyPlayer *own = own_entry(game, lobby);
    char waiting[64];
    describe_wait(lobby, game->uplink->server, waiting, sizeof waiting);
    screen->help = NULL;

    Rect room = page_begin(ui, lobby->name, 0), column = rect_cut_left(&room, RACE_COLUMN, 24);
    paint_track(ui->painter, rect_cut_top(&column, 170, 10), lobby);
    paint_options(game, screen, &column, lobby);
    if (own)
        paint_choices(game, column, lobby, own);
    Rect chat = rect_cut_bottom(&room, 230, PADDING);
    paint_players(game, room, lobby);
    chat_paint_panel(game, chat);
    page_foot(ui, screen->help ? screen->help : waiting,
              (UiHint[]){{UI_ACCEPT, "Select"},
                         {UI_BACK, game->uplink->server ? "Close lobby" : "Leave"}},
              2);
    if (ui_take(ui, UI_BACK))
        game_leave(game);
}

const Screen lobby_screen = {"Lobby",          sizeof(LobbyScreen), NEEDS_UPLINK,  enter,
                             .update = update, .paint = paint,      .leave = leave};
