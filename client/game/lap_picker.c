#include "client/game/lap_picker.h"

#include <string.h>

#include "client/game/page.h"
#include "client/game/shelf.h"
#include "client/ui/table.h"
#include "client/view/tower.h"
#include "common/base/text.h"

enum { FOLDERS = 2, SOURCES_WIDTH = 236, SOURCE_HEIGHT = 46 };

typedef struct {
    Shelf shelf;
    ShelfSearch search;
} Folder;

struct LapPicker {
    Study *study;
    LapRole role;
    Path watched; /* absolute */
    Folder folders[FOLDERS];
    int row;           /* of the recording whose laps are listed; 0 is the watched one */
    LapSource *opened; /* for any other */
    bool by_driver;
    ARRAY(Lap) laps; /* as listed */
};

static const LapSource *listed_source(const LapPicker *picker) {
    return picker->opened ? picker->opened : picker->study->sources.items[0];
}

static int in_order_driven(const void *a, const void *b) {
    const Lap *first = a, *second = b;
    return first->car != second->car ? first->car - second->car : first->number - second->number;
}

static int fastest_first(const void *a, const void *b) {
    const Lap *first = a, *second = b;
    return first->time_ms != second->time_ms ? first->time_ms - second->time_ms
                                             : in_order_driven(a, b);
}

static void list_laps(LapPicker *picker) {
    const LapTable *table = &listed_source(picker)->table;
    picker->laps.count = 0;
    for (int i = 0; i < table->laps.count; i++)
        *ARRAY_PUSH(picker->laps) = table->laps.items[i].lap;
    if (picker->laps.count)
        qsort(picker->laps.items, (size_t)picker->laps.count, sizeof(Lap),
              picker->by_driver ? in_order_driven : fastest_first);
}

LapPicker *lap_picker_open(Game *game, Study *study, LapRole role) {
    LapPicker *picker = memory_alloc(1, sizeof *picker);
    picker->study = study;
    picker->role = role;
    const char *watched =
        game->file ? game->file_path.text : uplink_recording(game->uplink, game->race);
    picker->watched = path_absolute(watched);
    Shelf *usual = &picker->folders[1].shelf;
    *usual = shelf_open(game->options->record_dir);
    Path beside = path_folder(picker->watched.text);
    if (game->file && strcmp(beside.text, path_absolute(usual->folder.text).text) != 0)
        picker->folders[0].shelf = shelf_open(beside.text);
    LapSource *source = study->sources.items[0];
    lap_table_update(&source->table, source->recording);
    list_laps(picker);
    return picker;
}

void lap_picker_free(LapPicker *picker) {
    if (!picker)
        return;
    for (int i = 0; i < FOLDERS; i++) {
        shelf_free(&picker->folders[i].shelf);
        free(picker->folders[i].search.found.items);
    }
    lap_source_free(picker->opened);
    free(picker->laps.items);
    free(picker);
}

/* By name, which is in every summary. The geometry is checked when one is opened. */
static bool is_of_the_track(Shelf *shelf, int index, const void *context) {
    const LapPicker *picker = context;
    const RecordingSummary *summary = shelf_summary(shelf, index);
    return summary && strcmp(summary->provenance.track, picker->study->panels.track->name) == 0 &&
           strcmp(path_absolute(shelf_path(shelf, index).text).text, picker->watched.text) != 0;
}

/* Row 0 is on no folder. */
static Shelf *find_row(LapPicker *picker, int row, int *index) {
    Folder *folder = picker->folders;
    for (row--; row >= folder->search.found.count; folder++)
        row -= folder->search.found.count;
    *index = folder->search.found.items[row];
    return &folder->shelf;
}

static void open_row(LapPicker *picker, Game *game, int row) {
    LapSource *source = NULL;
    if (row) {
        int index;
        Error error;
        Shelf *shelf = find_row(picker, row, &index);
        source = study_open_source(picker->study, shelf_path(shelf, index).text, &error);
        if (!source) {
            messages_alert(&game->messages, error.text);
            return;
        }
    }
    lap_source_free(picker->opened);
    picker->opened = source;
    picker->row = row;
    list_laps(picker);
}

static void paint_source(LapPicker *picker, Painter *painter, UiRow row, int number) {
    Rect lines = rect_inset(row.rest, 0, 3), title = rect_cut_top(&lines, 22, 0);
    const TextStyle strong = {FACE_BOLD, 17, row.ink};
    const TextStyle quiet = {FACE_BODY, 14, row.response.focused ? row.ink : COLOUR_MUTED};
    if (number == 0) {
        paint_text(painter, title, strong, "This recording");
        paint_text(painter, lines, quiet, picker->study->panels.track->name);
        return;
    }
    int index;
    Shelf *shelf = find_row(picker, number, &index);
    const RecordingSummary *summary = shelf_summary(shelf, index);
    paint_text(painter, title, strong, shelf_date(summary).text);
    paint_textf(painter, lines, quiet, "%d car%s  ·  %s", summary->car_count,
                summary->car_count == 1 ? "" : "s",
                summary->complete ? summary->winner : "Unfinished");
}

