/* The list of recordings, which typing narrows to a track, a date, a winner or a file's name. */
#include "client/game/launch.h"
#include "client/game/page.h"
#include "client/game/shelf.h"
#include "client/ui/field.h"
#include "client/ui/table.h"

enum { SEARCH_WIDTH = 320 };

typedef struct {
    Shelf shelf;
    char words[CHAT_BYTES];
    bool editing;
    ShelfSearch search;
} Replays;

static void enter(Game *game, void *state) {
    ((Replays *)state)->shelf = shelf_open(game->options->record_dir);
}

static void leave(Game *game, void *state) {
    (void)game;
    Replays *replays = state;
    shelf_free(&replays->shelf);
    free(replays->search.found.items);
}

static UiResponse paint_recording(Ui *ui, const UiTable *table, int row, Shelf *shelf, int index) {
    static const char *const sessions[SESSION_COUNT] = {"Race", "Qualifying", "Time trial"};
    const RecordingSummary *summary = shelf_summary(shelf, index);
    if (!summary)
        return ui_table_row(
            ui, table, row,
            (const char *[]){"Unreadable", "", "", shelf->entries.items[index].name, "", ""});
    char cars[16], duration[32];
    int seconds = (int)fmax(summary->duration_s, 0);
    snprintf(cars, sizeof cars, "%d", summary->car_count);
    snprintf(duration, sizeof duration, "%d:%02d", seconds / 60, seconds % 60);
    DateText date = shelf_date(summary);
    return ui_table_row(
        ui, table, row,
        (const char *[]){summary->provenance.track, date.text, sessions[summary->session],
                         summary->complete ? summary->winner : "Unfinished", cars, duration});
}

/* Returns whether the list is whole. */
static bool work_search(Replays *replays, Ui *ui) {
    Rect head = page_area(ui);
    head = rect_centred(rect_cut_top(&head, 52, 0), head.width, ROW_HEIGHT);
    UiEdit edit =
        ui_field_into(ui, rect_cut_right(&head, SEARCH_WIDTH, PADDING), "##search", replays->words,
                      sizeof replays->words, (UiField){"Find a track, winner or date"});
    ShelfSearch *search = &replays->search;
    if (edit.changed || edit.editing != replays->editing)
        search->searched = search->found.count = 0;
    replays->editing = edit.editing;
    bool whole = shelf_search(&replays->shelf, search, shelf_mentions, edit.text);
    paint_textf(ui->painter, rect_cut_right(&head, 200, 0), text_aligned(STYLE_NOTE, ALIGN_RIGHT),
                edit.text[0] ? "%d of %d" : "%d", search->found.count,
                replays->shelf.entries.count);
    return whole;
}

static void paint(Game *game, void *state) {
    static const UiColumn columns[] = {{"Track", 0.2f},
                                       {"Date", 0.21f},
                                       {"Session", 0.13f},
                                       {"Winner", 0.3f},
                                       {"Cars", 0.07f, ALIGN_RIGHT},
                                       {"Length", 0.09f, ALIGN_RIGHT}};
    Replays *replays = state;
    Shelf *shelf = &replays->shelf;
    Ui *ui = game->ui;
    Rect room = page_begin(ui, "Replays", 0);
    const char *empty = !shelf->entries.count
                            ? "Every race that you drive or watch is recorded, and listed here"
                        : work_search(replays, ui) ? "No recording has those words"
                                                   : "Looking…";
    UiTable table =
        ui_table_begin(ui, room, columns, COUNT_OF(columns), replays->search.found.count, empty);
    Path focused = shelf->folder;
    for (int row = table.list.first; row < table.list.end; row++) {
        int index = replays->search.found.items[row];
        if (row == table.list.first)
            ui_prefer_next(ui);
        UiResponse response = paint_recording(ui, &table, row, shelf, index);
        if (response.focused)
            focused = shelf_path(shelf, index);
        if (response.activated)
            launch_replay(game, shelf_path(shelf, index).text);
    }
    ui_list_end(ui, &table.list);
    if (page_end(ui, focused.text))
        game_go(game, &main_menu_screen);
}

const Screen replays_screen = {"Replays", sizeof(Replays), NEEDS_SHOWROOM,
                               enter,     .paint = paint,  .leave = leave};
