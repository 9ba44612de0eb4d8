/* The list of recordings. */
#include "client/game/launch.h"
#include "client/game/page.h"
#include "client/game/shelf.h"
#include "client/ui/table.h"

static void enter(Game *game, void *state) {
    *(Shelf *)state = shelf_open(game->options->record_dir);
}

static void leave(Game *game, void *state) {
    (void)game;
    shelf_free(state);
}

static UiResponse paint_recording(Ui *ui, const UiTable *table, Shelf *shelf, int index) {
    static const char *const sessions[SESSION_COUNT] = {"Race", "Qualifying", "Time trial"};
    const RecordingSummary *summary = shelf_summary(shelf, index);
    if (!summary)
        return ui_table_row(
            ui, table, index,
            (const char *[]){"Unreadable", "", "", shelf->entries.items[index].name, "", ""});
    char cars[16], duration[32];
    int seconds = (int)fmax(summary->duration_s, 0);
    snprintf(cars, sizeof cars, "%d", summary->car_count);
    snprintf(duration, sizeof duration, "%d:%02d", seconds / 60, seconds % 60);
    DateText date = shelf_date(summary);
    return ui_table_row(
        ui, table, index,
        (const char *[]){summary->provenance.track, date.text, sessions[summary->session],
                         summary->complete ? summary->winner : "Unfinished", cars, duration});
}

static void paint(Game *game, void *state) {
    static const UiColumn columns[] = {{"Track", 0.2f},
                                       {"Date", 0.21f},
                                       {"Session", 0.13f},
                                       {"Winner", 0.3f},
                                       {"Cars", 0.07f, ALIGN_RIGHT},
                                       {"Length", 0.09f, ALIGN_RIGHT}};
    Shelf *shelf = state;
    Ui *ui = game->ui;
    UiTable table = ui_table_begin(
        ui, page_begin(ui, "Replays", 0), columns, COUNT_OF(columns), shelf->entries.count,
        "Every race that you drive or watch is recorded, and listed here");
    Path focused = shelf->folder;
    for (int i = table.list.first; i < table.list.end; i++) {
        UiResponse response = paint_recording(ui, &table, shelf, i);
        if (response.focused)
            focused = shelf_path(shelf, i);
        if (response.activated)
            launch_replay(game, shelf_path(shelf, i).text);
    }
    ui_list_end(ui, &table.list);
    if (page_end(ui, focused.text))
        game_go(game, &main_menu_screen);
}

const Screen replays_screen = {"Replays", sizeof(Shelf),  NEEDS_SHOWROOM,
                               enter,     .paint = paint, .leave = leave};