static void work_sources(LapPicker *picker, Game *game, Rect rect) {
    Ui *ui = game->ui;
    int count = 1;
    bool searched = true; /* one folder after the other, so that rows keep their numbers */
    for (Folder *folder = picker->folders; folder < picker->folders + FOLDERS && searched;
         folder++) {
        searched = shelf_search(&folder->shelf, &folder->search, is_of_the_track, picker);
        count += folder->search.found.count;
    }
    paint_text(ui->painter, rect_inset(rect_cut_top(&rect, 26, 0), PADDING, 0), STYLE_CAPTION,
               searched ? "Recording" : "Looking for recordings…");
    UiList list = ui_list_begin(ui, rect, "recordings", count, SOURCE_HEIGHT);
    for (int i = list.first; i < list.end; i++) {
        Rect place = ui_list_row(ui, &list, i);
        UiRow row = ui_row(ui, place, "##recording");
        if (i == picker->row)
            paint_rect(ui->painter, rect_cut_left(&place, 4, 0),
                       row.response.focused ? COLOUR_TEXT : COLOUR_ACCENT);
        paint_source(picker, ui->painter, row, i);
        if (row.response.activated)
            open_row(picker, game, i);
    }
    ui_list_end(ui, &list);
}

static UiResponse work_lap(Ui *ui, const UiTable *table, const LapSource *source, const Lap *lap,
                           int row) {
    char number[16];
    snprintf(number, sizeof number, "%d", lap->number);
    TimeText time = tower_time_text(lap->time_ms, false), sectors[LAP_SECTORS];
    for (int i = 0; i < LAP_SECTORS; i++)
        sectors[i] = tower_time_text(lap->sectors_ms[i], true);
    const char *note = lap->fault != LAP_VALID ? lap_fault_reason(lap->fault)
                       : lap->time_ms == source->table.overall.best_ms           ? "fastest"
                       : lap->time_ms == source->table.drivers[lap->car].best_ms ? "own best"
                                                                                 : "";
    return ui_table_row(
        ui, table, row,
        (const char *[]){recording_setup(source->recording)->entrants[lap->car].name, number,
                         time.text, sectors[0].text, sectors[1].text, sectors[2].text, note});
}

/* Returns whether one was chosen. */
static bool work_laps(LapPicker *picker, Game *game, Rect rect) {
    static const UiColumn columns[] = {
        {"Driver", 0.26f},          {"Lap", 0.08f, ALIGN_RIGHT}, {"Time", 0.15f, ALIGN_RIGHT},
        {"S1", 0.12f, ALIGN_RIGHT}, {"S2", 0.12f, ALIGN_RIGHT},  {"S3", 0.12f, ALIGN_RIGHT},
        {"", 0.15f, ALIGN_RIGHT}};
    Ui *ui = game->ui;
    const LapSource *source = listed_source(picker);
    UiTable table = ui_table_begin(ui, rect, columns, COUNT_OF(columns), picker->laps.count,
                                   "Nobody has completed a lap in this recording");
    bool chosen = false;
    for (int i = table.list.first; i < table.list.end; i++) {
        const Lap *lap = &picker->laps.items[i];
        if (i == 0)
            ui_prefer_next(ui);
        if (!work_lap(ui, &table, source, lap, i).activated)
            continue;
        Error error;
        chosen = study_choose(picker->study, picker->role, source->path.text, lap->car, lap->number,
                              &error);
        if (!chosen)
            messages_alert(&game->messages, error.text);
    }
    ui_list_end(ui, &table.list);
    return chosen;
}

bool lap_picker_work(LapPicker *picker, Game *game) {
    Ui *ui = game->ui;
    Rect room = page_begin(ui, picker->role == LAP_STUDIED ? "Lap to study" : "Reference lap", 0);
    work_sources(picker, game, rect_cut_left(&room, SOURCES_WIDTH, PADDING));
    bool chosen = work_laps(picker, game, room);
    const UiHint hints[] = {{UI_NEXT, picker->by_driver ? "Fastest first" : "By driver"},
                            {UI_ACCEPT, "Select"},
                            {UI_BACK, "Back"}};
    page_foot(ui, picker->opened ? path_name(picker->opened->path.text) : NULL, hints,
              COUNT_OF(hints));
    if (ui_take(ui, UI_NEXT) || ui_take(ui, UI_PREVIOUS)) {
        picker->by_driver = !picker->by_driver;
        list_laps(picker);
    }
    return !chosen && !ui_take(ui, UI_BACK);
}
